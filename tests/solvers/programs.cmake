# Python tests that run programs built here, also on a pristine build of the same release.
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")
set(SUNDIALS_PRISTINE_ROOT "" CACHE PATH
    "An unpatched build like SUNDIALS_ROOT; needed for releases that have no stored series")

file(STRINGS "${SUNDIALS_ROOT}/include/sundials/sundials_config.h" solvers_usual_types
     REGEX "^#define SUNDIALS_(DOUBLE_PRECISION|INT64_T) ")
list(LENGTH solvers_usual_types solvers_usual_types)

# Sets `variant` to the name of that kind of variant for the release under test, or to nothing if
# there is none or its types differ.
function(solvers_matching_variant kind variant)
  set(${variant} "" PARENT_SCOPE)
  if(solvers_usual_types EQUAL 2 AND SUNDIALS_VERSION VERSION_EQUAL 7.1.1)
    set(${variant} ${kind} PARENT_SCOPE)
  elseif(solvers_usual_types EQUAL 2 AND SUNDIALS_VERSION VERSION_EQUAL 6.4.1)
    set(${variant} ${kind}-6.4.1 PARENT_SCOPE)
  endif()
endfunction()

# solvers_python_test(name script [PRISTINE] LABELS label... [ENVIRONMENT name=value...])
# A test that needs a pristine build is left out where there is none.
function(solvers_python_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 test PRISTINE "" "LABELS;ENVIRONMENT")
  set(pristine "${SUNDIALS_PRISTINE_ROOT}")
  set(fixture "")
  if(test_PRISTINE AND NOT pristine)
    solvers_matching_variant(pristine variant)
    if(NOT variant)
      message(STATUS "Leaving out ${name}, which needs SUNDIALS_PRISTINE_ROOT")
      return()
    endif()
    suntimer_variant(${variant} pristine)
    set(fixture variant-${variant})
  endif()
  suntimer_add_python_test(${name} ${script} LABELS ${test_LABELS}
                           ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR}"
                                       "SOLVERS_PRISTINE=${pristine}"
                                       "SOLVERS_RELEASE=${SUNDIALS_VERSION}" ${test_ENVIRONMENT})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED "${fixture}")
endfunction()
