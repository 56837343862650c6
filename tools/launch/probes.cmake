# What the loader brings into a run's processes, in libexec/suntimer. The build folder gets a
# stand-in for the prefix, with a link to the preload library.
if(NOT TARGET suntimer_preload)
  return()
endif()
set(run_prefix "${CMAKE_CURRENT_BINARY_DIR}/run-prefix")
set(loader "${run_prefix}/libexec/suntimer")
file(MAKE_DIRECTORY "${loader}/native")
add_dependencies(suntimer suntimer_preload)
# Valgrind 3.19 gives up on any program that has loaded Clang's DWARF 5.
target_compile_options(suntimer_preload PRIVATE $<$<C_COMPILER_ID:Clang>:-fdebug-default-version=4>)

set(preload libsuntimer_preload.so)
file(CREATE_LINK "${PROJECT_BINARY_DIR}/lib/${preload}" "${loader}/native/${preload}" SYMBOLIC)
install(DIRECTORY "${loader}" DESTINATION libexec USE_SOURCE_PERMISSIONS
        REGEX "native/${preload}$" EXCLUDE)
file(CREATE_LINK "../../../lib/${preload}" "${run_prefix}/${preload}" SYMBOLIC)
install(FILES "${run_prefix}/${preload}" DESTINATION libexec/suntimer/native)

# A folder for each value that the loader's $PLATFORM can have on x86.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  return()
endif()
# A 32-bit program gets an empty library, or its loader would print an error.
file(CONFIGURE OUTPUT idle.c CONTENT "extern int nothing;\n")
add_library(suntimer_idle MODULE "${CMAKE_CURRENT_BINARY_DIR}/idle.c")
target_compile_options(suntimer_idle PRIVATE -m32 -ffreestanding -fno-sanitize=all)
target_link_options(suntimer_idle PRIVATE -m32 -nostdlib -fno-sanitize=all)
set_target_properties(suntimer_idle PROPERTIES INSTALL_RPATH ""
                      LIBRARY_OUTPUT_DIRECTORY "${loader}/i686")
add_dependencies(suntimer suntimer_idle)
file(MAKE_DIRECTORY "${loader}/i686")
file(CREATE_LINK libsuntimer_idle.so "${loader}/i686/${preload}" SYMBOLIC)
foreach(platform x86_64 haswell xeon_phi)
  file(CREATE_LINK native "${loader}/${platform}" SYMBOLIC)
endforeach()
file(CREATE_LINK i686 "${loader}/i586" SYMBOLIC)
