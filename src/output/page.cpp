#include "stickslip/output/page.h"

#include <fmt/format.h>

#include "stickslip/output/chart.h"

namespace stickslip {
namespace {

// The policy makes the browser refuse scripts and anything from outside the file.
constexpr const char* head = R"(<!DOCTYPE html>
<html lang='en'><meta charset='utf-8'><meta name='viewport' content='width=device-width'>
<meta http-equiv='Content-Security-Policy' content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body{font:15px/1.4 sans-serif;color:#222;max-width:74em;margin:2em auto;padding:0 1em}
p{white-space:pre-line}
summary{font-size:1.4em;font-weight:bold;margin:1em 0 .4em;border-bottom:1px solid #ccc}
figure,table{display:inline-table;width:34em;max-width:100%;margin:.7em 2em .7em 0;vertical-align:top}
span{margin-right:.7em;white-space:nowrap}
i{display:inline-block;width:.8em;height:.8em;margin-right:.3em}
table{border-collapse:collapse}
th,td{text-align:right;padding:.15em .6em;border-bottom:1px solid #e4e4e4}
th:first-child,td:first-child{text-align:left}
.line{fill:none;stroke-linecap:round;stroke-linejoin:round}
.good,.bad,.warning{padding:.5em .8em;border-left:.3em solid}
.good{background:#e9f5ec;border-color:#1b7837}
.bad{background:#fbe9eb;border-color:#b2182b}
.warning{background:#fdf3e3;border-color:#e6781e}
</style>
)";

}  // namespace

std::string page_head(const std::string& title) {
  return head + fmt::format("<title>{0}</title>\n<h1>{0}</h1>\n", escape_html(title));
}

std::string section_html(const std::string& title, const std::string& content, bool open) {
  if (content.empty()) return "";
  return fmt::format("<details{}><summary>{}</summary>\n{}</details>\n", open ? " open" : "",
                     escape_html(title), content);
}

}  // namespace stickslip
