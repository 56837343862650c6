# Builds the timer module inside SUNDIALS. src/sundials/CMakeLists.txt includes this file.
#
# A process must have one timer state. From release 7 the module is part of sundials_core. Release
# 6 copies its generic code into every library, so there the module is a library of its own.

set(_timer_folder "${PROJECT_SOURCE_DIR}/src/timer")
include("${_timer_folder}/module.cmake")
set_property(SOURCE ${SUNTIMER_SOURCES} APPEND PROPERTY INCLUDE_DIRECTORIES "${_timer_folder}")

# Without compiler extensions SUNDIALS asks for the POSIX of 1993, which is too old for the module.
if(CMAKE_C_FLAGS MATCHES "_POSIX_C_SOURCE")
  set_property(SOURCE ${SUNTIMER_SOURCES} APPEND PROPERTY COMPILE_OPTIONS -U_POSIX_C_SOURCE)
endif()

file(GLOB _timer_headers "${PROJECT_SOURCE_DIR}/include/sundials/sundials_timer*.h")
install(FILES ${_timer_headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/sundials")

if(TARGET sundials_core)
  set(_timer_home sundials_core)
else()
  set(_timer_home sundials_timer)
  sundials_add_library(sundials_timer SOURCES ${SUNTIMER_SOURCES} OUTPUT_NAME sundials_timer
                       VERSION ${sundialslib_VERSION} SOVERSION ${sundialslib_SOVERSION})
endif()

foreach(_kind IN ITEMS "${_SHARED_LIB_SUFFIX}" "${_STATIC_LIB_SUFFIX}")
  if(TARGET ${_timer_home}${_kind})
    target_link_libraries(${_timer_home}${_kind} PRIVATE ${SUNTIMER_LINK_LIBRARIES})
    if(TARGET sundials_core)
      target_sources(sundials_core_obj${_kind} PRIVATE ${SUNTIMER_SOURCES})
    endif()
  endif()
endforeach()

if(TARGET ${_timer_home}${_SHARED_LIB_SUFFIX})
  target_link_libraries(${_timer_home}${_SHARED_LIB_SUFFIX} PRIVATE ${SUNTIMER_LINK_OPTIONS})
  target_compile_definitions(${_timer_home}_obj${_SHARED_LIB_SUFFIX} PRIVATE ${_timer_home}_EXPORTS)
endif()

if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/../fortran/CMakeLists.txt")
  add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/../fortran" timer_fortran)
endif()

# Gives `library`, whose sources hold probes, the timer module and any further sources.
function(sundials_timer_instrument library)
  foreach(kind IN ITEMS "${_SHARED_LIB_SUFFIX}" "${_STATIC_LIB_SUFFIX}")
    if(NOT TARGET ${library}${kind})
      continue()
    endif()
    if(SUNDIALS_USE_INSTRUMENTATION AND ARGN)
      target_sources(${library}_obj${kind} PRIVATE ${ARGN})
    endif()
    if(SUNDIALS_USE_INSTRUMENTATION AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
      # So that the probes do not keep GCC from inlining what it inlines without them.
      target_compile_options(${library}_obj${kind} PRIVATE
                             $<$<COMPILE_LANGUAGE:C>:--param=large-function-growth=400>)
    endif()
    if(TARGET sundials_core)
      continue()
    endif()

    if(NOT SUNDIALS_USE_INSTRUMENTATION)
      target_link_libraries(${library}${kind} INTERFACE sundials_timer${kind})
      continue()
    endif()
    # Link lines that know nothing of sundials_timer must go on working. An archive holds a copy
    # of the module, of which the linker takes the first. A shared library finds it beside itself.
    target_link_libraries(${library}${kind} PUBLIC sundials_timer${kind})
    if(kind STREQUAL "${_STATIC_LIB_SUFFIX}")
      target_sources(${library}${kind} PRIVATE $<TARGET_OBJECTS:sundials_timer_obj${kind}>)
    elseif(UNIX AND NOT APPLE)
      set_property(TARGET ${library}${kind} APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
    endif()
  endforeach()
endfunction()
