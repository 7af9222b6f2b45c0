# VTK without libvtk9-dev, which apt cannot install beside python3-paraview: Debian's libraries, and
# the headers that scripts/install unpacks into the build folder. No header of ours includes one of
# them, so a project that uses the installed stickslip needs only the libraries.
function(stickslip_find_debian_vtk)
  set(folder /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
  file(GLOB core ${folder}/libvtkCommonCore-9.*.so.1)
  if(NOT core MATCHES "-(9\\.[0-9]+)\\.so\\.1$")
    return()
  endif()
  set(version ${CMAKE_MATCH_1})

  set(libraries IOXML IOXMLParser IOCore exodusII CommonExecutionModel CommonDataModel CommonMath
      CommonCore sys)
  list(TRANSFORM libraries REPLACE ".+" "${folder}/libvtk\\0-${version}.so.1")
  set(headers "")
  if(PROJECT_NAME STREQUAL "stickslip")
    set(headers ${PROJECT_BINARY_DIR}/vtk/include/vtk-${version})
    if(NOT EXISTS ${headers})
      return()
    endif()
  endif()
  foreach(module IOXML IOExodus)
    add_library(VTK::${module} INTERFACE IMPORTED)
    target_include_directories(VTK::${module} INTERFACE ${headers})
    target_link_libraries(VTK::${module} INTERFACE ${libraries})
  endforeach()
  set(VTK_FOUND TRUE PARENT_SCOPE)
endfunction()
