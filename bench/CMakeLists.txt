# The programs behind the benchmark scripts. They need Linux with glibc.
include(CheckSymbolExists)
check_symbol_exists(mallinfo2 malloc.h SUNTIMER_HAVE_MALLINFO2)
if(NOT TARGET SUNDIALS::cvode OR NOT SUNTIMER_HAVE_MALLINFO2)
  return()
endif()
find_package(Threads REQUIRED)

add_executable(solve_worker solve_worker.c small_problems.c)
add_executable(visit_worker visit_worker.c)
foreach(worker solve_worker visit_worker)
  target_link_libraries(${worker} PRIVATE example_problems Threads::Threads ${CMAKE_DL_LIBS})
  target_compile_definitions(${worker} PRIVATE _GNU_SOURCE)
  target_compile_options(${worker} PRIVATE -O2)
  # So that LD_LIBRARY_PATH comes before the build's own path.
  target_link_options(${worker} PRIVATE LINKER:--enable-new-dtags)
endforeach()

# The release and the prefix that the workers were built against.
file(REAL_PATH "${SUNDIALS_DIR}/../../.." prefix)
file(GENERATE OUTPUT sundials.txt CONTENT "${SUNDIALS_VERSION}\n${prefix}\n")

add_executable(oscillators oscillators.c)
target_link_libraries(oscillators PRIVATE example_driver)

add_executable(detection detection.c ../examples/models/transport.c)
target_include_directories(detection PRIVATE ../integrators)
target_compile_definitions(detection PRIVATE _GNU_SOURCE SUNTIMER_SUNREALTYPE)
target_link_libraries(detection PRIVATE suntimer::choice m)
