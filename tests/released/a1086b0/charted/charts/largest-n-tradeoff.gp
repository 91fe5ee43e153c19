name = 'largest-n-tradeoff'; width = 520.0000; height = 370.0000; pixels = 3.000000; points = 0.750000; paper = 0
load 'style.gp'
set multiplot
set label 'largest: time against memory at n = 1000' at screen x(8.0), screen y(18.0) left font ',16' textcolor rgb '#1c1e21' front
set label 'most=50' at screen x(8.0), screen y(34.9) left font ',11' textcolor rgb '#555555' front
set label 'Memory: heap+stack.' at screen x(8.0), screen y(359.8) left font ',10' textcolor rgb '#555555' front
set label 'time' at screen x(8.0), screen y(55.2) left font ',12' textcolor rgb '#1c1e21' front
set lmargin at screen x(49.0); set rmargin at screen x(488.0)
set tmargin at screen y(70.8); set bmargin at screen y(314.5)
set label '1 µs' at screen x(42.0), screen y(266.4) right font ',11' textcolor rgb '#1c1e21' front
set label '1.5 µs' at screen x(42.0), screen y(197.5) right font ',11' textcolor rgb '#1c1e21' front
set label '2 µs' at screen x(42.0), screen y(148.6) right font ',11' textcolor rgb '#1c1e21' front
set label '2.5 µs' at screen x(42.0), screen y(110.7) right font ',11' textcolor rgb '#1c1e21' front
set label '3 µs' at screen x(42.0), screen y(79.8) right font ',11' textcolor rgb '#1c1e21' front
set logscale y
set yrange [7.532302280369e-07:3.163566957755e-06]
set ytics ('' 1.000000000000e-06, '' 1.500000000000e-06, '' 2.000000000000e-06, '' 2.500000000000e-06, '' 3.000000000000e-06)
set label '128 B' at screen x(185.3), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '192 B' at screen x(309.3), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '256 B' at screen x(397.3), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '320 B' at screen x(465.6), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set logscale x
set xrange [8.197560612768e+01:3.442975457362e+02]
set xtics ('' 1.280000000000e+02, '' 1.920000000000e+02, '' 2.560000000000e+02, '' 3.200000000000e+02)
set label 'peak memory' at screen x(268.5), screen y(343.0) center font ',12' textcolor rgb '#1c1e21' front
set label 'backwards' at screen x(303.3), screen y(181.5) center font ',11' textcolor linestyle 2 front
set label 'forwards' at screen x(297.9), screen y(203.8) center font ',11' textcolor linestyle 1 front
plot data index 0 with lines linestyle 101, \
     data index 1 with points linestyle 1 linewidth 1.2 pointsize 1, \
     data index 2 with points linestyle 2 linewidth 1.2 pointsize 1
eval next_frame
unset multiplot
unset output
