// A slope that curves into a plain at y = 0, and a block at rest on it. Quadrilaterals.
//
// Bodies: block, ground. Lines: surface, bedrock.
DefineConstant[
  angle = 30,           // of the slope, in degrees
  slope = 30,           // its straight length
  bend = 30,            // the radius of its foot, which ends at the origin
  plain = 40,
  length = 4, height = 1.5,   // of the block, which starts 1 below the slope's top
  h = 1                 // the ground's cell size
];
Geometry.AutoCoherence = 0;

c = Cos(angle * Pi / 180);
s = Sin(angle * Pi / 180);
Point(1) = {0, bend, 0};
For layer In {0 : 1}
  n = 10 * (layer + 1);
  r = bend + 3 * layer;
  Point(n) = {-r * s - slope * c, bend - r * c + slope * s, 0};
  Point(n + 1) = {-r * s, bend - r * c, 0};
  Point(n + 2) = {0, bend - r, 0};
  Point(n + 3) = {plain, bend - r, 0};
  Line(n) = {n, n + 1};
  Circle(n + 1) = {n + 1, 1, n + 2};
  Line(n + 2) = {n + 2, n + 3};
  Transfinite Curve{n} = Ceil(slope / h) + 1;
  Transfinite Curve{n + 1} = Ceil(bend * angle * Pi / 180 / h) + 1;
  Transfinite Curve{n + 2} = Ceil(plain / h) + 1;
EndFor
For i In {0 : 3}
  Line(30 + i) = {10 + i, 20 + i};
EndFor
Transfinite Curve{30 : 33} = 3;
For i In {0 : 2}
  Curve Loop(10 + i) = {20 + i, -(31 + i), -(10 + i), 30 + i};
  Plane Surface(10 + i) = {10 + i};
EndFor

along[] = {1, 1 + length, 1 + length, 1};
For i In {0 : 3}
  up = i > 1 ? height : 0;
  Point(100 + i) = {-bend * s - (slope - along[i]) * c + up * s,
                    bend * (1 - c) + (slope - along[i]) * s + up * c, 0};
EndFor
For i In {0 : 3}
  Line(100 + i) = {100 + i, 100 + (i + 1) % 4};
EndFor
Transfinite Curve{100, 102} = 9;
Transfinite Curve{101, 103} = 4;
Curve Loop(100) = {100 : 103};
Plane Surface(100) = {100};
Transfinite Surface{:};
Recombine Surface{:};

Physical Surface("block") = {100};
Physical Surface("ground") = {10 : 12};
Physical Curve("surface") = {10 : 12};
Physical Curve("bedrock") = {20 : 22};
