# One Boost.Test program for each area, from tests/AREA/*.cpp. Cases with the label "parallel" run
# on two and three ranks too.
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC stickslip_algebra Boost::unit_test_framework)
target_compile_definitions(test_support PRIVATE
  STICKSLIP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" STICKSLIP_BINARY_DIR="${PROJECT_BINARY_DIR}")

# As scripts/mpi-env.sh, and with no binding: tests that run side by side would get the same cores.
# They need no TCP, of which Open MPI 5 complains on a machine without a usable network.
set(mpi_environment OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_btl=^tcp
    OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_hwloc_base_binding_policy=none
    PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe PRTE_MCA_hwloc_default_binding_policy=none)

get_property(areas GLOBAL PROPERTY STICKSLIP_AREAS)
foreach(area ${areas})
  file(GLOB sources CONFIGURE_DEPENDS ${area}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(test_${area} ${sources})
  target_compile_options(test_${area} PRIVATE -O0)
  target_link_libraries(test_${area} PRIVATE test_support stickslip_${area})
  add_test(NAME ${area} COMMAND test_${area})
  set_tests_properties(${area} PROPERTIES ENVIRONMENT "${mpi_environment}" TIMEOUT 900)
  include(${CMAKE_CURRENT_SOURCE_DIR}/${area}/extra.cmake OPTIONAL)

  set(labelled "")
  foreach(source ${sources})
    file(STRINGS ${source} lines REGEX "label\\(\"parallel\"\\)")
    list(APPEND labelled ${lines})
  endforeach()
  if(labelled)
    foreach(ranks 2 3)
      add_test(NAME ${area}_on_${ranks}_ranks COMMAND ${MPIEXEC_EXECUTABLE}
               ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:test_${area}> --run_test=@parallel)
      set_tests_properties(${area}_on_${ranks}_ranks PROPERTIES
                           ENVIRONMENT "${mpi_environment}" PROCESSORS ${ranks} TIMEOUT 1500)
    endforeach()
  endif()
endforeach()

add_subdirectory(packaging)
add_subdirectory(robustness)
