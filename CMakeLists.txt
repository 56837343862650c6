cmake_minimum_required(VERSION 3.18)
project(suntimer C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
enable_testing()

add_subdirectory(timer)
if(SUNDIALS_ROOT)
  find_package(SUNDIALS REQUIRED)
endif()

file(GLOB parts CONFIGURE_DEPENDS tools/CMakeLists.txt integrators/choice/CMakeLists.txt
     examples/CMakeLists.txt bench/CMakeLists.txt)
file(GLOB suites CONFIGURE_DEPENDS tests/*/CMakeLists.txt)
foreach(part IN LISTS parts suites)
  get_filename_component(part "${part}" DIRECTORY)
  add_subdirectory("${part}")
endforeach()
