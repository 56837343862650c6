# One program three times: to time it, to count its statements, and to trace them. This folder also
# builds as a project of its own, with CMAKE_PREFIX_PATH set to suntimer's prefix.
cmake_minimum_required(VERSION 3.21)
project(suntimer_hot_loop C)

if(PROJECT_IS_TOP_LEVEL)
  find_package(suntimer REQUIRED)
elseif(NOT SUNDIALS_FOUND OR NOT TARGET suntimer::trace)
  return()
endif()

foreach(program hot_loop hot_loop_counted hot_loop_traced)
  add_executable(${program} hot_loop.c)
  target_link_libraries(${program} PRIVATE SUNDIALS::cvode m)
endforeach()
suntimer_statements(hot_loop_counted COUNT)
suntimer_statements(hot_loop_traced TRACE)
