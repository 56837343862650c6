# The examples. Their tolerances need double precision.
if(NOT SUNTIMER_COMMAND OR NOT TARGET SUNDIALS::cvode)
  return()
endif()
file(STRINGS "${SUNDIALS_DIR}/../../../include/sundials/sundials_config.h" double
     REGEX "^#define SUNDIALS_DOUBLE_PRECISION")
if(NOT double)
  return()
endif()

add_executable(example_problems_test problems_test.c)
target_link_libraries(example_problems_test PRIVATE example_driver cmocka)
target_compile_options(example_problems_test PRIVATE -Wno-unused-parameter)
add_test(NAME examples-problems COMMAND example_problems_test)
set_tests_properties(examples-problems PROPERTIES LABELS solver)

include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")
suntimer_add_python_test(examples test_examples.py LABELS solver
                         ENVIRONMENT "TEST_KLU=$<TARGET_EXISTS:SUNDIALS::sunlinsolklu>")
