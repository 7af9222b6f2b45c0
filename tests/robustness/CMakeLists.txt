# Seeded models, the checks on their solutions, and the program behind scripts/robustness.
add_library(robustness_models STATIC
            assemblies.cpp audit.cpp draft.cpp moving.cpp sample.cpp solids.cpp stacks.cpp trace.cpp)
target_include_directories(robustness_models PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(robustness_models PUBLIC stickslip_solve)

add_executable(robustness main.cpp ../support/files.cpp)
target_compile_definitions(robustness PRIVATE
  STICKSLIP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" STICKSLIP_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(robustness PRIVATE robustness_models CLI11::CLI11)

if(TARGET test_solve)
  target_link_libraries(test_solve PRIVATE robustness_models)
endif()
