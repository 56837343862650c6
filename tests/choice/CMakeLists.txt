# The choice of linear solver by name.
if(CMAKE_CROSSCOMPILING)
  return()
endif()
add_compile_options(-Wno-unused-parameter) # of callbacks

add_executable(choice_spec spec_test.c)
target_link_libraries(choice_spec PRIVATE suntimer_spec cmocka)
add_test(NAME choice-spec COMMAND choice_spec)

if(NOT SUNDIALS_FOUND)
  return()
endif()

# Each program links one package only.
foreach(package cvode cvodes ida idas arkode)
  if(NOT TARGET SUNDIALS::${package})
    continue()
  endif()
  string(REGEX REPLACE "s$" "" family ${package})
  add_executable(choice_${package} attach_test.c fixture.c pattern_test.c heat.c with_${family}.c)
  target_include_directories(choice_${package} PRIVATE "${PROJECT_SOURCE_DIR}/integrators")
  target_compile_definitions(choice_${package} PRIVATE PACKAGE_HEADER="${package}/${package}.h"
    SUNTIMER_SUNREALTYPE $<$<TARGET_EXISTS:SUNDIALS::sunlinsolklu>:WITH_KLU>
    $<$<TARGET_EXISTS:SUNDIALS::sunlinsollapackdense>:WITH_LAPACK>)
  target_link_libraries(choice_${package} PRIVATE suntimer::choice SUNDIALS::${package} cmocka m)
  add_test(NAME choice-${package} COMMAND choice_${package})
  set_tests_properties(choice-${package} PROPERTIES LABELS solver)
endforeach()

if(TARGET SUNDIALS::kinsol)
  add_executable(choice_kinsol kinsol_test.c)
  target_link_libraries(choice_kinsol PRIVATE suntimer::choice SUNDIALS::kinsol cmocka m)
  add_test(NAME choice-kinsol COMMAND choice_kinsol)
  set_tests_properties(choice-kinsol PROPERTIES LABELS solver)
endif()

if(TARGET SUNDIALS::arkode AND SUNDIALS_VERSION VERSION_GREATER_EQUAL 7.1)
  add_executable(choice_arkode_settings arkode_settings_test.c)
  target_link_libraries(choice_arkode_settings PRIVATE suntimer::choice SUNDIALS::arkode cmocka m)
  add_test(NAME choice-arkode-settings COMMAND choice_arkode_settings)
endif()

# The same names on programs that choose nothing. They run on the pristine build too.
include(../solvers/programs.cmake)
solvers_matching_variant(pristine variant)
if(NOT variant OR NOT TARGET suntimer_preload)
  return()
endif()
suntimer_variant(${variant} prefix)
add_executable(unchanged unchanged.c)
target_link_libraries(unchanged PRIVATE SUNDIALS::cvode SUNDIALS::ida SUNDIALS::arkode m)
target_compile_options(unchanged PRIVATE -Wno-deprecated-declarations) # ARKStep's, in both releases
target_link_options(unchanged PRIVATE LINKER:--enable-new-dtags)
suntimer_add_python_test(choice-change test_change.py LABELS solver nosan
                         ENVIRONMENT "TEST_PRISTINE=${prefix}")
set_tests_properties(choice-change PROPERTIES FIXTURES_REQUIRED variant-${variant})
