# The programs behind the benchmark scripts. They need Linux with glibc.
include(CheckSymbolExists)
check_symbol_exists(mallinfo2 malloc.h SUNTIMER_HAVE_MALLINFO2)
if(NOT TARGET SUNDIALS::cvode OR NOT SUNTIMER_HAVE_MALLINFO2)
  return()
endif()
find_package(Threads REQUIRED)
add_compile_definitions(_GNU_SOURCE)

add_executable(solve_worker solve_worker.c small_problems.c)
add_executable(visit_worker visit_worker.c)
foreach(worker solve_worker visit_worker)
  target_link_libraries(${worker} PRIVATE example_problems Threads::Threads ${CMAKE_DL_LIBS})
  target_compile_options(${worker} PRIVATE -O2)
  # So that LD_LIBRARY_PATH comes before the build's own path.
  target_link_options(${worker} PRIVATE LINKER:--enable-new-dtags)
endforeach()

# The release and the prefix that the workers were built against.
file(REAL_PATH "${SUNDIALS_DIR}/../../.." prefix)
file(GENERATE OUTPUT sundials.txt CONTENT "${SUNDIALS_VERSION}\n${prefix}\n")

add_executable(oscillators oscillators.c)
target_link_libraries(oscillators PRIVATE example_driver)

# Never built here: it gives clang-tidy the compiler's arguments.
add_library(record_results OBJECT EXCLUDE_FROM_ALL record_results.c)
target_link_libraries(record_results PRIVATE SUNDIALS::cvode)

set(CMAKE_REQUIRED_LIBRARIES SUNDIALS::cvode)
check_symbol_exists(SUNDIALS_DOUBLE_PRECISION sundials/sundials_config.h BENCH_DOUBLE_PRECISION)
if(NOT BENCH_DOUBLE_PRECISION)
  return()
endif()
add_executable(dense dense.c ../integrators/sparse/kernels/variants.c)
target_include_directories(dense PRIVATE ../integrators)
target_link_libraries(dense PRIVATE SUNDIALS::cvode ${CMAKE_DL_LIBS} m)

add_subdirectory(problems)

if(NOT TARGET SUNDIALS::sunlinsolklu)
  return()
endif()
add_executable(cells cells.c)
target_link_libraries(cells PRIVATE SUNDIALS::cvode SUNDIALS::sunlinsolklu)
add_executable(full_row ../tests/changes/programs/full_row.c)
target_link_libraries(full_row PRIVATE SUNDIALS::cvode m)
add_executable(peak_memory peak_memory.c)
