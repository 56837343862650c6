# A project of its own, for an installed SUNDIALS that has its Fortran interface:
#   cmake -S examples/fortran -B build/fortran -DSUNDIALS_ROOT=PREFIX
cmake_minimum_required(VERSION 3.18)
if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  return()
endif()
project(timed_cooling C Fortran)

find_package(SUNDIALS REQUIRED)
add_executable(cooling cooling.F90)
target_compile_definitions(cooling PRIVATE SUNDIALS_MAJOR=${SUNDIALS_VERSION_MAJOR})
target_link_libraries(cooling SUNDIALS::fcvode_mod SUNDIALS::ftimer_mod)
