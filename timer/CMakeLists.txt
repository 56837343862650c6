# The timer module alone, with no SUNDIALS: for its tests and for the command.
#
#   suntimer_profile  the profile, its writers and the findings; include "profile/profile.h", "write/write.h"
#   suntimer_timer    the whole module, static, with no findings
#   suntimer_stubs    the module with instrumentation off

# Builds the module as `target`, of a library `type`, against a sundials_config.h of its own. It has
# the project's findings, unless the last argument is ALONE.
function(suntimer_add_module target type SUNDIALS_USE_INSTRUMENTATION)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  set(config "${CMAKE_CURRENT_BINARY_DIR}/${target}-config")
  if(NOT "ALONE" IN_LIST ARGN)
    set(SUNTIMER_FINDINGS_DIR "${PROJECT_SOURCE_DIR}/integrators/findings")
  endif()
  include("${here}/module.cmake")
  file(CONFIGURE OUTPUT "${config}/sundials/sundials_config.h"
       CONTENT "#define SUNDIALS_VERSION \"none\"\n#cmakedefine SUNDIALS_USE_INSTRUMENTATION\n")
  if(type STREQUAL "PROFILE")
    add_library(${target} STATIC ${SUNTIMER_PROFILE_SOURCES})
  else()
    add_library(${target} ${type} ${SUNTIMER_SOURCES})
  endif()
  set_target_properties(${target} PROPERTIES DEFINE_SYMBOL sundials_timer_EXPORTS
                                             POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PUBLIC "${here}" "${here}/include" "${config}"
                                              "${PROJECT_SOURCE_DIR}/integrators")
  target_link_libraries(${target} PUBLIC ${SUNTIMER_LINK_LIBRARIES})
  target_link_options(${target} PRIVATE ${SUNTIMER_LINK_OPTIONS})
endfunction()

suntimer_add_module(suntimer_profile PROFILE ON)
suntimer_add_module(suntimer_timer STATIC ON ALONE)
suntimer_add_module(suntimer_stubs STATIC OFF)
