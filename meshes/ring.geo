// Equal sectors of a ring round the origin, of second-order quadrilaterals. With a seat it is a shaft
// in a hub, whose cells do not match. The shaft may be solid. Cells grow away from the seat or the bore.
//
// Bodies: hub, shaft. Lines: bore, rim (of the hub), hole, seat (of the shaft), and unless the ring is
// whole, start and end, which cross both bodies.
DefineConstant[
  hole = 0, seat = 0,              // the shaft's radii; without a seat there is no shaft
  bore = 1, rim = 2,               // the hub's
  first = 0, angle = 90,           // where the first sector starts, and its width, in degrees
  sectors = 1,
  cells = 8, shaft_cells = 7,      // round a sector
  layers = 8, growth = 1
];
Geometry.AutoCoherence = 0;

Point(1) = {0, 0, 0};
is_whole = sectors * angle > 359;
rays = is_whole ? sectors : sectors + 1;

// The numbers are from `base`: inner points and arcs, 100 more for outer ones, and 200 for rays.
Macro Body
  For i In {0 : rays - 1}
    turn = (first + i * angle) * Pi / 180;
    If (inner > 0) Point(base + i) = {inner * Cos(turn), inner * Sin(turn), 0}; EndIf
    Point(base + 100 + i) = {outer * Cos(turn), outer * Sin(turn), 0};
    Line(base + 200 + i) = {inner > 0 ? base + i : 1, base + 100 + i};
    Transfinite Curve{way * (base + 200 + i)} = layers + 1 Using Progression growth;
  EndFor
  For i In {0 : sectors - 1}
    next = (i + 1) % rays;
    Circle(base + 100 + i) = {base + 100 + i, 1, base + 100 + next};
    Transfinite Curve{base + 100 + i} = round + 1;
    sides[] = {base + 200 + i, base + 100 + i, -(base + 200 + next)};
    If (inner > 0)
      Circle(base + i) = {base + i, 1, base + next};
      Transfinite Curve{base + i} = round + 1;
      sides[] += -(base + i);
    EndIf
    Curve Loop(base + i) = sides[];
    Plane Surface(base + i) = {base + i};
  EndFor
  starts[] += base + 200;
  ends[] += base + 200 + sectors;
Return

starts[] = {};
ends[] = {};
base = 1000; inner = bore; outer = rim; round = cells; way = 1;
Call Body;
Physical Surface("hub") = {1000 : 999 + sectors};
Physical Curve("bore") = {1000 : 999 + sectors};
Physical Curve("rim") = {1100 : 1099 + sectors};
If (seat > 0)
  base = 2000; inner = hole; outer = seat; round = shaft_cells; way = -1;
  Call Body;
  Physical Surface("shaft") = {2000 : 1999 + sectors};
  Physical Curve("seat") = {2100 : 2099 + sectors};
  If (hole > 0) Physical Curve("hole") = {2000 : 1999 + sectors}; EndIf
EndIf
If (!is_whole)
  Physical Curve("start") = starts[];
  Physical Curve("end") = ends[];
EndIf
Transfinite Surface{:};
Recombine Surface{:};
Mesh.ElementOrder = 2;
