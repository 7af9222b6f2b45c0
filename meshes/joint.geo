// A joint along the x axis, of even cells, in a square of triangles that grow away from it.
//
// Body: rock. Lines: joint, far. Point: well, at the origin.
DefineConstant[half_length = 25, half_size = 1000, cell = 0.5];

cx[] = {-1, 1, 1, -1};
cy[] = {-1, -1, 1, 1};
For i In {0 : 3}
  Point(1 + i) = {cx[i] * half_size, cy[i] * half_size, 0};
EndFor
For i In {1 : 4}
  Line(i) = {i, i % 4 + 1};
EndFor
Curve Loop(1) = {1 : 4};
Plane Surface(1) = {1};

For i In {-1 : 1}
  Point(6 + i) = {i * half_length, 0, 0};
EndFor
Line(5) = {5, 6};
Line(6) = {6, 7};
Transfinite Curve{5, 6} = Round(half_length / cell) + 1;
Curve{5, 6} In Surface{1};

Field[1] = Distance;
Field[1].CurvesList = {5, 6};
Field[1].NumPointsPerCurve = 2 * half_length / cell;
Field[2] = MathEval;
Field[2].F = Sprintf("%g + 0.5 * F1", cell);
Background Field = 2;
Mesh.MeshSizeExtendFromBoundary = 0;

Physical Surface("rock") = {1};
Physical Curve("joint") = {5, 6};
Physical Curve("far") = {1 : 4};
Physical Point("well") = {6};
