# The accuracy check, the check of a Jacobian, and the verb tune.
if(NOT TARGET suntimer_command OR NOT TARGET suntimer_preload)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")
find_package(PkgConfig REQUIRED)
pkg_check_modules(tune_needs REQUIRED IMPORTED_TARGET cmocka)

add_executable(tune_differences differences_test.c
               "${PROJECT_SOURCE_DIR}/integrators/preload/alter/jacobian_check/differences.c")
add_executable(tune_schedule schedule_test.c)
add_executable(tune_proposals proposals_test.c)
foreach(name differences proposals schedule)
  target_link_libraries(tune_${name} PRIVATE suntimer_command PkgConfig::tune_needs)
  add_test(NAME tune-${name} COMMAND tune_${name})
endforeach()

if(NOT TARGET SUNDIALS::sunlinsolklu)
  return()
endif()

# Ordinary programs. LD_LIBRARY_PATH gives them a pristine SUNDIALS, for the preloaded probes.
suntimer_variant(pristine pristine)
set(environment "TEST_PRISTINE=${pristine}")
foreach(name waves jacobians long_runs)
  add_executable(tune_${name} ${name}.c integrator.c)
  target_link_libraries(tune_${name} PRIVATE SUNDIALS::cvode SUNDIALS::ida SUNDIALS::arkode
                        SUNDIALS::kinsol SUNDIALS::sunlinsolklu m -pthread)
  string(TOUPPER ${name} variable)
  list(APPEND environment "TEST_${variable}=$<TARGET_FILE:tune_${name}>")
endforeach()

add_executable(tune_misfits "${PROJECT_SOURCE_DIR}/bench/problems/misfits.c")
target_compile_definitions(tune_misfits PRIVATE _GNU_SOURCE)
target_compile_options(tune_misfits PRIVATE -Wno-deprecated-declarations)
target_link_libraries(tune_misfits PRIVATE SUNDIALS::cvode SUNDIALS::arkode m)

foreach(suite accuracy jacobian search tune)
  suntimer_add_python_test(tune-${suite} test_${suite}.py LABELS nosan ENVIRONMENT ${environment})
endforeach()
add_executable(tune_mass ../changes/programs/mass.c)
target_compile_options(tune_mass PRIVATE -Wno-unused-parameter -Wno-deprecated-declarations)
target_link_libraries(tune_mass PRIVATE SUNDIALS::arkode SUNDIALS::cvodes SUNDIALS::idas m)
add_executable(tune_source_lines source_lines.c)
target_link_libraries(tune_source_lines PRIVATE suntimer_command)
suntimer_add_python_test(tune-source-lines test_source_lines.py LABELS solver nosan
                         ENVIRONMENT ${environment} "TEST_CC=${CMAKE_C_COMPILER}"
                                     "TEST_SUNDIALS=${SUNDIALS_ROOT}")
suntimer_add_python_test(tune-preloaded test_preloaded.py LABELS full nosan
                         ENVIRONMENT ${environment})
set_tests_properties(tune-preloaded PROPERTIES FIXTURES_REQUIRED variant-pristine)
