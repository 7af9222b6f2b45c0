include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The program finds a cluster's libraries without their modules being loaded.
set_target_properties(stickslip PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS stickslip)
install(DIRECTORY ${share}/ TYPE DATA)
install(FILES ${share}/zsh/site-functions/_stickslip  # Debian's zsh looks here instead, under /usr
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

# Not in share/doc, which container images leave out. The pages link to the examples.
set(data ${CMAKE_INSTALL_DATADIR}/stickslip)
foreach(folder docs examples meshes)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/${folder} DESTINATION ${data} PATTERN *.out EXCLUDE)
endforeach()
install(FILES ../README.md ../CHANGELOG.md ../LICENSE ../CITATION.cff DESTINATION ${data})
file(READ ../LICENSE licence)
configure_file(copyright.in copyright @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright TYPE DOC)
install(FILES ../scripts/mpi-env.sh ../scripts/requeue.slurm DESTINATION ${data}/scripts)

get_property(libraries GLOBAL PROPERTY STICKSLIP_AREAS)
list(REMOVE_ITEM libraries cli)
list(TRANSFORM libraries PREPEND stickslip_)
set_target_properties(stickslip_library PROPERTIES EXPORT_NAME stickslip)
target_compile_features(stickslip_library INTERFACE cxx_std_17)
install(TARGETS stickslip_library ${libraries} EXPORT stickslip
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/stickslip
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
configure_file(Headers.cmake.in Headers.cmake @ONLY)
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/Headers.cmake)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/stickslip)
install(EXPORT stickslip NAMESPACE stickslip:: FILE stickslipTargets.cmake DESTINATION ${package})
configure_file(stickslipConfig.cmake.in stickslipConfig.cmake @ONLY)
write_basic_package_version_file(stickslipConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/stickslipConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/stickslipConfigVersion.cmake
              ${PROJECT_SOURCE_DIR}/cmake/DebianVtk.cmake
              ${PROJECT_SOURCE_DIR}/cmake/Dependencies.cmake DESTINATION ${package})
