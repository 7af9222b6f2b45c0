#pragma once

#include <string>

// The frame of an HTML page that has no script and loads nothing.

namespace stickslip {

std::string page_head(const std::string& title);

/// Nothing if the content, which is HTML already, is empty.
std::string section_html(const std::string& title, const std::string& content, bool open = true);

}  // namespace stickslip
