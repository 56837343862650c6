# The commands in docs/. ci/readme runs those of the README, and ci/conda those that need Cantera.
if(NOT SUNTIMER_COMMAND)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")

suntimer_add_python_test(manual-follower test_follower.py LABELS nosan)
if(TARGET ailment_chatter AND TARGET SUNDIALS::sunlinsolklu)
  suntimer_add_python_test(manual-commands test_commands.py LABELS nosan
                           ENVIRONMENT "TEST_SUNDIALS=${SUNDIALS_ROOT}")
endif()
