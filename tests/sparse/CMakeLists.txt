# Patterns, difference Jacobians and incomplete factors, with no SUNDIALS.
if(CMAKE_CROSSCOMPILING)
  return()
endif()
add_compile_options(-Wno-unused-parameter) # of callbacks

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/integrators/sparse/*.c")
add_library(sparse_tested STATIC ${sources} network.c)
target_include_directories(sparse_tested PUBLIC "${PROJECT_SOURCE_DIR}/integrators")
target_link_libraries(sparse_tested PUBLIC cmocka m)
foreach(part jacobian ilu market kernels)
  add_executable(sparse_${part} ${part}_test.c)
  target_link_libraries(sparse_${part} PRIVATE sparse_tested)
  add_test(NAME sparse-${part} COMMAND sparse_${part})
endforeach()
