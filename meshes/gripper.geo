// A block between two pads, centred on the origin. Each has its own nodes.
//
// Bodies: payload, pads. Lines: left_side and right_side of the payload, left_pad and right_pad
// that touch them, and the pads' left_back and right_back.
DefineConstant[
  width = 0.04, height = 0.06,              // of the payload
  pad_width = 0.005, pad_height = 0.02,
  cells = 20                                // along a pad
];
Geometry.AutoCoherence = 0;

left[] = {-width / 2, -width / 2 - pad_width, width / 2};
right[] = {width / 2, -width / 2, width / 2 + pad_width};
half[] = {height / 2, pad_height / 2, pad_height / 2};
For body In {0 : 2}
  b = 10 * (body + 1);
  size = (body == 0 ? 2.5 : 1) * pad_height / cells;
  Point(b) = {left[body], -half[body], 0};
  Point(b + 1) = {right[body], -half[body], 0};
  Point(b + 2) = {right[body], half[body], 0};
  Point(b + 3) = {left[body], half[body], 0};
  For i In {0 : 3}
    Line(b + i) = {b + i, b + (i + 1) % 4};
  EndFor
  Curve Loop(b) = {b : b + 3};
  Plane Surface(b) = {b};
  Transfinite Curve{b, b + 2} = Round((right[body] - left[body]) / size) + 1;
  Transfinite Curve{b + 1, b + 3} = Round(2 * half[body] / size) + 1;
EndFor
Transfinite Surface{:};
Recombine Surface{:};

Physical Surface("payload") = {10};
Physical Surface("pads") = {20, 30};
Physical Curve("left_side") = {13};
Physical Curve("right_side") = {11};
Physical Curve("left_pad") = {21};
Physical Curve("right_pad") = {33};
Physical Curve("left_back") = {23};
Physical Curve("right_back") = {31};
