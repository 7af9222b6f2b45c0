// The half x > 0 of a block under a punch of half-width 1. Its cells grow away from the punch's corner.
//
// Body: block. Lines: punch, mirror (x = 0), far (the bottom and the side).
DefineConstant[
  extent = 10,
  h = 0.005,        // the cell size at the corner
  growth = 1.15,
  triangles = 0
];

Point(1) = {0, 0, 0};
Point(2) = {1, 0, 0};
Point(3) = {extent, 0, 0};
For i In {1 : 3}
  place[] = Point{i};
  Point(3 + i) = {place[0], -extent, 0};
  Line(i) = {i, 3 + i};
EndFor
Line(4) = {2, 1};
Line(5) = {5, 4};
Line(6) = {2, 3};
Line(7) = {5, 6};
Curve Loop(1) = {4, 1, -5, -2};
Curve Loop(2) = {2, 7, -3, -6};
Plane Surface(1) = {1};
Plane Surface(2) = {2};
Transfinite Curve{4, 5} = 1 + Ceil(Log(1 + (growth - 1) / h) / Log(growth)) Using Progression growth;
Transfinite Curve{1 : 3, 6, 7} = 1 + Ceil(Log(1 + (growth - 1) * extent / h) / Log(growth))
  Using Progression growth;
Transfinite Surface{:};
If (!triangles) Recombine Surface{:}; EndIf

Physical Surface("block") = {1, 2};
Physical Curve("punch") = {4};
Physical Curve("mirror") = {1};
Physical Curve("far") = {3, 5, 7};
