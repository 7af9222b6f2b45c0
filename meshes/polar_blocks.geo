// Halves (y > 0) of two large cylinders that meet at z = 0, for a round contact whose shape is a `gap`.
// The cells lie in rings, and one ring of nodes has a given radius.
//
// Bodies: sphere, block.
DefineConstant[
  ring = 0.7,      // that radius
  reach = 1.3,     // the cells stay small up to this one
  size = 0.038,    // of the cells within the ring; the first layer is 0.6 times as thick
  extent = 25,     // radius and height of each body
  sectors = 4      // in a quarter
];
Geometry.AutoCoherence = 0;

radii[] = {0, ring, reach, extent};
growth[] = {1, 1.03, 1.7};
cells[] = {Round(ring / size), Floor(Log(1 + 0.03 * (reach - ring) / size) / Log(1.03)), 9};
layers = Round(Log(1 + 0.66 * extent / (0.6 * size)) / Log(1.66));
// The upper body is built above its place, where Gmsh cannot merge the two, and then lowered.
For body In {0 : 1}
  b = 1000 * (body + 1);
  For i In {0 : 3}
    Point(b + i) = {radii[i], 0, 1 - body};
    Point(b + 10 + i) = {radii[i], 0, 1 - body + (1 - 2 * body) * extent};
    Line(b + 20 + i) = {b + i, b + 10 + i};
    Transfinite Curve{b + 20 + i} = layers + 1 Using Progression 1.66;
  EndFor
  volumes~{body}[] = {};
  For i In {0 : 2}
    Line(b + i) = {b + i, b + i + 1};
    Line(b + 10 + i) = {b + 10 + i, b + 11 + i};
    Transfinite Curve{b + i, b + 10 + i} = cells[i] + 1 Using Progression growth[i];
    Curve Loop(b + i) = {b + i, b + 21 + i, -(b + 10 + i), -(b + 20 + i)};
    Plane Surface(b + i) = {b + i};
    Transfinite Surface{b + i};
    Recombine Surface{b + i};
  EndFor
EndFor
Geometry.AutoCoherence = 1;
For body In {0 : 1}
  For i In {0 : 2}
    made[] = {1000 * (body + 1) + i};
    For quarter In {0 : 1}
      made[] = Extrude {{0, 0, 1}, {0, 0, 0}, Pi / 2} { Surface{made[0]}; Layers{sectors}; Recombine; };
      volumes~{body}[] += made[1];
    EndFor
  EndFor
EndFor
Geometry.AutoCoherence = 0;
Translate {0, 0, -1} { Volume{volumes_0[]}; }

Physical Volume("sphere") = {volumes_0[]};
Physical Volume("block") = {volumes_1[]};
