# Read by SUNDIALS' own build just after its project(): finds KLU and LAPACK, and keeps the
# folders of this machine out of the libraries.

# The default of later releases. Without one, the check for KLU in 6.0.0 cannot be configured.
set(CMAKE_C_STANDARD 99 CACHE STRING "")

# From 7.7 the options' names begin with SUNDIALS_.
file(STRINGS "${PROJECT_SOURCE_DIR}/cmake/SundialsTPLOptions.cmake" renamed REGEX SUNDIALS_ENABLE_KLU)
set(enable ENABLE)
if(renamed)
  set(enable SUNDIALS_ENABLE)
endif()

string(TOLOWER "${SUNDIALS_PRECISION}" precision)
if(NOT precision MATCHES "single|extended") # KLU has double precision only.
  set(${enable}_KLU ON CACHE BOOL "")
endif()
if(${enable}_KLU)
  find_path(KLU_INCLUDE_DIR klu.h PATH_SUFFIXES suitesparse REQUIRED)
  find_library(KLU_LIBRARY klu HINTS "${KLU_LIBRARY_DIR}" REQUIRED)
endif()

# The tests cover the LAPACK solvers where there is a LAPACK for SUNDIALS' index type.
if(SUNTIMER_TRY_LAPACK)
  if(NOT SUNDIALS_INDEX_SIZE STREQUAL "32")
    set(width 64)
  endif()
  find_library(LAPACK_LIBRARY lapack${width})
  find_library(BLAS_LIBRARY blas${width})
  if(LAPACK_LIBRARY AND BLAS_LIBRARY)
    set(${enable}_LAPACK ON CACHE BOOL "" FORCE)
    set(LAPACK_LIBRARIES "${LAPACK_LIBRARY};${BLAS_LIBRARY}" CACHE STRING "")
    if(renamed)
      set(SUNDIALS_ENABLE_LAPACK_CHECKS OFF CACHE BOOL "")
    else()
      set(LAPACK_WORKS ON CACHE BOOL "")
    endif()
    # Told the form of the symbols, neither 7.x nor 6.x needs a Fortran compiler.
    foreach(spelling SUNDIALS_LAPACK SUNDIALS_F77_FUNC)
      set(${spelling}_CASE lower CACHE STRING "")
      set(${spelling}_UNDERSCORES one CACHE STRING "")
    endforeach()
  endif()
endif()

# Error messages quote __FILE__, and must read the same from every variant.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-fmacro-prefix-map=${PROJECT_SOURCE_DIR}=../source>")
endif()

# Lets the libraries of `folder` and below find each other wherever the prefix is moved.
function(suntimer_relocate folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  get_property(folders DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  set_property(TARGET ${targets} PROPERTY INSTALL_NAME_DIR "@rpath")
  set_property(TARGET ${targets} PROPERTY INSTALL_RPATH
               "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
  foreach(inner IN LISTS folders)
    suntimer_relocate("${inner}")
  endforeach()
endfunction()
cmake_language(DEFER CALL suntimer_relocate "${PROJECT_SOURCE_DIR}")

# The package file of 6.0.0 and 6.1.0 is invalid CMake: an unset option leaves "if( AND ...".
function(suntimer_mend_package_file path)
  if(EXISTS "${path}")
    file(READ "${path}" text)
    string(REPLACE "if( AND" "if(FALSE AND" text "${text}")
    file(WRITE "${path}" "${text}")
  endif()
endfunction()
cmake_language(DEFER CALL suntimer_mend_package_file "${PROJECT_BINARY_DIR}/SUNDIALSConfig.cmake")
