# The private view of tune and sweep.
if(NOT TARGET suntimer_command OR NOT TARGET suntimer_preload OR NOT TARGET SUNDIALS::ida)
  return()
endif()
# The preloaded probes, and these programs, need double precision.
include(CheckSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES SUNDIALS::ida)
check_symbol_exists(SUNDIALS_DOUBLE_PRECISION sundials/sundials_config.h VIEW_DOUBLE_PRECISION)
if(NOT VIEW_DOUBLE_PRECISION)
  return()
endif()
include("${PROJECT_SOURCE_DIR}/tests/support/python.cmake")

add_executable(view_without without.c)
foreach(name restart_file writes_results)
  add_executable(view_${name} ${name}.c)
  target_link_libraries(view_${name} PRIVATE SUNDIALS::cvode SUNDIALS::ida m)
endforeach()
suntimer_add_python_test(view test_view.py LABELS full nosan
                         ENVIRONMENT "TEST_CC=${CMAKE_C_COMPILER}")
