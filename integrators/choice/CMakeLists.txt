# suntimer::choice, the choice of linear solver by name.
#
# It is static and names no package among its dependencies: a program adds the one that it uses.
# CVODE and CVODES export the same symbols, so a library that brought one along could hide the other.

# The names alone, for the command: include "choice/spec.h".
add_library(suntimer_spec STATIC names.c spec.c words.c)
target_include_directories(suntimer_spec PUBLIC ..)

if(NOT SUNDIALS_FOUND)
  return()
endif()

add_library(suntimer_choice STATIC attach.c offer.c parse.c plan.c)
add_library(suntimer::choice ALIAS suntimer_choice)
set_target_properties(suntimer_choice PROPERTIES EXPORT_NAME choice POSITION_INDEPENDENT_CODE ON)
target_include_directories(suntimer_choice PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>")

# Every package holds the other solvers and matrices. This one brings headers, core and timer.
target_link_libraries(suntimer_choice PUBLIC SUNDIALS::nvecserial)
if(TARGET SUNDIALS::sunlinsolklu)
  target_link_libraries(suntimer_choice PRIVATE SUNDIALS::sunlinsolklu)
  target_compile_definitions(suntimer_choice PRIVATE SUNTIMER_CHOICE_KLU)
endif()

foreach(package cvode ida arkode)
  if(TARGET SUNDIALS::${package})
    target_sources(suntimer_choice PRIVATE ${package}.c)
  elseif(TARGET SUNDIALS::${package}s)
    string(TOUPPER SUNTIMER_CHOICE_${package}s definition)
    target_sources(suntimer_choice PRIVATE ${package}.c)
    target_compile_definitions(suntimer_choice PRIVATE ${definition})
  endif()
endforeach()

install(TARGETS suntimer_choice EXPORT suntimer-targets)
install(DIRECTORY include/suntimer TYPE INCLUDE)
