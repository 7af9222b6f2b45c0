# `cpack` in the build folder makes the .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The stickslip developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "parallel finite-element solver for frictional contact")
set(CPACK_PACKAGE_DESCRIPTION "stickslip enforces Coulomb friction exactly, on meshes that need not match.
This package has the program, its manual and examples, and the C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openmpi-bin, libopenblas0")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "paraview, python3-paraview")
include(CPack)
