# Stack samples: `run --stacks` and `attach`. The tests build their programs when they run.
if(NOT TARGET suntimer_preload OR NOT SUNDIALS_FOUND OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")

add_executable(stacks_names test_names.c)
target_link_libraries(stacks_names PRIVATE suntimer_command)
add_test(NAME stacks-names COMMAND stacks_names)

suntimer_variant(pristine pristine)
suntimer_variant(instrumented instrumented)
function(add_stacks_test name)
  suntimer_add_python_test(stacks-${name} test_${name}.py LABELS ${ARGN}
                           ENVIRONMENT "TEST_PRISTINE=${pristine}" "TEST_INSTRUMENTED=${instrumented}")
  set_tests_properties(stacks-${name} PROPERTIES
                       FIXTURES_REQUIRED "variant-pristine;variant-instrumented")
endfunction()

add_stacks_test(shares nosan)
add_stacks_test(load nosan)
add_stacks_test(harmless nosan)
add_stacks_test(attach)
add_stacks_test(languages full nosan)

# Never built: it gives clang-tidy the compiler's arguments.
add_library(stacks_programs OBJECT EXCLUDE_FROM_ALL delays.c lookup.c system_calls.c watchful.c)
target_link_libraries(stacks_programs PRIVATE SUNDIALS::cvode)
target_compile_definitions(stacks_programs PRIVATE _GNU_SOURCE)
target_compile_options(stacks_programs PRIVATE -Wno-unused-parameter)
