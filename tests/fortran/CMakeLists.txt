# The Fortran module, built and installed by SUNDIALS' own build from the variant's source.
if(NOT SUNDIALS_FOUND OR CMAKE_CROSSCOMPILING)
  return()
endif()
include(../solvers/programs.cmake)

solvers_matching_variant(instrumented variant)
if(variant AND EXISTS "${SUNDIALS_ROOT}/../source/CMakeLists.txt")
  solvers_python_test(fortran-module test_fortran.py LABELS solver full nosan
                      ENVIRONMENT "FORTRAN_SUNDIALS_SOURCE=${SUNDIALS_ROOT}/../source")
endif()
