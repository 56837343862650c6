# What `suntimer run` needs beside the command: its guard, and in the build folder a stand-in for
# the prefix, with links to the SUNDIALS that this project was configured with.
set(run_prefix "${CMAKE_CURRENT_BINARY_DIR}/run-prefix")
file(MAKE_DIRECTORY "${run_prefix}")
file(REMOVE "${run_prefix}/lib")
if(SUNDIALS_FOUND)
  # SUNDIALS_DIR is <libraries>/cmake/sundials.
  file(REAL_PATH "${SUNDIALS_DIR}/../.." libraries)
  file(CREATE_LINK "${libraries}" "${run_prefix}/lib" SYMBOLIC)
endif()

get_target_property(command_sources suntimer_command SOURCES)
list(REMOVE_ITEM command_sources "${CMAKE_CURRENT_LIST_DIR}/guard/guard.c")
set_target_properties(suntimer_command PROPERTIES SOURCES "${command_sources}")
target_link_libraries(suntimer_command PUBLIC ${CMAKE_DL_LIBS})

include(CheckSymbolExists)
check_symbol_exists(__GLIBC__ "stdlib.h" SUNTIMER_HAS_GLIBC)
if(SUNTIMER_HAS_GLIBC)
  add_library(suntimer_guard MODULE "${CMAKE_CURRENT_LIST_DIR}/guard/guard.c")
  set_target_properties(suntimer_guard PROPERTIES PREFIX "" OUTPUT_NAME guard INSTALL_RPATH ""
                        LIBRARY_OUTPUT_DIRECTORY "${run_prefix}/libexec/suntimer")
  target_compile_definitions(suntimer_guard PRIVATE _GNU_SOURCE)
  # It runs inside the loader of any program, where no sanitizer's runtime can.
  target_compile_options(suntimer_guard PRIVATE -fno-sanitize=all)
  target_link_options(suntimer_guard PRIVATE -fno-sanitize=all)
  add_dependencies(suntimer suntimer_guard)
  install(TARGETS suntimer_guard LIBRARY DESTINATION libexec/suntimer)
endif()
