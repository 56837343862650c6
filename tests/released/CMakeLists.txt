# Run files as releases wrote them, each named for its commit. Never change one or make it anew.
if(SUNTIMER_COMMAND)
  include(../support/python.cmake)
  suntimer_add_python_test(released-files test_files.py)
endif()
