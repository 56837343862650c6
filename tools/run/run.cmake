# What `suntimer run` needs beside the command: its guard, which guard/guard.c explains, and in the
# build folder a stand-in for the prefix, with a link to the libraries of this build's SUNDIALS.
get_target_property(command_sources suntimer_command SOURCES)
list(FILTER command_sources EXCLUDE REGEX "/run/guard/[a-z]+\\.c$")
set_target_properties(suntimer_command PROPERTIES SOURCES "${command_sources}")
target_link_libraries(suntimer_command PUBLIC ${CMAKE_DL_LIBS})

set(run_prefix "${CMAKE_CURRENT_BINARY_DIR}/run-prefix")
set(guard_folder "${run_prefix}/libexec/suntimer")
file(MAKE_DIRECTORY "${guard_folder}")
file(GLOB old_links "${guard_folder}/libsundials_*" "${guard_folder}/libsuntimer_guarded.so")
file(REMOVE "${run_prefix}/lib" ${old_links})

include(CheckSymbolExists)
check_symbol_exists(__GLIBC__ "stdlib.h" SUNTIMER_HAS_GLIBC)
if(NOT SUNTIMER_HAS_GLIBC)
  return()
endif()

# `guarded` only lends its name to a link, by which `front` asks for the real library.
add_library(suntimer_guarded SHARED "${CMAKE_CURRENT_LIST_DIR}/guard/front.c")
add_library(suntimer_front SHARED "${CMAKE_CURRENT_LIST_DIR}/guard/front.c")
add_library(suntimer_guard SHARED "${CMAKE_CURRENT_LIST_DIR}/guard/guard.c")
target_compile_definitions(suntimer_guard PRIVATE _GNU_SOURCE)
# The loader starts libraries that do not need each other from the last to the first.
target_link_libraries(suntimer_front PRIVATE suntimer_guarded suntimer_guard)
target_link_options(suntimer_front PRIVATE LINKER:--no-as-needed)
set_target_properties(suntimer_front suntimer_guard PROPERTIES INSTALL_RPATH ""
                      BUILD_WITH_INSTALL_RPATH ON LIBRARY_OUTPUT_DIRECTORY "${guard_folder}")
foreach(library suntimer_guarded suntimer_front suntimer_guard)
  # They enter programs that have no sanitizer's runtime.
  target_compile_options(${library} PRIVATE -fno-sanitize=all)
  target_link_options(${library} PRIVATE -fno-sanitize=all)
endforeach()
add_dependencies(suntimer suntimer_front)

if(SUNDIALS_FOUND)
  # SUNDIALS_DIR is <libraries>/cmake/sundials.
  file(REAL_PATH "${SUNDIALS_DIR}/../.." libraries)
  file(CREATE_LINK "${libraries}" "${run_prefix}/lib" SYMBOLIC)
  # The timer module is in the first on release 7, and in the second on release 6.
  file(GLOB names RELATIVE "${libraries}" "${libraries}/libsundials_core.so*"
       "${libraries}/libsundials_timer.so*")
  foreach(name IN LISTS names)
    file(CREATE_LINK libsuntimer_front.so "${guard_folder}/${name}" SYMBOLIC)
    file(CREATE_LINK "../../lib/${name}" "${guard_folder}/libsuntimer_guarded.so" SYMBOLIC)
  endforeach()
  install(DIRECTORY "${guard_folder}" DESTINATION libexec USE_SOURCE_PERMISSIONS)
endif()
