// A level reservoir that a normal fault has offset, in a square of rock. The fault dips towards +x,
// and the origin is at the middle of the offset.
//
// Bodies: rock, upthrown, downthrown. Lines: fault, far.
DefineConstant[
  dip = 70,            // in degrees
  thickness = 225, throw = 75,
  reach = 400,         // of the fault, up and down
  half_size = 3000,
  cell = 8
];
SetFactory("OpenCASCADE");
run = Cos(dip * Pi / 180) / Sin(dip * Pi / 180);

Rectangle(1) = {-half_size, -half_size, 0, 2 * half_size, 2 * half_size};
For i In {0 : 1}
  n = 10 * (i + 1);
  side = 2 * i - 1;
  low = (-side * throw - thickness) / 2;
  high = low + thickness;
  Point(n) = {-run * low, low, 0};
  Point(n + 1) = {side * half_size, low, 0};
  Point(n + 2) = {side * half_size, high, 0};
  Point(n + 3) = {-run * high, high, 0};
  For k In {0 : 3}
    Line(n + k) = {n + k, n + (k + 1) % 4};
  EndFor
  Curve Loop(n) = {n : n + 3};
  Plane Surface(n) = {n};
EndFor
Point(30) = {run * reach, -reach, 0};
Point(31) = {-run * reach, reach, 0};
Line(30) = {30, 31};
BooleanFragments{ Surface{1, 10, 20}; Curve{30}; Delete; }{}

e = 1e-3;
fault[] = Curve In BoundingBox{-run * reach - e, -reach - e, -e, run * reach + e, reach + e, e};
top = (throw + thickness) / 2 + e;
upthrown[] = Surface In BoundingBox{-half_size - e, -top, -e, half_size / 2, top, e};
downthrown[] = Surface In BoundingBox{-half_size / 2, -top, -e, half_size + e, top, e};
rock[] = Surface{:};
rock[] -= {upthrown[], downthrown[]};

Field[1] = Distance;
Field[1].CurvesList = {fault[]};
Field[1].NumPointsPerCurve = 200;
Field[2] = MathEval;
Field[2].F = Sprintf("%g + 0.35 * F1", cell);
Background Field = 2;
Mesh.MeshSizeExtendFromBoundary = 0;

Physical Surface("rock") = {rock[]};
Physical Surface("upthrown") = {upthrown[]};
Physical Surface("downthrown") = {downthrown[]};
Physical Curve("fault") = {fault[]};
Physical Curve("far") = {Abs(CombinedBoundary{ Surface{:}; })};
