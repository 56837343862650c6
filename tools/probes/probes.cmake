# What the loader brings into a run's processes, in libexec/suntimer. The build folder gets a
# stand-in for the prefix, with links to the preload library and to this build's SUNDIALS.
get_target_property(command_sources suntimer_command SOURCES)
list(FILTER command_sources EXCLUDE REGEX "/probes/audit/[a-z]+\\.c$")
set_target_properties(suntimer_command PROPERTIES SOURCES "${command_sources}")
target_link_libraries(suntimer_command PUBLIC ${CMAKE_DL_LIBS})
set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/build.c" PROPERTIES COMPILE_DEFINITIONS
                            "SUNTIMER_HAS_SUNDIALS=$<BOOL:${SUNDIALS_FOUND}>")

set(run_prefix "${CMAKE_CURRENT_BINARY_DIR}/run-prefix")
set(loader "${run_prefix}/libexec/suntimer")
file(REMOVE "${run_prefix}/lib")
if(NOT TARGET suntimer_preload)
  return()
endif()
file(MAKE_DIRECTORY "${loader}/native")
if(SUNDIALS_FOUND)
  # SUNDIALS_DIR is <libraries>/cmake/sundials.
  file(REAL_PATH "${SUNDIALS_DIR}/../.." libraries)
  file(CREATE_LINK "${libraries}" "${run_prefix}/lib" SYMBOLIC)
endif()

# Both enter programs that have no sanitizer's runtime, and link no C library.
set(bare -ffreestanding -fno-stack-protector -fno-sanitize=all -U_FORTIFY_SOURCE)
set(audit "${CMAKE_CURRENT_LIST_DIR}/audit")
add_library(suntimer_audit MODULE "${audit}/audit.c" "${audit}/restart.c" "${audit}/system.c")
target_compile_definitions(suntimer_audit PRIVATE _GNU_SOURCE)
target_compile_options(suntimer_audit PRIVATE ${bare})
target_link_options(suntimer_audit PRIVATE -nostdlib -fno-sanitize=all LINKER:-z,defs)
set_target_properties(suntimer_audit PROPERTIES C_VISIBILITY_PRESET hidden INSTALL_RPATH ""
                      LIBRARY_OUTPUT_DIRECTORY "${loader}/native")
add_dependencies(suntimer suntimer_audit suntimer_preload)
# Valgrind 3.19 gives up on any program that has loaded Clang's DWARF 5.
foreach(library suntimer_audit suntimer_preload)
  target_compile_options(${library} PRIVATE $<$<C_COMPILER_ID:Clang>:-fdebug-default-version=4>)
endforeach()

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
add_library(suntimer_idle MODULE "${audit}/idle.c")
target_compile_options(suntimer_idle PRIVATE -m32 ${bare})
target_link_options(suntimer_idle PRIVATE -m32 -nostdlib -fno-sanitize=all)
set_target_properties(suntimer_idle PROPERTIES INSTALL_RPATH ""
                      LIBRARY_OUTPUT_DIRECTORY "${loader}/i686")
add_dependencies(suntimer suntimer_idle)
file(MAKE_DIRECTORY "${loader}/i686")
foreach(name libsuntimer_audit.so ${preload})
  file(CREATE_LINK libsuntimer_idle.so "${loader}/i686/${name}" SYMBOLIC)
endforeach()
foreach(platform x86_64 haswell xeon_phi)
  file(CREATE_LINK native "${loader}/${platform}" SYMBOLIC)
endforeach()
file(CREATE_LINK i686 "${loader}/i586" SYMBOLIC)
