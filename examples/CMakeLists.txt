# Drivers as a user would write them, on installed headers only. The programs land in this folder
# of the build.
if(TARGET SUNDIALS::cvode)
  # The problems use no timer, so that the benchmarks can run them on any build of SUNDIALS.
  add_library(example_problems STATIC common/problem.c akzo/akzo.c diurnal/diurnal.c)
  target_link_libraries(example_problems PUBLIC SUNDIALS::cvode m)

  add_library(example_driver STATIC common/driver.c)
  target_link_libraries(example_driver PUBLIC suntimer::choice example_problems)

  add_executable(first first/first.c)
  target_link_libraries(first PRIVATE suntimer::choice SUNDIALS::cvode m)
  foreach(example akzo diurnal)
    add_executable(${example} ${example}/main.c)
    target_link_libraries(${example} PRIVATE example_driver)
  endforeach()
endif()

file(GLOB others CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(other IN LISTS others)
  get_filename_component(other "${other}" DIRECTORY)
  add_subdirectory("${other}")
endforeach()
