# The HTML pages, in Chromium.
if(NOT SUNTIMER_COMMAND)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")

foreach(suite figures pages paper reach)
  suntimer_add_python_test(pages-${suite} test_${suite}.py LABELS full nosan
                           ENVIRONMENT "TEST_CC=${CMAKE_C_COMPILER}")
endforeach()
