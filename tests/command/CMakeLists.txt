# The command's frame, its reader, and the verbs report, compare and sweep.
if(NOT SUNTIMER_COMMAND)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")
find_package(PkgConfig REQUIRED)
pkg_check_modules(command_needs REQUIRED IMPORTED_TARGET cmocka)

add_executable(command_error_rates error_rates.c)
target_link_libraries(command_error_rates PRIVATE suntimer_command PkgConfig::command_needs)
add_test(NAME command-error-rates COMMAND command_error_rates)

foreach(suite links frame reader report compare recommendation formats intervals manual)
  suntimer_add_python_test(command-${suite} test_${suite}.py)
endforeach()
suntimer_add_python_test(command-merge-limits test_merge_limits.py LABELS full)

add_executable(command_actor actor.c)
target_link_libraries(command_actor PRIVATE suntimer_timer)
set(actor "TEST_ACTOR=$<TARGET_FILE:command_actor>")
suntimer_add_python_test(command-sweep test_sweep.py ENVIRONMENT "${actor}")
suntimer_add_python_test(command-sweep-processes test_sweep_processes.py ENVIRONMENT "${actor}")
suntimer_add_python_test(command-sweep-mpirun test_sweep_mpirun.py LABELS full nosan
                         ENVIRONMENT "${actor}")

if(TARGET SUNDIALS::cvode)
  add_executable(command_heat heat.c)
  target_link_libraries(command_heat PRIVATE suntimer::choice SUNDIALS::cvode m)
  suntimer_add_python_test(command-sweep-solvers test_sweep_solvers.py LABELS solver
                           ENVIRONMENT "TEST_HEAT=$<TARGET_FILE:command_heat>")
endif()
