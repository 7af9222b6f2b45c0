# `cpack` in the build folder makes the .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The stickslip developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "parallel finite-element solver for frictional contact")
set(CPACK_PACKAGE_DESCRIPTION "stickslip enforces Coulomb friction exactly, on meshes that need not match.
This package has the program, its manual and examples, the Python package and the C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openmpi-bin, libopenblas0")
if(STICKSLIP_PYTHON)
  math(EXPR next_python "${python_minor} + 1")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS
         ", python3 (>= 3.${python_minor}), python3 (<< 3.${next_python}), python3-numpy")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "paraview, python3-paraview")
include(CPack)
