# Lists the files of src/laws/friction/ in friction_laws(), so that a new law needs no other change.
function(stickslip_register_laws target)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/laws/friction/*.cpp)
  foreach(file ${files})
    get_filename_component(name ${file} NAME_WE)
    string(APPEND declarations "FrictionLaw ${name}_law();\n")
    string(APPEND calls "${name}_law(), ")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/friction_laws.cpp CONTENT [[
#include "stickslip/laws/friction.h"
namespace stickslip {
${declarations}
const std::vector<FrictionLaw>& friction_laws() {
  static const std::vector<FrictionLaw> all{${calls}};
  return all;
}
}
]])
  target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/friction_laws.cpp)
endfunction()
