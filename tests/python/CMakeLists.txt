# The Python module. ci/conda runs the tests of pip's wheel, which need conda-forge's packages.
if(NOT SUNTIMER_COMMAND OR NOT TARGET SUNDIALS::core_shared)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")

suntimer_add_python_test(python-module test_module.py LABELS nosan
                         ENVIRONMENT "TEST_RECORDER=$<TARGET_FILE:SUNDIALS::core_shared>")

if(NOT TARGET suntimer_preload OR NOT TARGET SUNDIALS::sunlinsolklu)
  return()
endif()
suntimer_variant(pristine pristine)
suntimer_add_python_test(python-running test_running.py LABELS nosan
  ENVIRONMENT "TEST_SUNDIALS=${pristine}" "TEST_INSTRUMENTED=${SUNDIALS_ROOT}"
              "TEST_PRELOAD=$<TARGET_FILE:suntimer_preload>"
              "TEST_SOURCE_LINES=$<TARGET_FILE:tune_source_lines>"
              "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support:${PROJECT_SOURCE_DIR}/tests/preload")
set_tests_properties(python-running PROPERTIES FIXTURES_REQUIRED variant-pristine)
