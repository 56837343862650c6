# Programs that end, fork, jump and load plugins in awkward ways, with each kind of probe. The tests
# build them when they run, against SUNDIALS 7.1.1.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")

add_executable(faults_module module.c)
target_link_libraries(faults_module PRIVATE suntimer_timer ${CMAKE_DL_LIBS})
file(CONFIGURE OUTPUT empty.c CONTENT "extern int nothing;\n")
add_library(faults_plugin MODULE "${CMAKE_CURRENT_BINARY_DIR}/empty.c")
target_link_libraries(faults_plugin PRIVATE -Wl,--whole-archive suntimer_timer -Wl,--no-whole-archive)
string(REGEX MATCH "-fsanitize" sanitized "${CMAKE_C_FLAGS}")
set(environment "TEST_PROGRAM=$<TARGET_FILE:faults_module>"
                "TEST_PLUGIN=$<TARGET_FILE:faults_plugin>" "TEST_SANITIZED=${sanitized}")
add_test(NAME faults-module COMMAND "${Python3_EXECUTABLE}" -B -m unittest test_module
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(faults-module PROPERTIES LABELS unit ENVIRONMENT "${environment}")

if(NOT SUNTIMER_COMMAND)
  return()
endif()
suntimer_add_python_test(faults-tracer test_tracer.py LABELS nosan)

if(NOT TARGET suntimer_preload OR NOT SUNDIALS_VERSION VERSION_EQUAL 7.1.1)
  return()
endif()

function(add_fault_tests kind variant)
  suntimer_variant(${variant} prefix)
  foreach(name processes harm)
    suntimer_add_python_test(
      faults-${name}-${kind} test_${name}.py LABELS nosan ${ARGN}
      ENVIRONMENT TEST_KIND=${kind} "TEST_SUNDIALS=${prefix}"
                  "TEST_PRELOAD=$<TARGET_FILE:suntimer_preload>")
    set_tests_properties(faults-${name}-${kind} PROPERTIES FIXTURES_REQUIRED variant-${variant})
  endforeach()
endfunction()

add_fault_tests(patched instrumented)
add_fault_tests(preloaded pristine)
add_fault_tests(static release full)

# Never built: it gives clang-tidy the compiler's arguments.
file(GLOB programs CONFIGURE_DEPENDS programs/*.c)
add_library(fault_programs OBJECT EXCLUDE_FROM_ALL ${programs})
target_link_libraries(fault_programs PRIVATE SUNDIALS::cvode)
target_compile_options(fault_programs PRIVATE -Wno-unused-parameter)
set_target_properties(fault_programs PROPERTIES C_STANDARD 11)
