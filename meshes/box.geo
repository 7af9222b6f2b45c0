// A rectangle 0 < x < width, -height < y < 0, or with a depth the box 0 < z < depth over it. Its cells
// grow downwards. With bodies = 2 its mirror image stands on it.
//
// Bodies: box, lid. Sides: bottom, top, lid_face, lid_top, and of both bodies left, right, and in 3D
// back (z = 0) and front. Point: corner.
DefineConstant[
  width = 1, height = 1, depth = 0,
  cells = 1,    // along x and z
  layers = 1, growth = 1,
  bodies = 1
];

// The lid is built above its place, where Gmsh cannot merge the two, and then lowered.
For body In {0 : bodies - 1}
  n = 100 * body;
  face = body * height;
  far = body ? 2 * height : -height;
  Point(n + 1) = {0, far, 0};
  Point(n + 2) = {width, far, 0};
  Point(n + 3) = {width, face, 0};
  Point(n + 4) = {0, face, 0};
  For i In {1 : 4}
    Line(n + i) = {n + i, n + i % 4 + 1};
  EndFor
  Curve Loop(n + 1) = {n + 1 : n + 4};
  Plane Surface(n + 1) = {n + 1};
  Transfinite Curve{n + 1, n + 3} = cells + 1;
  Transfinite Curve{-(n + 2), n + 4} = layers + 1 Using Progression growth;
  Transfinite Surface{n + 1};
  Recombine Surface{n + 1};
EndFor

Physical Point("corner") = {1};
If (depth > 0)
  made[] = Extrude {0, 0, depth} { Surface{1 : n + 1 : 100}; Layers{cells}; Recombine; };
  Physical Volume("box") = {made[1]};
  Physical Surface("bottom") = {made[2]};
  Physical Surface("top") = {made[4]};
  Physical Surface("back") = {1 : n + 1 : 100};
  Physical Surface("front") = {made[{0 : 6 * bodies - 1 : 6}]};
  Physical Surface("right") = {made[{3 : 6 * bodies - 1 : 6}]};
  Physical Surface("left") = {made[{5 : 6 * bodies - 1 : 6}]};
  If (bodies == 2)
    Geometry.AutoCoherence = 0;
    Translate {0, -height, 0} { Volume{made[7]}; }
    Physical Volume("lid") = {made[7]};
    Physical Surface("lid_top") = {made[8]};
    Physical Surface("lid_face") = {made[10]};
  EndIf
Else
  Physical Surface("box") = {1};
  Physical Curve("bottom") = {1};
  Physical Curve("top") = {3};
  Physical Curve("right") = {2 : n + 2 : 100};
  Physical Curve("left") = {4 : n + 4 : 100};
  If (bodies == 2)
    Geometry.AutoCoherence = 0;
    Translate {0, -height, 0} { Surface{101}; }
    Physical Surface("lid") = {101};
    Physical Curve("lid_top") = {101};
    Physical Curve("lid_face") = {103};
  EndIf
EndIf
