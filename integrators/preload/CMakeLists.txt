# libsuntimer_preload.so: the timer module, and probes for a SUNDIALS that has none. It needs no
# SUNDIALS to build, and links only the C library, so that it brings nothing into a process that
# could take the place of the program's own copy.

include(CheckSymbolExists)
check_symbol_exists(__GLIBC__ "stdlib.h" SUNTIMER_HAS_GLIBC)
if(NOT SUNTIMER_HAS_GLIBC OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|aarch64)$")
  return()
endif()

suntimer_add_module(suntimer_preload SHARED ON)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB choice CONFIGURE_DEPENDS ../choice/*.c ../choice/name/*.c ../choice/packages/*.c
     ../choice/krylov/*.c ../choice/mass/*.c ../choice/memory/*.c ../choice/newton/*.c
     ../choice/ranks/*.c ../sparse/*.c ../sparse/kernels/*.c ../sundials/call/*.c)
file(GLOB packages RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/../choice/packages" ../choice/packages/*.c)
string(REGEX REPLACE "([a-z_]+)\\.c;?" "PROBLEM(\\1)" problems "${packages}")
set_source_files_properties(../choice/problem.c PROPERTIES
                            COMPILE_DEFINITIONS "CHOICE_PROBLEMS=${problems}")
target_sources(suntimer_preload PRIVATE ${sources} ${choice})
target_link_libraries(suntimer_preload PRIVATE ${CMAKE_DL_LIBS})
set_source_files_properties(${sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
set_target_properties(suntimer_preload PROPERTIES C_VISIBILITY_PRESET hidden INSTALL_RPATH ""
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
# It enters programs that have no sanitizer's runtime. It is loaded at the start, so its
# thread-local data can be reached without a call.
target_compile_options(suntimer_preload PRIVATE -fno-sanitize=all -ftls-model=initial-exec
                       -ftrapping-math)
target_link_options(suntimer_preload PRIVATE -fno-sanitize=all LINKER:--as-needed LINKER:-z,defs)
install(TARGETS suntimer_preload LIBRARY DESTINATION lib)
