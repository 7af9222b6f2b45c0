# Refuses libraries that were built without something we need, before anything is compiled.
function(stickslip_require library header_path)
  cmake_parse_arguments(PARSE_ARGV 2 macros "" "" "WITH;WITHOUT")
  file(STRINGS ${header_path} defined REGEX "^#define ")
  list(TRANSFORM defined REPLACE "^#define +([A-Za-z0-9_]+).*" "\\1")
  foreach(macro ${macros_WITH} ${macros_WITHOUT})
    if(macro IN_LIST macros_WITH AND NOT macro IN_LIST defined)
      list(APPEND faults "lacks ${macro}")
    elseif(macro IN_LIST macros_WITHOUT AND macro IN_LIST defined)
      list(APPEND faults "has ${macro}")
    endif()
  endforeach()
  if(faults)
    list(JOIN faults " and " faults)
    message(FATAL_ERROR "stickslip cannot use this ${library}: ${header_path} ${faults}. "
                        "docs/install.md says what it must be built with, and how to choose another.")
  endif()
endfunction()

find_file(petsc_header petscconf.h HINTS ${PETSC_INCLUDE_DIRS} REQUIRED)
stickslip_require(PETSc ${petsc_header}
                  WITH PETSC_USE_REAL_DOUBLE PETSC_HAVE_MUMPS PETSC_HAVE_HYPRE
                  WITHOUT PETSC_USE_COMPLEX PETSC_USE_64BIT_INDICES)
unset(petsc_header CACHE)  # so that it follows the choice of another PETSc

stickslip_require(deal.II ${DEAL_II_PATH}/${DEAL_II_INCLUDE_RELDIR}/deal.II/base/config.h
                  WITH DEAL_II_WITH_MPI WITHOUT DEAL_II_FEATURE_BOOST_BUNDLED_CONFIGURED)
