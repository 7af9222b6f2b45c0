// The section of the upper half of a round bar, which tapers a little towards its middle at y = 0.
//
// Body: bar. Lines: middle, end.
DefineConstant[radius = 6.413, length = 53.334, taper = 0.982, cells = 6, layers = 24];

Point(1) = {0, 0, 0};
Point(2) = {taper * radius, 0, 0};
Point(3) = {radius, length / 2, 0};
Point(4) = {0, length / 2, 0};
For i In {1 : 4}
  Line(i) = {i, i % 4 + 1};
EndFor
Curve Loop(1) = {1 : 4};
Plane Surface(1) = {1};
Transfinite Curve{1, 3} = cells + 1;
Transfinite Curve{2, -4} = layers + 1 Using Progression 1.12;
Transfinite Surface{1};
Recombine Surface{1};

Physical Surface("bar") = {1};
Physical Curve("middle") = {1};
Physical Curve("end") = {3};
