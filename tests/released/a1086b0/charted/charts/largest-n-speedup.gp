name = 'largest-n-speedup'; width = 520.0000; height = 370.0000; pixels = 3.000000; points = 0.750000; paper = 0
load 'style.gp'
set multiplot
set label 'largest: speed-up over forwards, by n' at screen x(8.0), screen y(18.0) left font ',16' textcolor rgb '#1c1e21' front
set label 'most=50' at screen x(8.0), screen y(34.9) left font ',11' textcolor rgb '#555555' front
set label 'Medians, with 95% intervals.' at screen x(8.0), screen y(359.8) left font ',10' textcolor rgb '#555555' front
set label 'speed-up over forwards' at screen x(8.0), screen y(55.2) left font ',12' textcolor rgb '#1c1e21' front
set lmargin at screen x(48.9); set rmargin at screen x(427.4)
set tmargin at screen y(70.8); set bmargin at screen y(314.5)
set label '0.05×' at screen x(41.9), screen y(313.7) right font ',11' textcolor rgb '#1c1e21' front
set label '0.1×' at screen x(41.9), screen y(281.2) right font ',11' textcolor rgb '#1c1e21' front
set label '0.2×' at screen x(41.9), screen y(248.8) right font ',11' textcolor rgb '#1c1e21' front
set label '0.5×' at screen x(41.9), screen y(205.9) right font ',11' textcolor rgb '#1c1e21' front
set label '1×' at screen x(41.9), screen y(173.4) right font ',11' textcolor rgb '#1c1e21' front
set label '2×' at screen x(41.9), screen y(141.0) right font ',11' textcolor rgb '#1c1e21' front
set label '5×' at screen x(41.9), screen y(98.1) right font ',11' textcolor rgb '#1c1e21' front
set logscale y
set yrange [4.913497622667e-02:8.963648075735e+00]
set ytics ('' 5.000000000000e-02, '' 1.000000000000e-01, '' 2.000000000000e-01, '' 5.000000000000e-01, '' 1.000000000000e+00, '' 2.000000000000e+00, '' 5.000000000000e+00)
set label '10' at screen x(61.3), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '20' at screen x(114.5), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '50' at screen x(184.9), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '100' at screen x(238.1), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '200' at screen x(291.4), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '500' at screen x(361.8), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '1000' at screen x(415.0), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set logscale x
set xrange [8.511380382024e+00:1.174897554940e+03]
set xtics ('' 1.000000000000e+01, '' 2.000000000000e+01, '' 5.000000000000e+01, '' 1.000000000000e+02, '' 2.000000000000e+02, '' 5.000000000000e+02, '' 1.000000000000e+03)
set label 'n' at screen x(238.1), screen y(343.0) center font ',12' textcolor rgb '#1c1e21' front
set arrow from screen x(415.0), screen y(173.4) to screen x(438.4), screen y(166.4) nohead linestyle 1 linewidth 0.6 dashtype (1, 2)
set label '' at screen x(443.4), screen y(166.4) point linestyle 1 linewidth 1.2 front
set label 'forwards' at screen x(452.4), screen y(166.4) left font ',11' textcolor linestyle 1 front
set arrow from screen x(415.0), screen y(173.6) to screen x(438.4), screen y(180.6) nohead linestyle 2 linewidth 0.6 dashtype (1, 2)
set label '' at screen x(443.4), screen y(180.6) point linestyle 2 linewidth 1.2 front
set label 'backwards' at screen x(452.4), screen y(180.6) left font ',11' textcolor linestyle 2 front
plot data index 0 using 1:3:(0):($4-$3) with vectors nohead linestyle 1 linewidth 1 dashtype solid, \
     data index 0 using 1:2 with lines linestyle 1, \
     data index 0 using 1:5 with points linestyle 1 linewidth 1.2, \
     data index 1 using 1:3:(0):($4-$3) with vectors nohead linestyle 2 linewidth 1 dashtype solid, \
     data index 1 using 1:2 with lines linestyle 2, \
     data index 1 using 1:5 with points linestyle 2 linewidth 1.2
eval next_frame
unset multiplot
unset output
