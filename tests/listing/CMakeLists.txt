# Listings and statement traces. The tests compile small programs with GCC, and with Clang in full.
if(NOT TARGET suntimer::trace)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")

foreach(suite counts trace cmake)
  set(labels "")
  if(suite STREQUAL "cmake")
    set(labels nosan)
  endif()
  suntimer_add_python_test(listing-${suite}-gcc test_${suite}.py LABELS ${labels}
                           ENVIRONMENT TEST_CC=gcc "TEST_CMAKE=${CMAKE_COMMAND}")
  suntimer_add_python_test(listing-${suite}-clang test_${suite}.py LABELS full ${labels}
                           ENVIRONMENT TEST_CC=clang "TEST_CMAKE=${CMAKE_COMMAND}")
endforeach()
suntimer_add_python_test(listing-fortran test_fortran.py LABELS full)

add_executable(traced_threads programs/threads.c)
suntimer_statements(traced_threads TRACE)
# SUNTimer_EnableTrace is then the timer module's, with the option on and off.
foreach(module timer stubs)
  add_executable(traced_${module} programs/switch.c programs/steps.c)
  target_link_libraries(traced_${module} PRIVATE suntimer_${module})
  suntimer_statements(traced_${module} TRACE)
endforeach()
suntimer_add_python_test(
  listing-built test_built.py LABELS threads
  ENVIRONMENT "TEST_THREADS=$<TARGET_FILE:traced_threads>"
              "TEST_SWITCHED=$<TARGET_FILE:traced_timer>|$<TARGET_FILE:traced_stubs>")

if(TARGET hot_loop)
  suntimer_add_python_test(listing-example test_example.py LABELS solver
                           ENVIRONMENT "TEST_EXAMPLE=$<TARGET_FILE_DIR:hot_loop>")
endif()
