target_link_libraries(test_mesh PRIVATE stickslip_solve external::gmsh VTK::IOXML VTK::IOExodus)

# scripts/fuzz builds this with the sanitizers. Here it is only kept compiling.
add_library(fuzz_readers OBJECT mesh/fuzz/readers.cpp)
target_include_directories(fuzz_readers PRIVATE ${PROJECT_SOURCE_DIR}/src/mesh)
target_link_libraries(fuzz_readers PRIVATE stickslip_mesh)
