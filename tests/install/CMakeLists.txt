# Getting SUNDIALS and the packages, and what `make install` and `make package` ship.
if(NOT SUNTIMER_COMMAND)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")

foreach(suite sources variant packages)
  suntimer_add_python_test(install-${suite} test_${suite}.py LABELS nosan)
endforeach()

suntimer_variant(pristine prefix)
foreach(suite shipping preloaded)
  suntimer_add_python_test(install-${suite} test_${suite}.py LABELS full nosan
                           ENVIRONMENT "TEST_PRISTINE=${prefix}")
  set_tests_properties(install-${suite} PROPERTIES FIXTURES_REQUIRED variant-pristine TIMEOUT 1500
                                                   PROCESSORS 2)
endforeach()
