# The choice of linear solver by name.

# The names alone, for the command: include "choice/name/spec.h".
file(GLOB name_sources CONFIGURE_DEPENDS name/*.c)
add_library(suntimer_spec STATIC ${name_sources} ../sundials/linear_solvers.c)
target_include_directories(suntimer_spec PUBLIC ..)

# All that needs no header of SUNDIALS. The preload library compiles these too, and problem.c.
file(GLOB shared_sources CONFIGURE_DEPENDS *.c krylov/*.c mass/*.c memory/*.c name/*.c newton/*.c
     packages/*.c ranks/*.c ../sparse/*.c ../sundials/*.c)
list(FILTER shared_sources EXCLUDE REGEX "/problem\\.c$")
list(APPEND shared_sources ../sundials/call/callbacks.c ../sundials/call/functions.c)

if(NOT SUNDIALS_FOUND)
  return()
endif()

# suntimer::choice is static and names no package among its dependencies: a program adds the one that
# it uses. CVODE and CVODES export the same symbols, so one that came along could hide the other.
add_library(suntimer_choice STATIC ${shared_sources} driver/attach.c driver/blocks.c driver/host.c driver/linked.c
                                   driver/offer.c)
add_library(suntimer::choice ALIAS suntimer_choice)
set_target_properties(suntimer_choice PROPERTIES EXPORT_NAME choice POSITION_INDEPENDENT_CODE ON)
target_include_directories(suntimer_choice PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>"
  PRIVATE .. "${PROJECT_SOURCE_DIR}/timer")
target_compile_definitions(suntimer_choice PRIVATE SUNTIMER_SUNREALTYPE)

# Every package holds the other solvers and matrices. This one brings headers, core and timer.
target_link_libraries(suntimer_choice PUBLIC SUNDIALS::nvecserial PRIVATE $<$<BOOL:${UNIX}>:m>)
if(TARGET SUNDIALS::sunlinsolklu)
  target_link_libraries(suntimer_choice PRIVATE SUNDIALS::sunlinsolklu)
  target_compile_definitions(suntimer_choice PRIVATE SUNTIMER_CHOICE_KLU)
endif()
if(TARGET SUNDIALS::sunlinsollapackdense)
  target_link_libraries(suntimer_choice PRIVATE SUNDIALS::sunlinsollapackdense
                                                SUNDIALS::sunlinsollapackband)
  target_compile_definitions(suntimer_choice PRIVATE SUNTIMER_CHOICE_LAPACK)
endif()

foreach(package cvode ida arkode kinsol)
  if(TARGET SUNDIALS::${package})
    target_sources(suntimer_choice PRIVATE driver/${package}.c)
  elseif(TARGET SUNDIALS::${package}s)
    string(TOUPPER SUNTIMER_CHOICE_${package}s definition)
    target_sources(suntimer_choice PRIVATE driver/${package}.c)
    target_compile_definitions(suntimer_choice PRIVATE ${definition})
  endif()
endforeach()

if(TARGET SUNDIALS::arkode)
  target_sources(suntimer_choice PRIVATE driver/arkode_parameters.c)
endif()

foreach(package cvodes idas)
  if(TARGET SUNDIALS::${package})
    target_sources(suntimer_choice PRIVATE driver/${package}_backward.c driver/backward.c)
  endif()
endforeach()

install(TARGETS suntimer_choice EXPORT suntimer-targets)
install(DIRECTORY include/suntimer TYPE INCLUDE)
