# The Fortran module, as a part of SUNDIALS' build: the library sundials_ftimer_mod.
# SUNDIALS installs the .mod file along with its own.
if(NOT BUILD_FORTRAN_MODULE_INTERFACE AND NOT SUNDIALS_ENABLE_FORTRAN)
  return()
endif()

if(TARGET sundials_core)
  set(timer_library sundials_core)
else()
  set(timer_library sundials_timer)
endif()
set(module_folder "${CMAKE_Fortran_MODULE_DIRECTORY}_{{libtype}}")

sundials_add_library(sundials_ftimer_mod
  SOURCES sundials_timer_mod.f90
  LINK_LIBRARIES PUBLIC ${timer_library}
  INCLUDE_DIRECTORIES PUBLIC $<BUILD_INTERFACE:${module_folder}>
                             $<INSTALL_INTERFACE:${Fortran_INSTALL_MODDIR}>
  PROPERTIES Fortran_MODULE_DIRECTORY "${module_folder}" WINDOWS_EXPORT_ALL_SYMBOLS ON
  OUTPUT_NAME sundials_ftimer_mod
  VERSION ${sundialslib_VERSION}
  SOVERSION ${sundialslib_SOVERSION}
)
