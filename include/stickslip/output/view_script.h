#pragma once

namespace stickslip {

/// The text of src/output/view.py, which opens the results beside it in ParaView. It is the same
/// for every run, so no name from a user's file becomes code.
const char* view_script();

}  // namespace stickslip
