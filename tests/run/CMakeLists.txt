# `suntimer run`, and the launching that it shares with other verbs. The tests link their programs
# against other builds of SUNDIALS when they run.
if(NOT TARGET suntimer_preload OR NOT SUNDIALS_FOUND)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")

# A Python test that finds each variant's prefix in TEST_<VARIANT>.
function(add_run_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "LABELS;VARIANTS")
  set(environment "TEST_DEBIAN=${CMAKE_CURRENT_BINARY_DIR}/debian")
  foreach(variant IN LISTS test_VARIANTS)
    suntimer_variant(${variant} prefix)
    string(REPLACE "." "" variable "${variant}")
    string(MAKE_C_IDENTIFIER "TEST_${variable}" variable)
    string(TOUPPER "${variable}" variable)
    list(APPEND environment "${variable}=${prefix}")
  endforeach()
  suntimer_add_python_test(run-${name} test_${name}.py LABELS ${test_LABELS}
                           ENVIRONMENT ${environment})
  list(TRANSFORM test_VARIANTS PREPEND variant-)
  set_tests_properties(run-${name} PROPERTIES FIXTURES_REQUIRED "${test_VARIANTS}")
endfunction()

foreach(name probes harmless unrecorded options processes results live)
  add_run_test(${name} VARIANTS instrumented pristine)
endforeach()
add_run_test(symbolic LABELS full nosan VARIANTS instrumented pristine pristine-6.4.1)
add_run_test(builds LABELS full nosan
             VARIANTS instrumented pristine single mpi instrumented-6.4.1)

# Never built: it gives clang-tidy the compiler's arguments.
add_library(run_programs OBJECT EXCLUDE_FROM_ALL forbid_reading.c hang.c host.c model.c)
target_link_libraries(run_programs PRIVATE SUNDIALS::cvode)
