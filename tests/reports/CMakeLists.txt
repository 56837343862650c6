# The text report, and the findings on the cost of a step in real solves.

foreach(name text dearest records functions)
  add_executable(reports_${name} test_${name}.c synthetic.c)
  target_link_libraries(reports_${name} PRIVATE suntimer_profile)
  add_test(NAME reports-${name} COMMAND reports_${name})
  set_tests_properties(reports-${name} PROPERTIES LABELS unit)
endforeach()

include(../support/failing.cmake)
suntimer_add_failing_test(reports-members test_members.c suntimer_profile)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_executable(reports_stack test_stack.c synthetic.c)
  target_link_libraries(reports_stack PRIVATE suntimer_profile)
  add_test(NAME reports-stack COMMAND reports_stack)
  set_tests_properties(reports-stack PROPERTIES LABELS nosan)
endif()

if(NOT SUNTIMER_COMMAND)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")
suntimer_add_python_test(reports-reader test_members.py)

if(NOT SUNDIALS_FOUND)
  return()
endif()
include(CheckSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES SUNDIALS::cvode)
check_symbol_exists(SUNDIALS_SINGLE_PRECISION sundials/sundials_config.h REPORTS_SINGLE_PRECISION)
if(NOT REPORTS_SINGLE_PRECISION)
  add_executable(patient patient.c)
  target_link_libraries(patient PRIVATE SUNDIALS::cvode SUNDIALS::arkode m)
  suntimer_add_python_test(reports-runs test_runs.py LABELS nosan
                           ENVIRONMENT "PATIENT=$<TARGET_FILE:patient>")
endif()
