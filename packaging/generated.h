#pragma once

#include <string>

// The files that follow from the declarations of the keys and of the command line.

namespace stickslip {

std::string case_schema_json();
std::string hold_schema_json();
std::string manual_page();
std::string bash_completion();
std::string zsh_completion();

}  // namespace stickslip
