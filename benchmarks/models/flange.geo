// Two pipe flanges and four bolts, in unstructured tetrahedra.
SetFactory("OpenCASCADE");
DefineConstant[ h = 7.5 ];
For side In {0 : 1}
  up = 1 - 2 * side;
  v = 10 * (side + 1);
  Cylinder(v) = {0, 0, 0, 0, 0, 12 * up, 60};
  Cylinder(v + 1) = {0, 0, 0, 0, 0, 45 * up, 31};
  Cylinder(v + 2) = {0, 0, -50, 0, 0, 100, 25};
  For k In {0 : 3}
    Cylinder(v + 3 + k) = {46 * Cos(k * Pi / 2), 46 * Sin(k * Pi / 2), -50, 0, 0, 100, 5.5};
  EndFor
  BooleanUnion(v + 7) = { Volume{v}; Delete; }{ Volume{v + 1}; Delete; };
  BooleanDifference(v + 8) = { Volume{v + 7}; Delete; }{ Volume{v + 2 : v + 6}; Delete; };
EndFor
For k In {0 : 3}
  x = 46 * Cos(k * Pi / 2);
  y = 46 * Sin(k * Pi / 2);
  v = 30 + 10 * k;
  Cylinder(v) = {x, y, -12, 0, 0, 24, 5};
  Cylinder(v + 1) = {x, y, 12, 0, 0, 7, 9};
  Cylinder(v + 2) = {x, y, -19, 0, 0, 7, 9};
  BooleanUnion(v + 3) = { Volume{v}; Delete; }{ Volume{v + 1, v + 2}; Delete; };
EndFor
Mesh.CharacteristicLengthMax = h;
Mesh.MinimumCirclePoints = 10;
Physical Volume("upper") = {18};
Physical Volume("lower") = {28};
Physical Volume("bolts") = {33, 43, 53, 63};
