// The section of an O-ring that lies in its groove, for an axisymmetric model. The groove's floor
// is y = 0.
//
// Bodies: ring, housing. Lines: ring_face, groove, housing_bottom.
DefineConstant[
  cord = 3.53,       // the section's diameter
  middle = 20,       // the radius of its centre
  groove_width = 4.2, groove_depth = 2.5,
  cells = 20         // along a quarter of the ring's outline
];
Geometry.AutoCoherence = 0;

Point(1) = {middle, cord / 2, 0};
For i In {0 : 3}
  angle = Pi / 4 + i * Pi / 2;
  Point(10 + i) = {middle + 0.3 * cord * Cos(angle), cord / 2 + 0.3 * cord * Sin(angle), 0};
  Point(20 + i) = {middle + 0.5 * cord * Cos(angle), cord / 2 + 0.5 * cord * Sin(angle), 0};
EndFor
For i In {0 : 3}
  Line(10 + i) = {10 + i, 10 + (i + 1) % 4};
  Circle(20 + i) = {20 + i, 1, 20 + (i + 1) % 4};
  Line(30 + i) = {10 + i, 20 + i};
EndFor
Curve Loop(10) = {10 : 13};
Plane Surface(10) = {10};
For i In {0 : 3}
  Curve Loop(20 + i) = {30 + i, 20 + i, -(30 + (i + 1) % 4), -(10 + i)};
  Plane Surface(20 + i) = {20 + i};
EndFor
Transfinite Curve{10 : 13, 20 : 23} = cells + 1;
Transfinite Curve{30 : 33} = Ceil(cells / 3) + 1;
Transfinite Surface{10, 20 : 23};

w = groove_width / 2;
x[] = {-w - 2, w + 2, w + 2, w, w, -w, -w, -w - 2};
y[] = {-2, -2, groove_depth, groove_depth, 0, 0, groove_depth, groove_depth};
For i In {0 : 7}
  Point(100 + i) = {middle + x[i], y[i], 0, 0.5};
EndFor
For i In {0 : 7}
  Line(100 + i) = {100 + i, 100 + (i + 1) % 8};
EndFor
Curve Loop(100) = {100 : 107};
Plane Surface(100) = {100};
Recombine Surface{:};

Physical Surface("ring") = {10, 20 : 23};
Physical Surface("housing") = {100};
Physical Curve("ring_face") = {20 : 23};
Physical Curve("groove") = {103 : 105};
Physical Curve("housing_bottom") = {100};
