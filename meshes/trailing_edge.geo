// Halves (y > 0) of two large boxes of tetrahedra that meet at z = 0, for a round contact of radius 1
// whose shape is a `gap`. The cells are finest at the point (-1, 0, 0) of its edge.
//
// Bodies: sphere, block. Surfaces: sphere_top, block_bottom, mirror_y.
SetFactory("OpenCASCADE");
DefineConstant[
  cells = 4,     // across the radius
  finer = 80,    // the cells at that point are so many times smaller
  extent = 30    // half-width and height of each body
];

Box(1) = {-extent, 0, 0, 2 * extent, extent, extent};
Box(2) = {-extent, 0, -extent, 2 * extent, extent, extent};

Field[1] = MathEval;
Field[1].F = Sprintf(StrCat("Min(%g + 0.4 * Sqrt((x + 1)^2 + y^2 + z^2),",
                            " %g + 0.5 * Sqrt(Max(Sqrt(x^2 + y^2) - 1, 0)^2 + z^2))"),
                     1 / cells / finer, 1 / cells);
Background Field = 1;
Mesh.MeshSizeExtendFromBoundary = 0;

Physical Volume("sphere") = {1};
Physical Volume("block") = {2};
Physical Surface("sphere_top") = {6};
Physical Surface("block_bottom") = {11};
Physical Surface("mirror_y") = {3, 9};
