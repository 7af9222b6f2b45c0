// A flat ring of hexahedra on the plane z = 0.
//
// Body: ring. Surfaces: face (z = 0), top.
DefineConstant[
  inner = 20, outer = 40, height = 10,
  cells = 8    // across its width
];

For i In {0 : 3}
  Point(10 + i) = {inner * Cos(i * Pi / 2), inner * Sin(i * Pi / 2), 0};
  Point(20 + i) = {outer * Cos(i * Pi / 2), outer * Sin(i * Pi / 2), 0};
  Line(30 + i) = {10 + i, 20 + i};
EndFor
Point(1) = {0, 0, 0};
For i In {0 : 3}
  j = (i + 1) % 4;
  Circle(10 + i) = {10 + i, 1, 10 + j};
  Circle(20 + i) = {20 + i, 1, 20 + j};
  Curve Loop(1 + i) = {30 + i, 20 + i, -(30 + j), -(10 + i)};
  Plane Surface(1 + i) = {1 + i};
EndFor
Transfinite Curve{30 : 33} = cells + 1;
Transfinite Curve{10 : 13, 20 : 23} = 2 * cells + 1;
Transfinite Surface{:};
Recombine Surface{:};
made[] = Extrude {0, 0, height} { Surface{1 : 4}; Layers{2}; Recombine; };

Physical Volume("ring") = {made[{1 : 19 : 6}]};
Physical Surface("face") = {1 : 4};
Physical Surface("top") = {made[{0 : 18 : 6}]};
