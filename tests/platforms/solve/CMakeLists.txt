# One solve against an installed, instrumented SUNDIALS: a project of its own, for cross builds.
cmake_minimum_required(VERSION 3.21)
project(solve C)
find_package(SUNDIALS REQUIRED)

add_executable(solve solve.c)
target_link_libraries(solve PRIVATE SUNDIALS::cvode_shared SUNDIALS::nvecserial_shared)

enable_testing()
add_test(NAME solve COMMAND solve run.json)
set_tests_properties(solve PROPERTIES FAIL_REGULAR_EXPRESSION " 0 timed")
