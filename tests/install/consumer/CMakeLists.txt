# An outside project: it finds suntimer, or fetches it if REPOSITORY is given.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(suntimer GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(suntimer)
else()
  if(ORDINARY)
    find_package(SUNDIALS REQUIRED PATHS "${ORDINARY}" NO_DEFAULT_PATH)
  endif()
  find_package(suntimer 1.0 REQUIRED)
endif()

foreach(kind shared static)
  if(TARGET SUNDIALS::cvode_${kind})
    add_executable(solve_${kind} ../../platforms/solve/solve.c)
    target_link_libraries(solve_${kind} PRIVATE SUNDIALS::cvode_${kind} m)
  endif()
endforeach()

add_executable(first ../../../examples/first/first.c)
target_link_libraries(first PRIVATE suntimer::choice SUNDIALS::cvode m)

add_executable(traced ../../platforms/solve/solve.c)
target_link_libraries(traced PRIVATE SUNDIALS::cvode m)
suntimer_statements(traced TRACE)
