# The text report, the findings and the HTML pages.

foreach(name text dearest findings)
  add_executable(reports_${name} test_${name}.c synthetic.c)
  target_link_libraries(reports_${name} PRIVATE suntimer_profile)
  add_test(NAME reports-${name} COMMAND reports_${name})
  set_tests_properties(reports-${name} PROPERTIES LABELS unit)
endforeach()

if(NOT SUNTIMER_COMMAND)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")
suntimer_add_python_test(reports-pages test_pages.py LABELS full nosan)
