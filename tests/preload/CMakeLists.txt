# The preloaded probes. The tests build their programs when they run, against an unpatched SUNDIALS,
# so that ci/conda can give them any other.
if(NOT TARGET suntimer_preload OR NOT SUNDIALS_FOUND OR CMAKE_CROSSCOMPILING)
  return()
endif()
include(../solvers/programs.cmake)

# Never built: it gives clang-tidy the compiler's arguments.
file(GLOB programs CONFIGURE_DEPENDS programs/*.c programs/*.cpp)
add_library(preload_programs OBJECT EXCLUDE_FROM_ALL ${programs})
target_link_libraries(preload_programs PRIVATE SUNDIALS::cvode)
target_compile_options(preload_programs PRIVATE -Wno-unused-parameter)

solvers_matching_variant(pristine variant)
if(NOT variant)
  return()
endif()
suntimer_variant(${variant} prefix)
suntimer_variant(pristine-6.4.1 older)
set(preload "$<TARGET_FILE:suntimer_preload>")

function(add_preload_test name)
  suntimer_add_python_test(preload-${name} test_${name}.py LABELS nosan ${ARGN}
                           ENVIRONMENT "TEST_SUNDIALS=${prefix}" "TEST_OLDER_SUNDIALS=${older}"
                                       "TEST_PRELOAD=${preload}"
                                       "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support:${PROJECT_SOURCE_DIR}/tests/solvers")
  set_tests_properties(preload-${name} PROPERTIES FIXTURES_REQUIRED variant-${variant})
endfunction()

add_preload_test(harmless solver)
add_preload_test(parity solver)
if(variant STREQUAL "pristine")
  add_preload_test(packages full)
  add_preload_test(debian full)
  add_preload_test(builds full)
  set_property(TEST preload-builds APPEND PROPERTY FIXTURES_REQUIRED variant-pristine-6.4.1)
endif()
