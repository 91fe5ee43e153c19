name = 'largest-n-memory'; width = 520.0000; height = 370.0000; pixels = 3.000000; points = 0.750000; paper = 0
load 'style.gp'
set multiplot
set label 'largest: peak memory against n' at screen x(8.0), screen y(18.0) left font ',16' textcolor rgb '#1c1e21' front
set label 'most=50' at screen x(8.0), screen y(34.9) left font ',11' textcolor rgb '#555555' front
set label 'Memory: heap+stack.' at screen x(8.0), screen y(359.8) left font ',10' textcolor rgb '#555555' front
set label 'peak memory' at screen x(8.0), screen y(55.2) left font ',12' textcolor rgb '#1c1e21' front
set lmargin at screen x(47.2); set rmargin at screen x(427.4)
set tmargin at screen y(70.8); set bmargin at screen y(314.5)
set label '128 B' at screen x(40.2), screen y(238.8) right font ',11' textcolor rgb '#1c1e21' front
set label '192 B' at screen x(40.2), screen y(169.9) right font ',11' textcolor rgb '#1c1e21' front
set label '256 B' at screen x(40.2), screen y(121.1) right font ',11' textcolor rgb '#1c1e21' front
set label '320 B' at screen x(40.2), screen y(83.2) right font ',11' textcolor rgb '#1c1e21' front
set logscale y
set yrange [8.197560612768e+01:3.442975457362e+02]
set ytics ('' 1.280000000000e+02, '' 1.920000000000e+02, '' 2.560000000000e+02, '' 3.200000000000e+02)
set label '10' at screen x(59.7), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '20' at screen x(113.1), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '50' at screen x(183.8), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '100' at screen x(237.3), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '200' at screen x(290.8), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '500' at screen x(361.5), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '1000' at screen x(414.9), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set logscale x
set xrange [8.511380382024e+00:1.174897554940e+03]
set xtics ('' 1.000000000000e+01, '' 2.000000000000e+01, '' 5.000000000000e+01, '' 1.000000000000e+02, '' 2.000000000000e+02, '' 5.000000000000e+02, '' 1.000000000000e+03)
set label 'n' at screen x(237.3), screen y(343.0) center font ',12' textcolor rgb '#1c1e21' front
set arrow from screen x(414.9), screen y(192.6) to screen x(438.4), screen y(185.5) nohead linestyle 1 linewidth 0.6 dashtype (1, 2)
set label '' at screen x(443.4), screen y(185.5) point linestyle 1 linewidth 1.2 front
set label 'forwards' at screen x(452.4), screen y(185.5) left font ',11' textcolor linestyle 1 front
set arrow from screen x(414.9), screen y(192.6) to screen x(438.4), screen y(199.8) nohead linestyle 2 linewidth 0.6 dashtype (1, 2)
set label '' at screen x(443.4), screen y(199.8) point linestyle 2 linewidth 1.2 front
set label 'backwards' at screen x(452.4), screen y(199.8) left font ',11' textcolor linestyle 2 front
plot data index 0 using 1:2 with lines linestyle 1, \
     data index 0 using 1:5 with points linestyle 1 linewidth 1.2, \
     data index 1 using 1:2 with lines linestyle 2, \
     data index 1 using 1:5 with points linestyle 2 linewidth 1.2
eval next_frame
unset multiplot
unset output
