// A hemisphere whose pole is at the origin, with y up. Hexahedra: a box in the middle, and a shell
// round it. Only the half z > 0 is meshed.
//
// Body: finger. Surfaces: skin, bone (the flat top), mirror (z = 0).
DefineConstant[
  radius = 8,
  cells = 10,   // from the pole to the edge of the shell's lowest part
  layers = 4    // through the shell
];

Point(1) = {0, radius, 0};
cx[] = {-1, 1, 1, -1};
cz[] = {0, 0, 1, 1};
For shell In {0 : 1}
  n = 100 * (shell + 1);
  For i In {0 : 7}
    x = cx[i % 4];
    y = i < 4 ? -1.2 : 0;
    z = cz[i % 4];
    scale = shell ? radius / Sqrt(x^2 + y^2 + z^2) : 0.33 * radius;
    Point(n + i) = {scale * x, radius + scale * y, scale * z};
  EndFor
  // Edges: round the bottom, round the top, then upwards. The shell has none across the mirror's top.
  For i In {0 : 11}
    from = n + (i < 8 ? i : i - 8);
    to = i < 8 ? n + 4 * Floor(i / 4) + (i + 1) % 4 : from + 4;
    If (!shell) Line(n + i) = {from, to}; ElseIf (i != 4) Circle(n + i) = {from, 1, to}; EndIf
    If (!shell || i != 4)
      Transfinite Curve{n + i} = 1 + (i > 7 ? Ceil(cells / 3) : i % 2 ? cells : 2 * cells);
    EndIf
  EndFor
  // Faces: the four sides, of which the first is on the mirror, then the bottom.
  For i In {shell : 4}
    If (i < 4) Curve Loop(n + i) = {n + i, n + 8 + (i + 1) % 4, -(n + 4 + i), -(n + 8 + i)};
    Else Curve Loop(n + i) = {n : n + 3}; EndIf
    If (shell) Surface(n + i) = {n + i} In Sphere{1}; Else Plane Surface(n + i) = {n + i}; EndIf
  EndFor
EndFor
Curve Loop(105) = {104 : 107};
Plane Surface(105) = {105};
Surface Loop(100) = {100 : 105};
Volume(100) = {100};

For i In {0 : 7}
  Line(300 + i) = {200 + i, 100 + i};
EndFor
Transfinite Curve{300 : 307} = layers + 1 Using Progression 1.6;
For i In {0 : 11}
  If (i != 4)
    from = i < 8 ? i : i - 8;
    to = i < 8 ? 4 * Floor(i / 4) + (i + 1) % 4 : from + 4;
    Curve Loop(300 + i) = {200 + i, 300 + to, -(100 + i), -(300 + from)};
    Surface(300 + i) = {300 + i};
  EndIf
EndFor
For i In {1 : 3}
  Surface Loop(200 + i) = {100 + i, 200 + i, 300 + i, 304 + i, 308 + i, 308 + (i + 1) % 4};
  Volume(200 + i) = {200 + i};
EndFor
Surface Loop(204) = {104, 204, 300 : 303};
Volume(204) = {204};
Transfinite Surface{:};
Recombine Surface{:};
Transfinite Volume{:};

Physical Volume("finger") = {100, 201 : 204};
Physical Surface("skin") = {201 : 204};
Physical Surface("bone") = {105, 305 : 307};
Physical Surface("mirror") = {100, 300, 308, 309};
