# stickslip_area(NAME PUBLIC ... PRIVATE ...) makes the library stickslip_NAME of src/NAME/*.cpp,
# so that a new file needs no entry in any list.
function(stickslip_area name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  if(NOT sources)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
    set(sources ${PROJECT_BINARY_DIR}/empty.cpp)
  endif()
  add_library(stickslip_${name} STATIC ${sources})
  target_include_directories(stickslip_${name} PUBLIC
                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(stickslip_${name} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY STICKSLIP_AREAS ${name})
endfunction()
