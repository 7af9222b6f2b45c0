#pragma once

#include <string>

// What the process is busy with: the phase of the innermost Timed. Any thread may ask.

namespace stickslip {

void enter_phase(const std::string& name);
void leave_phase();

/// Empty outside all phases.
std::string present_phase();

}  // namespace stickslip
