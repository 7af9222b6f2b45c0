# Debian's Python modules belong to its own interpreter, which need not be the first on the PATH.
find_program(TEST_PYTHON python3 HINTS /usr/bin)
foreach(name areas generated_files install_script installation)
  add_test(NAME ${name} COMMAND ${TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
    "${mpi_environment};STICKSLIP_BUILD_DIR=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}")
endforeach()

if(STICKSLIP_PYTHON)
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/tests/python/test_package.py)
  set_tests_properties(python PROPERTIES TIMEOUT 900 PROCESSORS 2 ENVIRONMENT
    "${mpi_environment};STICKSLIP_BUILD_DIR=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endif()
