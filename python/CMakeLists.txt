# Debian's modules belong to its own interpreter, which need not be the first on the PATH.
find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)
set(python_minor ${Python_VERSION_MINOR} PARENT_SCOPE)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
Python_add_library(python_core MODULE WITH_SOABI ${sources})
target_include_directories(python_core PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(python_core PRIVATE stickslip_cli pybind11::headers VTK::IOXML ${CMAKE_DL_LIBS})
target_link_options(python_core PRIVATE LINKER:-Bsymbolic-functions)
set(package ${PROJECT_BINARY_DIR}/python/stickslip)
set_target_properties(python_core PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
                      CXX_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(stickslip python_core)  # that target builds all that is installed

file(GLOB files CONFIGURE_DEPENDS stickslip/*.py stickslip/*.pyi stickslip/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file ${files})
  configure_file(${file} ${package} COPYONLY)
endforeach()

set(STICKSLIP_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where under the prefix the package goes")
install(TARGETS python_core LIBRARY DESTINATION ${STICKSLIP_PYTHON_DIR}/stickslip)
install(FILES ${files} DESTINATION ${STICKSLIP_PYTHON_DIR}/stickslip)
