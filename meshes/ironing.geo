// A die with a spherical face, which touches a slab at the origin, with y up. Hexahedra. Only the
// half z > 0 is meshed.
//
// Bodies: die, slab. Surfaces: die_face, die_top, slab_face, slab_bottom, mirror (z = 0).
DefineConstant[
  radius = 3,       // of the die's face
  half = 1.8,       // half of its side
  length = 12, width = 3, depth = 2.5,   // of the slab, which starts at x = -3
  h = 0.5           // the slab's cell size
];

Point(1) = {0, radius, 0};
cx[] = {-1, 1, 1, -1};
cz[] = {0, 0, 1, 1};
For i In {0 : 3}
  Point(10 + i) = {cx[i] * half, radius - Sqrt(radius^2 - (1 + cz[i]) * half^2), cz[i] * half};
  Point(20 + i) = {cx[i] * half, radius, cz[i] * half};
EndFor
For i In {0 : 3}
  Circle(10 + i) = {10 + i, 1, 10 + (i + 1) % 4};
  Line(20 + i) = {20 + i, 20 + (i + 1) % 4};
  Line(30 + i) = {10 + i, 20 + i};
EndFor
across = Ceil(1.3 * half / h);
Transfinite Curve{10, 12, 20, 22} = 2 * across + 1;
Transfinite Curve{11, 13, 21, 23} = across + 1;
Transfinite Curve{30 : 33} = 4;
Curve Loop(10) = {10 : 13};
Surface(10) = {10} In Sphere{1};
Curve Loop(20) = {20 : 23};
Plane Surface(20) = {20};
For i In {0 : 3}
  Curve Loop(30 + i) = {10 + i, 30 + (i + 1) % 4, -(20 + i), -(30 + i)};
  Surface(30 + i) = {30 + i};
EndFor
Surface Loop(1) = {10, 20, 30 : 33};
Volume(1) = {1};

For i In {0 : 3}
  Point(100 + i) = {cx[i] > 0 ? length - 3 : -3, 0, cz[i] * width};
EndFor
For i In {0 : 3}
  Line(100 + i) = {100 + i, 100 + (i + 1) % 4};
EndFor
Transfinite Curve{100, 102} = Ceil(length / h) + 1;
Transfinite Curve{101, 103} = Ceil(width / h) + 1;
Curve Loop(100) = {100 : 103};
Plane Surface(100) = {100};
Transfinite Surface{:};
Recombine Surface{:};
Transfinite Volume{1};
slab[] = Extrude {0, -depth, 0} { Surface{100}; Layers{Ceil(depth / h)}; Recombine; };

Physical Volume("die") = {1};
Physical Volume("slab") = {slab[1]};
Physical Surface("die_face") = {10};
Physical Surface("die_top") = {20};
Physical Surface("slab_face") = {100};
Physical Surface("slab_bottom") = {slab[0]};
Physical Surface("mirror") = {30, slab[2]};
