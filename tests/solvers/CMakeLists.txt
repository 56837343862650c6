# The instrumented solvers against the truth: counters in the callbacks, SUNDIALS' own counters,
# known delays and a pristine build. Works with any release from 6.0.0 on.
if(NOT SUNDIALS_FOUND OR CMAKE_CROSSCOMPILING)
  return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(solvers_needs REQUIRED IMPORTED_TARGET cmocka jansson)
include(programs.cmake)

# Callbacks have SUNDIALS' parameters. Only ARKODE's older functions exist in every release.
add_compile_options(-Wno-unused-parameter -Wno-deprecated-declarations)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

set(SOLVERS_LIBRARY_SUFFIX "" CACHE STRING "_static to test SUNDIALS' static libraries")
set(suffix "${SOLVERS_LIBRARY_SUFFIX}")
set(integrators cvode cvodes ida idas arkode)
set(packages ${integrators} kinsol)

# The fixtures that do not use the timers. Each package's library holds all built-in vectors,
# matrices and linear solvers.
add_library(solvers_model STATIC fixtures/model.c fixtures/ode.c fixtures/solver.c
                                 fixtures/faults.c)
target_include_directories(solvers_model SYSTEM PUBLIC "${SUNDIALS_ROOT}/include")
add_library(solvers_optional INTERFACE)
if(TARGET SUNDIALS::sunlinsolklu)
  target_compile_definitions(solvers_optional INTERFACE WITH_KLU)
  target_link_libraries(solvers_optional INTERFACE SUNDIALS::sunlinsolklu${suffix})
endif()
if(TARGET SUNDIALS::sunlinsollapackdense)
  target_compile_definitions(solvers_optional INTERFACE WITH_LAPACK)
  target_link_libraries(solvers_optional INTERFACE SUNDIALS::sunlinsollapackdense${suffix}
                                                   SUNDIALS::sunlinsollapackband${suffix})
endif()
target_link_libraries(solvers_model PUBLIC solvers_optional m)

add_library(solvers_checks STATIC fixtures/run.c fixtures/truth.c fixtures/exception.cpp)
target_link_libraries(solvers_checks PUBLIC solvers_model PkgConfig::solvers_needs)

foreach(package IN LISTS packages)
  string(REGEX REPLACE "s$" "" family ${package})
  string(TOUPPER ${package} name)
  add_library(solvers_${package} STATIC drivers/${family}.c drivers/tested.c)
  target_compile_definitions(solvers_${package} PRIVATE DRIVER=${package} PACKAGE_NAME="${name}")
  target_link_libraries(solvers_${package} PUBLIC solvers_model SUNDIALS::${package}${suffix})
  if(NOT package STREQUAL family)
    target_sources(solvers_${package} PRIVATE drivers/${package}.c)
    target_compile_definitions(solvers_${package} PRIVATE SENSITIVITIES)
  endif()
endforeach()

# Compiles a source once, and links it with each package that follows as solvers_<name>_<package>.
function(solvers_programs name source)
  add_library(solvers_${name} OBJECT ${source})
  target_link_libraries(solvers_${name} PUBLIC solvers_checks)
  foreach(package IN LISTS ARGN)
    add_executable(solvers_${name}_${package})
    target_link_libraries(solvers_${name}_${package} solvers_${name} solvers_checks
                          solvers_${package})
  endforeach()
endfunction()

# The same for test_<name>.c. Each program is a test with the current `labels` and `environment`.
function(solvers_tests name)
  solvers_programs(${name} test_${name}.c ${ARGN})
  foreach(package IN LISTS ARGN)
    add_test(NAME solvers-${name}-${package} COMMAND solvers_${name}_${package})
    set_tests_properties(solvers-${name}-${package} PROPERTIES LABELS "${labels}"
                                                               ENVIRONMENT "${environment}")
  endforeach()
endfunction()

set(labels solver)
solvers_tests(calls ${packages})
solvers_tests(seconds ${packages})
solvers_tests(totals ${packages})
solvers_tests(failures ${packages})
solvers_tests(jumps ${packages})
solvers_tests(rejections ${integrators})
solvers_tests(sensitivities cvodes idas)
solvers_tests(initial_conditions ida idas)
solvers_tests(mass_matrix arkode)
solvers_tests(fixed_steppers arkode)
if(SUNDIALS_VERSION VERSION_LESS 6.2)
  solvers_tests(projection cvode)
else()
  solvers_tests(projection cvode cvodes)
endif()
solvers_tests(changes cvode cvodes)
solvers_tests(together cvode)
target_link_libraries(solvers_together_cvode solvers_kinsol)

set(environment SUNTIMER_CLOCK=cpu)
solvers_tests(timeline ${integrators})

set(environment "")
set(labels full nosan)
solvers_tests(memory cvode)

# Programs that the Python tests watch from outside.
solvers_programs(transcript transcript.c ${packages})
solvers_programs(unfinished unfinished.c cvode ida arkode kinsol)
add_executable(solvers_check_run check_run.c)
target_link_libraries(solvers_check_run solvers_checks SUNDIALS::cvode)
add_executable(solvers_host host.c)
target_link_libraries(solvers_host ${CMAKE_DL_LIBS})
foreach(package cvode kinsol)
  add_library(solvers_plugin_${package} MODULE plugin.c)
  set_target_properties(solvers_plugin_${package} PROPERTIES PREFIX "")
  target_link_libraries(solvers_plugin_${package} solvers_${package})
endforeach()

solvers_python_test(solvers-process test_process.py LABELS solver)
solvers_python_test(solvers-pristine test_pristine.py PRISTINE LABELS solver nosan)

# The same project again, with the static libraries of the variant that users install.
solvers_matching_variant(release variant)
if(variant AND NOT SOLVERS_LIBRARY_SUFFIX)
  suntimer_variant(${variant} prefix)
  add_test(NAME solvers-together-static
           COMMAND "${CMAKE_CTEST_COMMAND}" --build-and-test "${PROJECT_SOURCE_DIR}" static
                   --build-generator "${CMAKE_GENERATOR}" --build-target solvers_together_cvode
                   --build-noclean
                   --build-options "-DSUNDIALS_ROOT=${prefix}" -DSOLVERS_LIBRARY_SUFFIX=_static
                   --test-command tests/solvers/solvers_together_cvode)
  set_tests_properties(solvers-together-static PROPERTIES LABELS "solver;full;nosan"
                                                          FIXTURES_REQUIRED variant-${variant})
endif()
