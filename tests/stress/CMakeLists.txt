# A short form of the stress test, with patched and preloaded probes in turn. For a long one, add
# --rounds to the command that `ctest -V -R stress` shows.
if(NOT TARGET suntimer_preload OR NOT SUNDIALS_VERSION VERSION_EQUAL 7.1.1)
  return()
endif()
find_package(Python3 3.8 REQUIRED COMPONENTS Interpreter)

suntimer_variant(instrumented instrumented)
suntimer_variant(pristine pristine)
add_test(NAME stress
         COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/stress.py" --preload
                 $<TARGET_FILE:suntimer_preload> --sundials "${instrumented}" "${pristine}")
set_tests_properties(stress PROPERTIES LABELS nosan
                                       FIXTURES_REQUIRED "variant-instrumented;variant-pristine")

# Never built: it gives clang-tidy the compiler's arguments.
add_library(stress_round OBJECT EXCLUDE_FROM_ALL round.cpp)
target_link_libraries(stress_round PRIVATE SUNDIALS::cvode)
target_compile_options(stress_round PRIVATE -Wno-unused-parameter)
