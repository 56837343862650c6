# What the test suites share: other builds of SUNDIALS, and fuzz targets.

option(SUNTIMER_FUZZ "Link the fuzz targets with libFuzzer, and run each briefly as a test" OFF)
if(SUNTIMER_FUZZ)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-fsanitize=fuzzer-no-link>")
  add_custom_target(fuzzers)
endif()

# Sets `prefix` to where cmake/variant installs the variant `name`, and defines the fixture
# variant-<name>. A test that names it in FIXTURES_REQUIRED runs once the variant is up to date.
function(suntimer_variant name prefix)
  set(variants "${PROJECT_SOURCE_DIR}/build/sundials")
  if(DEFINED ENV{SUNTIMER_VARIANTS})
    file(REAL_PATH "$ENV{SUNTIMER_VARIANTS}" variants)
  endif()
  set(${prefix} "${variants}/${name}/install" PARENT_SCOPE)
  get_property(defined GLOBAL PROPERTY SUNTIMER_VARIANT_${name})
  if(NOT defined)
    set_property(GLOBAL PROPERTY SUNTIMER_VARIANT_${name} ON)
    add_test(NAME variant-${name} COMMAND "${PROJECT_SOURCE_DIR}/cmake/variant" ${name})
    # With the label, `make test` runs it only for a test that needs it.
    set_tests_properties(variant-${name} PROPERTIES FIXTURES_SETUP variant-${name} LABELS full
                         TIMEOUT 1500 ENVIRONMENT "SUNTIMER_VARIANTS=${variants}")
  endif()
endfunction()

# suntimer_add_fuzzer(name [source...] [LIBRARIES library...])
# Makes the target fuzz_<name> from tests/fuzz/<name>.c and the sources. The folder <name>/ and the
# dictionary <name>.dict beside it, where they exist, seed the test fuzz-<name>.
function(suntimer_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "" LIBRARIES)
  set(stem "${PROJECT_SOURCE_DIR}/tests/fuzz/${name}")
  if(SUNTIMER_FUZZ)
    add_executable(fuzz_${name} "${stem}.c" ${fuzzer_UNPARSED_ARGUMENTS})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
    # libFuzzer adds what it finds to the first folder, so that one is in the build.
    set(arguments "${CMAKE_CURRENT_BINARY_DIR}/${name}-corpus")
    file(MAKE_DIRECTORY "${arguments}")
    if(IS_DIRECTORY "${stem}")
      list(APPEND arguments "${stem}")
    endif()
    if(EXISTS "${stem}.dict")
      list(APPEND arguments "-dict=${stem}.dict")
    endif()
    add_test(NAME fuzz-${name} COMMAND fuzz_${name} ${arguments} -seed=1 -runs=100000
                                       -max_total_time=10 -timeout=60 -close_fd_mask=3)
    set_tests_properties(fuzz-${name} PROPERTIES LABELS "fuzz;full")
  else()
    # Never built: it gives clang-tidy the compiler's arguments.
    add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL "${stem}.c" ${fuzzer_UNPARSED_ARGUMENTS})
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${fuzzer_LIBRARIES})
endfunction()
