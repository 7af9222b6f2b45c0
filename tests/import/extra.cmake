target_sources(test_import PRIVATE mesh/savers.cpp)
target_link_libraries(test_import PRIVATE stickslip_solve external::gmsh VTK::IOXML VTK::IOExodus)

# scripts/fuzz builds this with the sanitizers. Here it is only kept compiling.
add_library(fuzz_readers OBJECT import/fuzz/readers.cpp)
target_include_directories(fuzz_readers PRIVATE ${PROJECT_SOURCE_DIR}/src/import/deck)
target_link_libraries(fuzz_readers PRIVATE stickslip_import)

# A few of the decks that scripts/random_decks.py holds against CalculiX. Debian 13 has no ccx.
find_program(TEST_PYTHON python3 HINTS /usr/bin)
if(NOT STICKSLIP_PYTHON)
  return()
endif()
add_test(NAME random_decks COMMAND ${TEST_PYTHON} -B ${PROJECT_SOURCE_DIR}/scripts/random_decks.py
         --count 8 --program ${PROJECT_BINARY_DIR}/bin/stickslip)
set_tests_properties(random_decks PROPERTIES
  ENVIRONMENT "${mpi_environment};STICKSLIP_BUILD_DIR=${PROJECT_BINARY_DIR}" SKIP_RETURN_CODE 77 TIMEOUT 900)
