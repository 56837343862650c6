# The command, the libraries beside SUNDIALS, the examples and the tests. The Makefile drives this.
#
# SUNDIALS comes from SUNDIALS_ROOT or SUNTIMER_BUNDLE. With neither, what needs it is left out.
cmake_minimum_required(VERSION 3.21)

file(STRINGS timer/version.h version REGEX "define SUNTIMER_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(suntimer VERSION ${version} DESCRIPTION "Timers and reports for SUNDIALS" LANGUAGES C CXX)

string(COMPARE NOTEQUAL "${PROJECT_IS_TOP_LEVEL}" "ON" included)
option(SUNTIMER_BUNDLE "Get, patch and build SUNDIALS, and install it too" ${included})
option(SUNTIMER_COMMAND "Build the command, which needs Jansson and POSIX" ON)
option(SUNTIMER_EXAMPLES "Build the examples and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SUNTIMER_TESTS "Build the tests, which need the examples" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_C_STANDARD 99)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_LIBDIR lib)
include(GNUInstallDirs)
set(CMAKE_INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/../lib")
if(NOT MSVC)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow>")
endif()

if(SUNTIMER_BUNDLE)
  include(cmake/bundle.cmake)
elseif(SUNDIALS_ROOT)
  find_package(SUNDIALS REQUIRED)
endif()
add_subdirectory(timer EXCLUDE_FROM_ALL) # each library is built when something links it

set(parts integrators/choice)
if(SUNTIMER_COMMAND)
  list(PREPEND parts integrators/preload tracer tools timer/python)
endif()
if(SUNTIMER_EXAMPLES OR SUNTIMER_TESTS)
  include(cmake/testing.cmake)
  list(APPEND parts examples bench)
endif()
if(SUNTIMER_TESTS)
  enable_testing()
  list(APPEND parts tests/*)
endif()
foreach(part IN LISTS parts)
  file(GLOB folders CONFIGURE_DEPENDS "${part}/CMakeLists.txt")
  foreach(folder IN LISTS folders)
    get_filename_component(folder "${folder}" DIRECTORY)
    add_subdirectory("${folder}")
  endforeach()
endforeach()

if(SUNDIALS_FOUND OR SUNTIMER_COMMAND)
  include(cmake/package.cmake)
endif()
