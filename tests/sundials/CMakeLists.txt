# The tables of integrators/sundials/ against a release's own headers and libraries. The test builds
# its programs when it runs, so that ci/conda can give it any other release.
if(NOT TARGET suntimer_preload OR NOT SUNDIALS_FOUND OR CMAKE_CROSSCOMPILING)
  return()
endif()
include(../solvers/programs.cmake)

# Never built: it gives clang-tidy the compiler's arguments.
add_library(sundials_programs OBJECT EXCLUDE_FROM_ALL failing_callback.c layouts.c print_tables.c)
target_include_directories(sundials_programs PRIVATE "${PROJECT_SOURCE_DIR}/integrators")
target_link_libraries(sundials_programs PRIVATE SUNDIALS::arkode)
target_compile_options(sundials_programs PRIVATE -Wno-unused-parameter)

solvers_matching_variant(pristine variant)
if(NOT variant)
  return()
endif()
suntimer_variant(${variant} prefix)
suntimer_add_python_test(sundials-tables test_tables.py LABELS solver nosan
  ENVIRONMENT "TEST_SUNDIALS=${prefix}" "TEST_PRELOAD=$<TARGET_FILE:suntimer_preload>"
              "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support:${PROJECT_SOURCE_DIR}/tests/preload")
set_tests_properties(sundials-tables PROPERTIES FIXTURES_REQUIRED variant-${variant})
