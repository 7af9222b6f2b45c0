// The section of a hemisphere that stands on the origin. Its triangles grow away from there.
//
// Body: ball. Lines: face, base.
DefineConstant[radius = 10, h = 0.004];

Point(1) = {0, 0, 0};
Point(2) = {radius, radius, 0};
Point(3) = {0, radius, 0};
Point(4) = {radius * Sin(0.1), radius * (1 - Cos(0.1)), 0};
Circle(1) = {1, 3, 4};
Circle(2) = {4, 3, 2};
Line(3) = {2, 3};
Line(4) = {3, 1};
Curve Loop(1) = {1 : 4};
Plane Surface(1) = {1};

Field[1] = MathEval;
Field[1].F = Sprintf("%g * (1 + 10 * x + 50 * y + 100 * max(0, x - %g))", h, 0.07 * radius);
Background Field = 1;
Mesh.MeshSizeExtendFromBoundary = 0;
Mesh.ElementOrder = 2;

Physical Surface("ball") = {1};
Physical Curve("face") = {1};
Physical Curve("base") = {3};
