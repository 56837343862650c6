# Getting SUNDIALS and the packages, and what `make install` and `make package` ship.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

foreach(suite sources variant packages shipping)
  add_test(NAME install-${suite} COMMAND python3 -B -m unittest test_${suite}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(install-${suite} PROPERTIES LABELS nosan)
endforeach()
set_tests_properties(install-shipping PROPERTIES LABELS "full;nosan" TIMEOUT 1500 PROCESSORS 2)
