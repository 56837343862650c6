# The findings: their evidence and rules on made-up data, and real solves with both kinds of probe.

foreach(name watch rules stuck)
  add_executable(findings_${name} test_${name}.c ../reports/synthetic.c)
  add_test(NAME findings-${name} COMMAND findings_${name})
  set_tests_properties(findings-${name} PROPERTIES LABELS unit)
endforeach()
target_link_libraries(findings_watch PRIVATE suntimer_timer)
target_link_libraries(findings_rules PRIVATE suntimer_profile)
target_link_libraries(findings_stuck PRIVATE suntimer_profile)

if(NOT TARGET ailment_chatter OR NOT SUNTIMER_COMMAND)
  return()
endif()
include(../support/python.cmake)

set(models healthy second second_uses lookalikes reported)
if(TARGET SUNDIALS::sunlinsolklu)
  list(APPEND models matrix_sums)
endif()
foreach(name IN LISTS models)
  add_executable(findings_${name} models/${name}.c models/model.c)
  set_target_properties(findings_${name} PROPERTIES OUTPUT_NAME ${name})
  target_include_directories(findings_${name} PRIVATE "${PROJECT_SOURCE_DIR}/examples")
  target_link_libraries(findings_${name} PRIVATE SUNDIALS::cvode SUNDIALS::idas SUNDIALS::arkode
                                                 SUNDIALS::kinsol m)
  target_compile_options(findings_${name} PRIVATE -Wno-unused-parameter)
endforeach()
if(TARGET findings_matrix_sums)
  target_link_libraries(findings_matrix_sums PRIVATE SUNDIALS::sunlinsolklu)
endif()

suntimer_add_python_test(findings-names test_names.py LABELS solver
                         ENVIRONMENT "FINDINGS_SUNDIALS=${SUNDIALS_ROOT}")

suntimer_add_python_test(findings-patched test_solves.py LABELS solver nosan
                         ENVIRONMENT FINDINGS_PROBES=patched)

if(TARGET suntimer_preload AND SUNDIALS_VERSION VERSION_EQUAL 7.1.1 AND NOT CMAKE_CROSSCOMPILING)
  suntimer_variant(pristine prefix)
  suntimer_add_python_test(findings-preloaded test_solves.py LABELS nosan
                           ENVIRONMENT FINDINGS_PROBES=preloaded
                                       "FINDINGS_LIBRARIES=${prefix}/lib")
  set_tests_properties(findings-preloaded PROPERTIES FIXTURES_REQUIRED variant-pristine)
endif()
