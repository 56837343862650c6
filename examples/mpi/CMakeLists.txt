# The MPI example. It needs a SUNDIALS with ENABLE_MPI, and also builds as a project of its own.
cmake_minimum_required(VERSION 3.18)
project(suntimer_mpi_example C)

if(NOT SUNDIALS_FOUND)
  find_package(SUNDIALS REQUIRED)
endif()
if(NOT TARGET SUNDIALS::nvecparallel)
  message(STATUS "No MPI example: this SUNDIALS was built without ENABLE_MPI")
  return()
endif()
find_package(MPI REQUIRED COMPONENTS C)

add_executable(reaction_mpi reaction_mpi.c)
target_link_libraries(reaction_mpi PRIVATE SUNDIALS::cvode SUNDIALS::nvecparallel MPI::MPI_C m)
