// The section of a slope that rises from its toe at the origin, with the ground below it. Triangles.
//
// Body: soil. Lines: bottom, sides.
DefineConstant[height = 10, angle = 45, h = 0.35];

run = height / Tan(angle * Pi / 180);
Point(1) = {-height, -height / 2, 0, 4 * h};
Point(2) = {run + 1.5 * height, -height / 2, 0, 4 * h};
Point(3) = {run + 1.5 * height, height, 0, 3 * h};
Point(4) = {run, height, 0, h};
Point(5) = {0, 0, 0, h / 3};
Point(6) = {-height, 0, 0, 4 * h};
For i In {1 : 6}
  Line(i) = {i, i % 6 + 1};
EndFor
Curve Loop(1) = {1 : 6};
Plane Surface(1) = {1};

Physical Surface("soil") = {1};
Physical Curve("bottom") = {1};
Physical Curve("sides") = {2, 6};
