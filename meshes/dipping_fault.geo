// A fault that dips from the origin towards +x, through a block of rock whose top is y = 0. The
// triangles grow with the distance from its upper part.
//
// Body: rock. Lines: fault (the upper part), root (the rest), top, footwall_side, hanging_side.
DefineConstant[
  dip = 90,         // in degrees
  length = 40e3,    // of the upper part
  size = 4000e3,    // of the block, along the fault and to either side
  cell = 100
];
c = Cos(dip * Pi / 180);
s = Sin(dip * Pi / 180);

Point(1) = {0, 0, 0};
Point(2) = {length * c, -length * s, 0};
Point(3) = {size * c, -size * s, 0};
Line(1) = {1, 2};
Line(2) = {2, 3};
For i In {1 : 2}
  n = 10 * i;
  Point(n) = {(2 * i - 3) * size, 0, 0};
  Point(n + 1) = {(2 * i - 3 + c) * size, -size * s, 0};
  Line(n) = {3, n + 1};
  Line(n + 1) = {n + 1, n};
  Line(n + 2) = {n, 1};
  Curve Loop(i) = {1, 2, n : n + 2};
  Plane Surface(i) = {i};
EndFor
Transfinite Curve{1} = Round(length / cell) + 1;

Field[1] = Distance;
Field[1].CurvesList = {1};
Field[1].NumPointsPerCurve = 2 * length / cell;
Field[2] = MathEval;
Field[2].F = Sprintf("%g + 0.4 * F1", cell);
Background Field = 2;
Mesh.MeshSizeExtendFromBoundary = 0;

Physical Surface("rock") = {1, 2};
Physical Curve("fault") = {1};
Physical Curve("root") = {2};
Physical Curve("top") = {12, 22};
Physical Curve("footwall_side") = {11};
Physical Curve("hanging_side") = {21};
