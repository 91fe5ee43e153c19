# The look that all charts share. Edit this file, or a chart's own script, and in this folder run
#   gnuplot NAME.gp    or    gnuplot -e "format='png'" NAME.gp
# The script that loads this file has set `name`; its `width` and `height` in its own units; how many
# `pixels` of a PNG and `points` of a PDF make one of those; and whether it is for `paper`.
reset
set encoding utf8
if (!exists("format")) format = 'svg'
if (format eq 'svg') set terminal svg size int(width+0.5),int(height+0.5) dynamic noenhanced font 'sans-serif,12' dashlength 2 background '#ffffff'
if (format eq 'png') set terminal pngcairo size int(pixels*width+0.5),int(pixels*height+0.5) noenhanced font 'sans-serif,12' fontscale 0.75*pixels linewidth pixels dashlength pixels pointscale 0.9*pixels background '#ffffff'
if (format eq 'pdf') set terminal pdfcairo size points*width/72.0,points*height/72.0 noenhanced font 'sans-serif,12' fontscale 0.75*points linewidth 2*points dashlength 2*points pointscale 0.9*points
set output name.'.'.format
data = name.'.dat'

# Scripts place things from the top left.
x(units) = 1.0 * units / width
y(units) = 1 - 1.0 * units / height

# Stands for a character that no font on this machine has. An SVG leaves that to its reader's fonts.
no_glyph(character) = format eq 'svg' ? character : '?'

next_frame = "unset label; unset arrow; unset object; unset logscale; unset key; set errorbars 0; "
next_frame = next_frame."set border 3 linecolor rgb '#555555'; set xtics nomirror out scale 0.5,0; set ytics nomirror out scale 0.5,0; "
next_frame = next_frame."set grid xtics ytics linetype 1 linecolor rgb '#e6e6e6' linewidth 0.8 back"
eval next_frame

# An algorithm's look. Twelve colours that are dark enough for its label, mostly from the palettes of
# Okabe and Ito and of Paul Tol; and for grey print fifteen markers, and on paper four dashes.
colours = '#0072b2 #d55e00 #009e73 #b5489a #b07d00 #332288 #0099bb #882255 #6b8e00 #555555 #8a4fff #7f4f10'
markers = '7 5 9 13 11 6 4 8 12 1 2 10 15 3 14'
sizes = '0.7 0.65 0.85 0.85 0.85 0.8 0.72 0.95 0.95 0.95 0.85 0.95 0.8 0.9 0.85'
do for [look = 0:59] {
    colour = word(colours, look % 12 + 1)
    marker = int(word(markers, look % 15 + 1))
    marker_size = real(word(sizes, look % 15 + 1)) * (format eq 'svg' && marker >= 8 ? 0.72 : 1) # which draws those larger
    set style line look + 1 linecolor rgb colour linewidth (paper ? 1.3 : 1.8) pointtype marker pointsize marker_size
    if (paper && look % 4 == 1) { set style line look + 1 dashtype (6, 3) }
    if (paper && look % 4 == 2) { set style line look + 1 dashtype (2, 2) }
    if (paper && look % 4 == 3) { set style line look + 1 dashtype (8, 2, 2, 2) }
}

# Rules, the box around an unverified point, and the whisker of a bar.
set style line 101 linecolor rgb '#777777' linewidth 1 dashtype (4, 3)
set style line 102 linecolor rgb '#cc0000' pointtype 4 linewidth 1 pointsize 1.5
set style line 103 linecolor rgb '#1c1e21' linewidth 1.2 pointtype -1
