# The generator, patches/apply, patches/dist and the stored series.

if(NOT SUNTIMER_COMMAND)
  return()
endif()
include(${PROJECT_SOURCE_DIR}/tests/support/python.cmake)

suntimer_add_python_test(patches-scanner test_scanner.py LABELS nosan)
suntimer_add_python_test(patches-rules test_rules.py LABELS nosan)
if(NOT SUNDIALS_FOUND)
  return()
endif()

add_executable(patches_vectors vectors.c)
target_link_libraries(patches_vectors SUNDIALS::cvode SUNDIALS::ida SUNDIALS::nvecmanyvector m)
add_executable(patches_impostors impostors.c)
target_link_libraries(patches_impostors SUNDIALS::cvode)
suntimer_add_python_test(patches-vectors test_vectors.py LABELS solver
                         ENVIRONMENT "TEST_PROGRAM=$<TARGET_FILE:patches_vectors>"
                                     "TEST_IMPOSTORS=$<TARGET_FILE:patches_impostors>")

suntimer_add_python_test(patches-apply test_apply.py LABELS nosan)
suntimer_add_python_test(patches-other-releases test_other_releases.py LABELS nosan)
suntimer_add_python_test(patches-series-7.1.1 test_series.py LABELS nosan
                         ENVIRONMENT TEST_RELEASE=7.1.1)
suntimer_add_python_test(patches-series-6.4.1 test_series.py LABELS nosan full
                         ENVIRONMENT TEST_RELEASE=6.4.1)
suntimer_add_python_test(patches-build-6.4.1 test_build.py LABELS nosan full
                         ENVIRONMENT "CC=${CMAKE_C_COMPILER}")
suntimer_variant(instrumented instrumented)
suntimer_add_python_test(patches-drifted-build test_drifted_build.py LABELS nosan full
                         ENVIRONMENT "CC=${CMAKE_C_COMPILER}" "TEST_INSTRUMENTED=${instrumented}")
set_tests_properties(patches-drifted-build PROPERTIES FIXTURES_REQUIRED variant-instrumented)

foreach(release IN ITEMS "" -6.4.1)
  suntimer_variant(off${release} off)
  suntimer_variant(pristine${release} pristine)
  suntimer_add_python_test(patches-option-off${release} test_option_off.py LABELS nosan full
                           ENVIRONMENT "TEST_OFF=${off}" "TEST_PRISTINE=${pristine}")
  set_tests_properties(patches-option-off${release} PROPERTIES FIXTURES_REQUIRED
                       "variant-off${release};variant-pristine${release}")
endforeach()
