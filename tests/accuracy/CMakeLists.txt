# What the accuracy check sees of a program's results, and the verdicts that follow from it.
if(NOT TARGET suntimer_command OR NOT TARGET suntimer_preload OR NOT TARGET SUNDIALS::sunlinsolklu)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")
find_package(PkgConfig REQUIRED)
pkg_check_modules(accuracy_needs REQUIRED IMPORTED_TARGET cmocka)

add_executable(accuracy_judgement judgement_test.c)
target_link_libraries(accuracy_judgement PRIVATE suntimer_command PkgConfig::accuracy_needs)
add_test(NAME accuracy-judgement COMMAND accuracy_judgement)

add_executable(accuracy_flaws flaws.c)
target_link_libraries(accuracy_flaws PRIVATE SUNDIALS::cvodes SUNDIALS::kinsol m)
foreach(name late_solve one_vital_component random_start root_time sensitivity_at_rest
             setup_updates_coefficient)
  add_executable(accuracy_${name} verdicts/${name}.c)
  target_link_libraries(accuracy_${name} PRIVATE SUNDIALS::cvode SUNDIALS::idas m)
  target_compile_options(accuracy_${name} PRIVATE -Wno-unused-parameter)
endforeach()

suntimer_variant(pristine pristine)
set(environment "TEST_PRISTINE=${pristine}" "TEST_PROGRAMS=$<TARGET_FILE_DIR:accuracy_flaws>")
foreach(suite flaws verdicts)
  suntimer_add_python_test(accuracy-${suite} test_${suite}.py LABELS nosan
                           ENVIRONMENT ${environment})
endforeach()
suntimer_add_python_test(accuracy-preloaded test_preloaded.py LABELS full nosan
                         ENVIRONMENT ${environment})
set_tests_properties(accuracy-preloaded PROPERTIES FIXTURES_REQUIRED variant-pristine)
