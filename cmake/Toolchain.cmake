# Warnings, the compiler cache and a fast linker.
include(CheckLinkerFlag)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
# The libraries go into the Python module too. Without the second flag that would stop all inlining.
add_compile_options(-fPIC -fno-semantic-interposition)
if(STICKSLIP_WERROR)
  add_compile_options(-Werror)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# The default linker needs half a minute for deal.II; gold needs two seconds.
check_linker_flag(CXX -fuse-ld=gold HAVE_GOLD)
if(HAVE_GOLD)
  add_link_options(-fuse-ld=gold)
endif()
check_linker_flag(CXX LINKER:--as-needed HAVE_AS_NEEDED)
if(HAVE_AS_NEEDED)
  add_link_options(LINKER:--as-needed)
endif()
