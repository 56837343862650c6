# The timer module alone, with no SUNDIALS.

suntimer_add_module(timer_fake STATIC ON)
target_compile_definitions(timer_fake PUBLIC SUNTIMER_TEST_CLOCK)
add_library(timer_real ALIAS suntimer_timer)
add_library(timer_stubs ALIAS suntimer_stubs)

foreach(clock fake real)
  add_library(timer_fixture_${clock} STATIC fixture.c)
  target_link_libraries(timer_fixture_${clock} PUBLIC timer_${clock})
endforeach()

function(timer_test name source library)
  add_executable(timer_${name} ${source})
  target_link_libraries(timer_${name} PRIVATE ${library})
  add_test(NAME timer-${name} COMMAND timer_${name} ${ARGN})
  set_tests_properties(timer-${name} PROPERTIES LABELS unit)
endfunction()

foreach(name model limits entries repeats jumps timeline sampling stops)
  timer_test(${name} test_${name}.c timer_fixture_fake)
endforeach()
add_test(NAME timer-repeats-sampled COMMAND timer_repeats)
set_tests_properties(timer-sampling timer-repeats-sampled PROPERTIES LABELS unit
                     ENVIRONMENT SUNTIMER_SAMPLE=32)
foreach(module fake stubs)
  timer_test(classic_c_${module} test_classic.c timer_${module})
  timer_test(classic_cpp_${module} test_classic.cpp timer_${module})
endforeach()
timer_test(environment test_environment.c timer_real)

timer_test(clock test_clock.c timer_fixture_real auto)
foreach(clock monotonic cpu)
  add_test(NAME timer-clock-${clock} COMMAND timer_clock ${clock})
  set_tests_properties(timer-clock-${clock} PROPERTIES LABELS unit ENVIRONMENT SUNTIMER_CLOCK=${clock})
endforeach()

find_package(Threads REQUIRED)
timer_test(threads test_threads.c "timer_fixture_real;Threads::Threads")
set_tests_properties(timer-threads PROPERTIES LABELS "unit;threads")
if(CMAKE_CROSSCOMPILING) # qemu keeps the memory of every thread that has ended.
  target_compile_definitions(timer_threads PRIVATE SHORT_LIVED=500)
endif()

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING)
  return()
endif()

timer_test(lifetimes test_lifetimes.c "timer_fixture_fake;Threads::Threads")

timer_test(coroutines test_coroutines.c timer_fixture_fake)

include(../support/failing.cmake)
suntimer_add_failing_test(timer-faults test_faults.c timer_fixture_fake)

add_executable(timer_program program.c)
target_link_libraries(timer_program PRIVATE timer_fixture_real)
add_executable(timer_loader loader.c)
target_link_libraries(timer_loader PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# The module as SUNDIALS links it, which stays loaded, and inside a user's plug-in, which does not.
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/empty.c.in" "extern int nothing;\n")
configure_file("${CMAKE_CURRENT_BINARY_DIR}/empty.c.in" empty.c COPYONLY)
foreach(kind shared plugin)
  add_library(timer_${kind} SHARED "${CMAKE_CURRENT_BINARY_DIR}/empty.c")
  target_link_libraries(timer_${kind} PRIVATE -Wl,--whole-archive suntimer_timer -Wl,--no-whole-archive)
endforeach()
get_target_property(options suntimer_timer LINK_OPTIONS)
target_link_options(timer_shared PRIVATE ${options})

find_package(Python3 3.8 REQUIRED COMPONENTS Interpreter)
add_test(NAME timer-process COMMAND "${Python3_EXECUTABLE}" -B -m unittest test_process
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(timer-process PROPERTIES LABELS unit
                     ENVIRONMENT "TEST_PROGRAMS=${CMAKE_CURRENT_BINARY_DIR}")

# A solver library of this build, and one of a build with other layouts.
foreach(build same other)
  add_library(timer_solver_${build} MODULE solver_library.c)
  target_include_directories(timer_solver_${build} PRIVATE
                             "$<TARGET_PROPERTY:suntimer_timer,INTERFACE_INCLUDE_DIRECTORIES>")
endforeach()
target_compile_definitions(timer_solver_other PRIVATE OTHER_BUILD)
add_test(NAME timer-layout COMMAND "${Python3_EXECUTABLE}" -B -m unittest test_layout
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(timer-layout PROPERTIES LABELS nosan
                     ENVIRONMENT "TEST_PROGRAMS=${CMAKE_CURRENT_BINARY_DIR}")
