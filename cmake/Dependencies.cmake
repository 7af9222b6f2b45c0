# Finds the libraries, and gives a target external::NAME to those that bring none. It is installed
# too, for find_package(stickslip).
set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "" FORCE)
find_package(MPI REQUIRED COMPONENTS C CXX)
find_package(LAPACK REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Boost 1.74 REQUIRED COMPONENTS serialization)
find_package(VTK 9 REQUIRED COMPONENTS IOXML IOExodus)
find_package(deal.II 9.4 REQUIRED HINTS ${DEAL_II_DIR} $ENV{DEAL_II_DIR})
find_package(PkgConfig REQUIRED)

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
target_include_directories(external::dealii INTERFACE ${DEAL_II_INCLUDE_DIRS})
target_compile_definitions(external::dealii INTERFACE ${DEAL_II_USER_DEFINITIONS})
target_link_libraries(external::dealii INTERFACE ${DEAL_II_LIBRARIES_RELEASE})

function(stickslip_external name header library)
  find_path(${name}_INCLUDE_DIR ${header} HINTS ${PETSC_INCLUDE_DIRS} REQUIRED)
  find_library(${name}_LIBRARY ${library} HINTS ${PETSC_LIBRARY_DIRS} REQUIRED)
  add_library(external::${name} INTERFACE IMPORTED)
  target_include_directories(external::${name} INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(external::${name} INTERFACE ${${name}_LIBRARY})
endfunction()

stickslip_external(gmsh gmsh.h gmsh)
stickslip_external(metis metis.h metis)
stickslip_external(mumps dmumps_c.h dmumps)
stickslip_external(muparser muParser.h muparser)

# MUMPS needs ScaLAPACK too, so whoever has the one has the other.
find_library(scalapack_LIBRARY NAMES scalapack scalapack-openmpi HINTS ${PETSC_LIBRARY_DIRS} REQUIRED)
target_link_libraries(external::mumps INTERFACE ${scalapack_LIBRARY})
