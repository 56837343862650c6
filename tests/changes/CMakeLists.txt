# A change of solver in programs that use much of SUNDIALS. Each test_NAME.py here is a test. They
# build their programs when they run, so that ci/conda can give them any release.
if(NOT TARGET suntimer_preload OR NOT SUNDIALS_FOUND OR CMAKE_CROSSCOMPILING)
  return()
endif()
include(../solvers/programs.cmake)

# Never built: it gives clang-tidy the compiler's arguments.
file(GLOB programs CONFIGURE_DEPENDS programs/*.c programs/*.cpp)
add_library(changes_programs OBJECT EXCLUDE_FROM_ALL ${programs})
target_link_libraries(changes_programs PRIVATE SUNDIALS::cvode)
target_compile_options(changes_programs PRIVATE -Wno-unused-parameter -Wno-deprecated-declarations)

solvers_matching_variant(pristine variant)
if(NOT variant)
  return()
endif()
suntimer_variant(${variant} prefix)

# These are drivers too.
foreach(name backward interpolation late_parts linear mass methods several systems)
  add_executable(${name}_driver programs/${name}.c)
  target_compile_definitions(${name}_driver PRIVATE DRIVER)
  target_compile_options(${name}_driver PRIVATE -Wno-unused-parameter -Wno-deprecated-declarations)
  target_link_libraries(${name}_driver PRIVATE suntimer::choice SUNDIALS::cvodes SUNDIALS::idas
                                               SUNDIALS::arkode SUNDIALS::kinsol m)
endforeach()

file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.py)
foreach(module IN LISTS modules)
  string(REGEX REPLACE "^test_(.*)\\.py$" "changes-\\1" name ${module})
  suntimer_add_python_test(${name} ${module} LABELS solver nosan
    ENVIRONMENT "TEST_SUNDIALS=${prefix}" "TEST_INSTRUMENTED=${SUNDIALS_ROOT}"
                "TEST_DRIVERS=${CMAKE_CURRENT_BINARY_DIR}"
                "TEST_PRELOAD=$<TARGET_FILE:suntimer_preload>"
                "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support:${PROJECT_SOURCE_DIR}/tests/preload")
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED variant-${variant})
endforeach()
