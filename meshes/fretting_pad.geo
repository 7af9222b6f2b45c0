// Two large rectangles of triangles that meet at y = 0, for a contact whose shape is a `gap`. The
// cells are finest at the contact's two edges.
//
// Bodies: pad, block. Lines: pad_face, block_face, pad_top, block_bottom, block_left, block_right.
DefineConstant[
  contact = 1,     // the half-width of the contact
  cells = 24,      // across that
  finer = 24,      // the cells at its edges are so many times smaller
  extent = 400     // half-width and height of each body, in contact half-widths
];
Geometry.AutoCoherence = 0;

far = extent * contact;
xs[] = {-far, -1.2 * contact, -contact, contact, 1.2 * contact, far, far, -far};
For body In {0 : 1}
  b = 100 * (body + 1);
  For i In {0 : 7}
    Point(b + i) = {xs[i], i > 5 ? (1 - 2 * body) * far : 0, 0};
  EndFor
  For i In {0 : 7}
    Line(b + i) = {b + i, b + (i + 1) % 8};
  EndFor
  Curve Loop(b) = {b : b + 7};
  Plane Surface(b) = {b};
EndFor

Field[1] = MathEval;
Field[1].F = Sprintf(StrCat("Min(%g + 0.15 * Sqrt((Abs(x) - %g)^2 + y^2),",
                            " %g + 0.25 * Sqrt(Max(Abs(x) - %g, 0)^2 + y^2))"),
                     contact / cells / finer, contact, contact / cells, contact);
Background Field = 1;
Mesh.MeshSizeExtendFromBoundary = 0;

Physical Surface("pad") = {100};
Physical Surface("block") = {200};
Physical Curve("pad_face") = {101 : 103};
Physical Curve("block_face") = {201 : 203};
Physical Curve("pad_top") = {106};
Physical Curve("block_right") = {205};
Physical Curve("block_bottom") = {206};
Physical Curve("block_left") = {207};
