# Finds the libraries, and gives a target external::NAME to those that bring none. It is installed
# too, for find_package(stickslip).
set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "" FORCE)
find_package(MPI REQUIRED COMPONENTS C CXX)
find_package(LAPACK REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS serialization)
find_package(deal.II 9.4 REQUIRED HINTS ${DEAL_II_DIR} $ENV{DEAL_II_DIR})
find_package(PkgConfig REQUIRED)

find_package(VTK 9 QUIET COMPONENTS IOXML IOExodus)
if(NOT VTK_FOUND AND NOT VTK_DIR)
  include(${CMAKE_CURRENT_LIST_DIR}/DebianVtk.cmake)
  stickslip_find_debian_vtk()
endif()
if(NOT VTK_FOUND)
  find_package(VTK 9 REQUIRED COMPONENTS IOXML IOExodus)  # to say what is wrong
endif()

pkg_check_modules(PETSC REQUIRED IMPORTED_TARGET PETSc)
add_library(external::petsc INTERFACE IMPORTED)
target_link_libraries(external::petsc INTERFACE PkgConfig::PETSC)

# Clp's own flags would bring the solver of its command line, and a second choice of BLAS.
pkg_check_modules(CLP REQUIRED clp)
find_library(clp_LIBRARY Clp HINTS ${CLP_LIBRARY_DIRS} REQUIRED)
find_library(coinutils_LIBRARY CoinUtils HINTS ${CLP_LIBRARY_DIRS} REQUIRED)
add_library(external::clp INTERFACE IMPORTED)
target_include_directories(external::clp INTERFACE ${CLP_INCLUDE_DIRS})
target_link_libraries(external::clp INTERFACE ${clp_LIBRARY} ${coinutils_LIBRARY})

add_library(external::dealii INTERFACE IMPORTED)
if(NOT "RELEASE" IN_LIST DEAL_II_BUILD_TYPES)
  message(FATAL_ERROR "The deal.II in ${DEAL_II_PATH} has no release build. Set DEAL_II_DIR to one that has.")
elseif(DEAL_II_VERSION VERSION_LESS 9.5)
  target_include_directories(external::dealii INTERFACE ${DEAL_II_INCLUDE_DIRS})
  target_compile_definitions(external::dealii INTERFACE ${DEAL_II_USER_DEFINITIONS})
  target_link_libraries(external::dealii INTERFACE ${DEAL_II_LIBRARIES_RELEASE})
else()
  # Not dealii::dealii, which imposes all the flags and the linker that deal.II was built with.
  target_link_libraries(external::dealii INTERFACE dealii::dealii_release)
endif()
# Its headers refuse a narrower instruction set than the library has, as after -march=native.
separate_arguments(dealii_flags UNIX_COMMAND "${DEAL_II_CXX_FLAGS} ${DEAL_II_CXX_FLAGS_RELEASE}")
list(FILTER dealii_flags INCLUDE REGEX "^-(march=|mcpu=|mavx|mfma|xHost)")
target_compile_options(external::dealii INTERFACE ${dealii_flags})

function(stickslip_external name header library)
  find_path(${name}_INCLUDE_DIR ${header} HINTS ${PETSC_INCLUDE_DIRS} REQUIRED)
  find_library(${name}_LIBRARY ${library} HINTS ${PETSC_LIBRARY_DIRS} REQUIRED)
  add_library(external::${name} INTERFACE IMPORTED)
  target_include_directories(external::${name} INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(external::${name} INTERFACE ${${name}_LIBRARY})
endfunction()

stickslip_external(gmsh gmsh.h gmsh)
stickslip_external(metis metis.h metis)
stickslip_external(muparser muParser.h muparser)
stickslip_external(qhull libqhull_r/libqhull_r.h qhull_r)
