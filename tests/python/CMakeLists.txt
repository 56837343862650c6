# The Python module.
if(NOT SUNTIMER_COMMAND)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")

if(TARGET SUNDIALS::core_shared)
  set(recorder "TEST_RECORDER=$<TARGET_FILE:SUNDIALS::core_shared>")
  suntimer_add_python_test(python-module test_module.py LABELS nosan ENVIRONMENT "${recorder}")
endif()
suntimer_add_python_test(python-pip test_pip.py LABELS full nosan)
