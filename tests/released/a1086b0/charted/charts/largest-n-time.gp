name = 'largest-n-time'; width = 520.0000; height = 370.0000; pixels = 3.000000; points = 0.750000; paper = 0
load 'style.gp'
set multiplot
set label 'largest: time against n' at screen x(8.0), screen y(18.0) left font ',16' textcolor rgb '#1c1e21' front
set label 'most=50' at screen x(8.0), screen y(34.9) left font ',11' textcolor rgb '#555555' front
set label 'Medians, with 95% intervals.' at screen x(8.0), screen y(359.8) left font ',10' textcolor rgb '#555555' front
set label 'time' at screen x(8.0), screen y(55.2) left font ',12' textcolor rgb '#1c1e21' front
set lmargin at screen x(52.5); set rmargin at screen x(427.4)
set tmargin at screen y(70.8); set bmargin at screen y(314.5)
set label '10 ns' at screen x(45.5), screen y(300.7) right font ',11' textcolor rgb '#1c1e21' front
set label '20 ns' at screen x(45.5), screen y(278.2) right font ',11' textcolor rgb '#1c1e21' front
set label '50 ns' at screen x(45.5), screen y(248.5) right font ',11' textcolor rgb '#1c1e21' front
set label '100 ns' at screen x(45.5), screen y(226.1) right font ',11' textcolor rgb '#1c1e21' front
set label '200 ns' at screen x(45.5), screen y(203.6) right font ',11' textcolor rgb '#1c1e21' front
set label '500 ns' at screen x(45.5), screen y(173.9) right font ',11' textcolor rgb '#1c1e21' front
set label '1 µs' at screen x(45.5), screen y(151.4) right font ',11' textcolor rgb '#1c1e21' front
set label '2 µs' at screen x(45.5), screen y(128.9) right font ',11' textcolor rgb '#1c1e21' front
set label '5 µs' at screen x(45.5), screen y(99.2) right font ',11' textcolor rgb '#1c1e21' front
set label '10 µs' at screen x(45.5), screen y(76.7) right font ',11' textcolor rgb '#1c1e21' front
set logscale y
set yrange [6.537859580256e-09:1.202343705262e-05]
set ytics ('' 1.000000000000e-08, '' 2.000000000000e-08, '' 5.000000000000e-08, '' 1.000000000000e-07, '' 2.000000000000e-07, '' 5.000000000000e-07, '' 1.000000000000e-06, '' 2.000000000000e-06, '' 5.000000000000e-06, '' 1.000000000000e-05)
set label '10' at screen x(64.8), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '20' at screen x(117.5), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '50' at screen x(187.2), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '100' at screen x(239.9), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '200' at screen x(292.7), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '500' at screen x(362.4), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set label '1000' at screen x(415.1), screen y(328.5) center font ',11' textcolor rgb '#1c1e21' front
set logscale x
set xrange [8.511380382024e+00:1.174897554940e+03]
set xtics ('' 1.000000000000e+01, '' 2.000000000000e+01, '' 5.000000000000e+01, '' 1.000000000000e+02, '' 2.000000000000e+02, '' 5.000000000000e+02, '' 1.000000000000e+03)
set label 'n' at screen x(239.9), screen y(343.0) center font ',12' textcolor rgb '#1c1e21' front
set arrow from screen x(415.1), screen y(137.3) to screen x(438.4), screen y(130.2) nohead linestyle 2 linewidth 0.6 dashtype (1, 2)
set label '' at screen x(443.4), screen y(130.2) point linestyle 2 linewidth 1.2 front
set label 'backwards' at screen x(452.4), screen y(130.2) left font ',11' textcolor linestyle 2 front
set arrow from screen x(415.1), screen y(137.4) to screen x(438.4), screen y(144.4) nohead linestyle 1 linewidth 0.6 dashtype (1, 2)
set label '' at screen x(443.4), screen y(144.4) point linestyle 1 linewidth 1.2 front
set label 'forwards' at screen x(452.4), screen y(144.4) left font ',11' textcolor linestyle 1 front
plot data index 0 using 1:3:(0):($4-$3) with vectors nohead linestyle 1 linewidth 1 dashtype solid, \
     data index 0 using 1:2 with lines linestyle 1, \
     data index 0 using 1:5 with points linestyle 1 linewidth 1.2, \
     data index 1 using 1:3:(0):($4-$3) with vectors nohead linestyle 2 linewidth 1 dashtype solid, \
     data index 1 using 1:2 with lines linestyle 2, \
     data index 1 using 1:5 with points linestyle 2 linewidth 1.2
eval next_frame
unset multiplot
unset output
