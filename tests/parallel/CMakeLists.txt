# Merging, threads and MPI.
include(../support/failing.cmake)
suntimer_add_failing_test(parallel-merge merge.c suntimer_profile)
if(UNIX)
  suntimer_add_failing_test(parallel-gather gather.c suntimer_timer)
endif()

if(NOT SUNTIMER_COMMAND)
  return()
endif()
include(../support/python.cmake)
suntimer_add_python_test(parallel-command test_merge.py LABELS threads)

if(NOT SUNDIALS_FOUND)
  return()
endif()
find_package(Threads REQUIRED)
find_package(OpenMP QUIET COMPONENTS C)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET)
# These tests also read .cubex files. Of two values for one variable, CTest takes the later.
set(paths "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support:${PROJECT_SOURCE_DIR}/tests/cube")

function(add_program name)
  add_executable(parallel_${name} ${name}.c)
  target_link_libraries(parallel_${name} PRIVATE SUNDIALS::cvode m ${ARGN})
endfunction()

add_program(names)
suntimer_add_python_test(parallel-names test_names.py ENVIRONMENT "${paths}")

add_program(threads Threads::Threads)
if(OpenMP_C_FOUND)
  add_program(openmp OpenMP::OpenMP_C)
endif()
suntimer_add_python_test(parallel-threads test_threads.py LABELS threads solver
                         ENVIRONMENT "${paths}")

# Without Open MPI these two fail rather than vanish.
if(MPI_FOUND)
  add_program(ranks MPI::MPI_C)
  add_executable(parallel_header header.cpp)
  target_link_libraries(parallel_header PRIVATE suntimer_stubs MPI::MPI_CXX)
endif()
set(launch "${paths}" "TEST_MPIEXEC=${MPIEXEC_EXECUTABLE}")
suntimer_add_python_test(parallel-mpi test_mpi.py LABELS full nosan ENVIRONMENT ${launch})

suntimer_variant(mpi prefix)
suntimer_add_python_test(parallel-example test_example.py LABELS full nosan
                         ENVIRONMENT ${launch} "TEST_PREFIX=${prefix}")
set_tests_properties(parallel-example PROPERTIES FIXTURES_REQUIRED variant-mpi)

# These build strips.c when they run.
if(NOT TARGET suntimer_preload OR NOT TARGET suntimer_choice)
  return()
endif()
set(choice "$<TARGET_FILE:suntimer_choice>")
if(TARGET SUNDIALS::sunlinsolklu)
  string(APPEND choice ":-lsundials_sunlinsolklu:-lamd:-lcolamd")
endif()
if(TARGET SUNDIALS::sunlinsollapackdense)
  string(APPEND choice ":-lsundials_sunlinsollapackdense:-lsundials_sunlinsollapackband")
endif()
foreach(name blocks hosts)
  suntimer_add_python_test(parallel-${name} test_${name}.py LABELS full nosan
    ENVIRONMENT ${launch} "TEST_PREFIX=${prefix}" "TEST_MPICC=${MPI_C_COMPILER}"
                "TEST_CHOICE=${choice}")
  set_tests_properties(parallel-${name} PROPERTIES FIXTURES_REQUIRED variant-mpi)
endforeach()
