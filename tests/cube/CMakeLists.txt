# The CUBE writer: byte by byte in C, and through the command against a reader of the tests' own.
include(../support/failing.cmake)
suntimer_add_failing_test(cube-writer writer.c suntimer_profile)

if(SUNTIMER_COMMAND)
  include(../support/python.cmake)
  suntimer_add_python_test(cube-reader test_reader.py)
  suntimer_add_python_test(cube-files test_cube.py)
endif()
