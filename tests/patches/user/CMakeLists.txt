# A user's project, which finds an installed SUNDIALS and calls a timer function.
cmake_minimum_required(VERSION 3.18)
project(user C)

find_package(SUNDIALS REQUIRED)
if(NOT SUNDIALS_USE_INSTRUMENTATION)
  message(FATAL_ERROR "The package does not say that instrumentation is on")
endif()

foreach(kind IN ITEMS shared static)
  add_executable(${kind} two_solvers.c)
  target_compile_definitions(${kind} PRIVATE PRINT_TIMINGS)
  target_link_libraries(${kind} SUNDIALS::cvode_${kind} SUNDIALS::kinsol_${kind})
endforeach()
