// The half x > 0 of a blade with a dovetail root, and of its sector of a disc around the origin.
// The flanks touch along a flat, which ends in a round of the disc at its outer edge and in one of
// the blade at its inner edge. Second-order triangles that grow away from those two edges.
//
// Bodies: blade, disc. Lines: blade_flank, disc_flank, mirror (x = 0), sector (the other cut).
// With whole = 1 it is both halves, and the cuts are sector and previous.
DefineConstant[
  blades = 28,
  bore = 80, rim = 200, tip = 300,   // radii
  neck = 5,                          // half the blade's thickness
  depth = 7,                         // of the flat's outer edge below the rim
  flank = 45,                        // degrees between the flat and x
  flat = 6, round = 3,
  relief = 1,                        // how far each flank runs on past the other's
  h = 0.04,                          // the cell size at the flat's edges
  whole = 0
];
Geometry.AutoCoherence = 0;

// The flat starts at (x0, y0) and runs along (c, -s). The blade's normal there is (s, c).
c = Cos(flank * Pi / 180);
s = Sin(flank * Pi / 180);
x0 = neck + round * (1 - s) + relief * c;
y0 = rim - depth;

// A point numbered n, `along` the flat and `off` it along that normal, then moved by (dx, dy).
Macro Place
  Point(n) = {x0 + along * c + off * s + dx, y0 - along * s + off * c + dy, 0};
Return

// A flank from `start` to `stop` along the flat, with its points and curves numbered from `first`:
// a round, the flat, and a round of radius `lobe` that ends level, then a line to x = 0.
Macro Flank
  alongs[] = {start, start, stop, stop, start, stop};
  offs[] = {round, 0, 0, -lobe, round, -lobe};
  For i In {0 : 5}
    n = first + i; along = alongs[i]; off = offs[i];
    dx = (i == 0) ? -round : 0;
    dy = (i == 3) ? -lobe : 0;
    Call Place;
  EndFor
  bottom[] = Point{first + 3};
  Point(first + 6) = {0, bottom[1], 0};
  Circle(first) = {first, first + 4, first + 1};
  Line(first + 1) = {first + 1, first + 2};
  Circle(first + 2) = {first + 2, first + 5, first + 3};
  Line(first + 3) = {first + 3, first + 6};
Return

first = 1; start = -relief; stop = flat; lobe = round;
Call Flank;
Point(8) = {0, tip, 0};
Point(9) = {neck, tip, 0};
Line(5) = {7, 8};
Line(6) = {8, 9};
Line(7) = {9, 1};
Curve Loop(1) = {1 : 7};
Plane Surface(1) = {1};

first = 11; start = 0; stop = flat + relief; lobe = round + relief / 2;
Call Flank;
half = Pi / blades;
mouth = neck + relief * c;
Point(18) = {0, bore, 0};
Point(19) = {bore * Sin(half), bore * Cos(half), 0};
Point(20) = {rim * Sin(half), rim * Cos(half), 0};
Point(21) = {mouth, Sqrt(rim^2 - mouth^2), 0};
Point(22) = {0, 0, 0};
Line(15) = {17, 18};
Circle(16) = {18, 22, 19};
Line(17) = {19, 20};
Circle(18) = {20, 22, 21};
Line(19) = {21, 11};
Curve Loop(2) = {11 : 19};
Plane Surface(2) = {2};

// Each list has a part and then, if there is one, its mirror image.
edges[] = {3, 12};
curves[] = {2, 3, 11, 12, 17, 16};
surfaces[] = {1, 2};
If (whole)
  Geometry.AutoCoherence = 1;
  edges[] += Symmetry {1, 0, 0, 0} { Duplicata { Point{edges[]}; } };
  curves[] += Symmetry {1, 0, 0, 0} { Duplicata { Curve{curves[]}; } };
  surfaces[] += Symmetry {1, 0, 0, 0} { Duplicata { Surface{surfaces[]}; } };
EndIf

Field[1] = Distance;
Field[1].PointsList = {edges[]};
Field[2] = MathEval;
Field[2].F = Sprintf("min(%g * (1 + 4 * F1), %g)", h, neck);
Background Field = 2;
Mesh.MeshSizeExtendFromBoundary = 0;
Mesh.ElementOrder = 2;

Physical Surface("blade") = {surfaces[{0 : 2 * whole : 2}]};
Physical Surface("disc") = {surfaces[{1 : 1 + 2 * whole : 2}]};
Physical Curve("blade_flank") = {curves[{0 : 6 * whole : 6, 1 : 1 + 6 * whole : 6}]};
Physical Curve("disc_flank") = {curves[{2 : 2 + 6 * whole : 6, 3 : 3 + 6 * whole : 6}]};
Physical Curve("sector") = {17};
If (whole)
  Physical Curve("previous") = {curves[10]};
  Physical Curve("bore") = {16, curves[11]};
Else
  Physical Curve("mirror") = {5, 15};
EndIf
