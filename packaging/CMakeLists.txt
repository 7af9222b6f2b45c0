# The schemas, the manual page and the completions are made in share/ by every build, so they cannot
# fall behind the program.
add_executable(generate generate.cpp completions.cpp json_schemas.cpp manual_page.cpp)
target_compile_options(generate PRIVATE -O0)
target_include_directories(generate PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(generate PRIVATE stickslip_cli)
set_target_properties(generate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(share ${PROJECT_BINARY_DIR}/share)
add_custom_command(OUTPUT ${share}/stickslip/case.schema.json COMMAND generate ${share}
                   DEPENDS generate VERBATIM)
add_custom_target(generated_files DEPENDS ${share}/stickslip/case.schema.json)
add_dependencies(stickslip generated_files)

include(Install.cmake)
include(Debian.cmake)
