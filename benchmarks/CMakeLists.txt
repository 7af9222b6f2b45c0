# CHOLMOD is under the GPL, so only this yardstick links it.
find_path(CHOLMOD_INCLUDE_DIR cholmod.h PATH_SUFFIXES suitesparse)
find_library(CHOLMOD_LIBRARY cholmod)
if(CHOLMOD_INCLUDE_DIR AND CHOLMOD_LIBRARY)
  add_executable(cholesky_unit cholesky_unit.cpp)
  target_include_directories(cholesky_unit SYSTEM PRIVATE ${CHOLMOD_INCLUDE_DIR})
  target_link_libraries(cholesky_unit PRIVATE stickslip_solve ${CHOLMOD_LIBRARY})
endif()

add_executable(multigrid_unit multigrid_unit.cpp)
target_link_libraries(multigrid_unit PRIVATE stickslip_solve external::petsc)

add_executable(contact_unit contact_unit.cpp)
target_link_libraries(contact_unit PRIVATE stickslip_solve)

add_executable(hold_unit hold_unit.cpp)
target_link_libraries(hold_unit PRIVATE stickslip_statics)
