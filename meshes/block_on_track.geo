// A block whose lower left corner is at the origin, with y up, on a track whose top is y = 0. Both
// have regular quadrilaterals, or hexahedra if there is a width.
//
// Bodies: block, track. Surfaces: block_face (below), block_top, track_face, track_bottom.
DefineConstant[
  length = 10, height = 2,            // of the block
  width = 0,                          // of the block, centred on z = 0; 0 for a plane mesh
  cells = 8, layers = 2,              // along the block, and through its height
  track_cells = 0,                    // 0 for no track
  track_length = 30, track_height = 5, track_layers = 2,
  behind = 2                          // how far the track starts before the block
];

For body In {0 : (track_cells > 0)}
  b = 100 * (body + 1);
  x = body ? -behind : 0;
  y = body ? -track_height : 0;
  long = body ? track_length : length;
  wide = body ? 1.5 * width : width;
  along = body ? track_cells : cells;
  Point(b) = {x, y, -wide / 2};
  Point(b + 1) = {x + long, y, -wide / 2};
  Point(b + 2) = {x + long, body ? 0 : height, -wide / 2};
  Point(b + 3) = {x, body ? 0 : height, -wide / 2};
  For i In {0 : 3}
    Line(b + i) = {b + i, b + (i + 1) % 4};
  EndFor
  Transfinite Curve{b, b + 2} = along + 1;
  Transfinite Curve{b + 1, b + 3} = (body ? track_layers : layers) + 1;
  Curve Loop(b) = {b : b + 3};
  Plane Surface(b) = {b};
  Transfinite Surface{b};
  Recombine Surface{b};
EndFor

If (width > 0)
  // An extrusion returns the far face, the volume, and the sides in the order of the lines.
  block[] = Extrude {0, 0, width} { Surface{100}; Layers{Ceil(cells * width / length)}; Recombine; };
  Physical Volume("block") = {block[1]};
  Physical Surface("block_face") = {block[2]};
  Physical Surface("block_top") = {block[4]};
  If (track_cells > 0)
    track[] = Extrude {0, 0, 1.5 * width} {
      Surface{200}; Layers{Ceil(track_cells * 1.5 * width / track_length)}; Recombine;
    };
    Physical Volume("track") = {track[1]};
    Physical Surface("track_bottom") = {track[2]};
    Physical Surface("track_face") = {track[4]};
  EndIf
Else
  Physical Surface("block") = {100};
  Physical Curve("block_face") = {100};
  Physical Curve("block_top") = {102};
  If (track_cells > 0)
    Physical Surface("track") = {200};
    Physical Curve("track_bottom") = {200};
    Physical Curve("track_face") = {202};
  EndIf
EndIf
