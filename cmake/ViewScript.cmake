# Compiles the ParaView script into TARGET, as view_script().
function(stickslip_embed_view_script target)
  set(script ${PROJECT_SOURCE_DIR}/src/output/view.py)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
  file(READ ${script} text)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/view_script.cpp @ONLY CONTENT [[
#include "stickslip/output/view_script.h"
const char* stickslip::view_script() {
  return R"script(@text@)script";
}
]])
  target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/view_script.cpp)
endfunction()
