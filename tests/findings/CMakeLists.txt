# The findings: their evidence and rules on made-up data, and real solves with both kinds of probe.

foreach(name watch rules)
  add_executable(findings_${name} test_${name}.c ../reports/synthetic.c)
  add_test(NAME findings-${name} COMMAND findings_${name})
  set_tests_properties(findings-${name} PROPERTIES LABELS unit)
endforeach()
target_link_libraries(findings_watch PRIVATE suntimer_timer)
target_link_libraries(findings_rules PRIVATE suntimer_profile)

if(NOT SUNDIALS_FOUND OR NOT SUNTIMER_COMMAND)
  return()
endif()
include(../support/python.cmake)
include(CheckSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES SUNDIALS::cvode)
check_symbol_exists(SUNDIALS_DOUBLE_PRECISION sundials/sundials_config.h FINDINGS_DOUBLE_PRECISION)
if(NOT FINDINGS_DOUBLE_PRECISION)
  return()
endif()

# A program as users write them, whose callbacks ignore most of their arguments.
function(findings_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" PACKAGES)
  add_executable(findings_${name} ${arg_UNPARSED_ARGUMENTS})
  list(TRANSFORM arg_PACKAGES PREPEND SUNDIALS::)
  target_link_libraries(findings_${name} PRIVATE ${arg_PACKAGES} m)
  target_compile_options(findings_${name} PRIVATE -Wno-unused-parameter)
  set_target_properties(findings_${name} PROPERTIES OUTPUT_NAME ${name})
endfunction()

file(GLOB ailments CONFIGURE_DEPENDS ailments/*.c)
foreach(source IN LISTS ailments)
  get_filename_component(name "${source}" NAME_WE)
  file(STRINGS "${source}" package REGEX "^#include <(cvodes?|ida|kinsol)/" LIMIT_COUNT 1)
  string(REGEX REPLACE ".*<([a-z]+)/.*" "\\1" package "${package}")
  findings_program(${name} "${source}" PACKAGES ${package})
endforeach()
foreach(name healthy second)
  findings_program(${name} models/${name}.c models/model.c PACKAGES cvode idas arkode kinsol)
endforeach()

suntimer_add_python_test(findings-names test_names.py LABELS solver
                         ENVIRONMENT "FINDINGS_SUNDIALS=${SUNDIALS_ROOT}")

set(programs "FINDINGS_PROGRAMS=${CMAKE_CURRENT_BINARY_DIR}")
suntimer_add_python_test(findings-patched test_solves.py LABELS solver nosan
                         ENVIRONMENT "${programs}" FINDINGS_PROBES=patched)

if(TARGET suntimer_preload AND NOT CMAKE_CROSSCOMPILING)
  # The same programs, on a SUNDIALS of their release that has no probes.
  set(pristine pristine)
  if(SUNDIALS_VERSION VERSION_LESS 7)
    set(pristine pristine-${SUNDIALS_VERSION})
  endif()
  suntimer_variant(${pristine} prefix)
  suntimer_add_python_test(findings-preloaded test_solves.py LABELS solver nosan
                           ENVIRONMENT "${programs}" FINDINGS_PROBES=preloaded
                                       "FINDINGS_LIBRARIES=${prefix}/lib")
  set_tests_properties(findings-preloaded PROPERTIES FIXTURES_REQUIRED variant-${pristine})
endif()
