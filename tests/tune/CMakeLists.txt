# The accuracy check, the check of a Jacobian, and the verb tune.
if(NOT TARGET suntimer_command OR NOT TARGET suntimer_preload)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")
find_package(PkgConfig REQUIRED)
pkg_check_modules(tune_needs REQUIRED IMPORTED_TARGET cmocka)

add_executable(tune_differences differences_test.c
               "${PROJECT_SOURCE_DIR}/integrators/preload/jacobian_check_differences.c")
add_executable(tune_schedule schedule_test.c)
foreach(name differences schedule)
  target_link_libraries(tune_${name} PRIVATE suntimer_command PkgConfig::tune_needs)
  add_test(NAME tune-${name} COMMAND tune_${name})
endforeach()
