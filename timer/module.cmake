# The timer module's sources and needs, for SUNDIALS' build and for the module's own.
#
#   SUNTIMER_SOURCES          the module, or its stubs without SUNDIALS_USE_INSTRUMENTATION
#   SUNTIMER_PROFILE_SOURCES  the profile and its writers, without the recorder
#   SUNTIMER_LINK_LIBRARIES   what a library that holds the module must link
#   SUNTIMER_LINK_OPTIONS     what a shared library that holds it should be linked with
#
# Findings come from SUNTIMER_FINDINGS_DIR, or from findings/ beside this file, and their tables
# from sundials/ beside that. With no sources there, reports have no findings.

file(GLOB SUNTIMER_PROFILE_SOURCES CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/profile/*.c"
     "${CMAKE_CURRENT_LIST_DIR}/write/*.c" "${CMAKE_CURRENT_LIST_DIR}/system/scratch.c"
     "${CMAKE_CURRENT_LIST_DIR}/system/stream.c")
if(NOT SUNTIMER_FINDINGS_DIR)
  set(SUNTIMER_FINDINGS_DIR "${CMAKE_CURRENT_LIST_DIR}/findings")
endif()
file(GLOB _timer_findings CONFIGURE_DEPENDS "${SUNTIMER_FINDINGS_DIR}/*.c"
     "${SUNTIMER_FINDINGS_DIR}/../sundials/*.c")
if(NOT _timer_findings)
  set(_timer_findings "${CMAKE_CURRENT_LIST_DIR}/no_findings.c")
endif()
list(APPEND SUNTIMER_PROFILE_SOURCES ${_timer_findings})
set(SUNTIMER_LINK_LIBRARIES "")
set(SUNTIMER_LINK_OPTIONS "")

if(SUNDIALS_USE_INSTRUMENTATION)
  set(SUNTIMER_SOURCES "")
  foreach(_folder system notes notes/evidence record snapshot process api)
    file(GLOB _timer_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/${_folder}/*.c")
    list(APPEND SUNTIMER_SOURCES ${_timer_sources})
  endforeach()
  list(APPEND SUNTIMER_SOURCES ${SUNTIMER_PROFILE_SOURCES})
  list(REMOVE_DUPLICATES SUNTIMER_SOURCES)
  if(UNIX)
    set(SUNTIMER_LINK_LIBRARIES -pthread m)
  endif()
  if(UNIX AND NOT APPLE)
    # The totals outlive dlclose, so that a program that loads SUNDIALS twice gets one report.
    set(SUNTIMER_LINK_OPTIONS "-Wl,-z,nodelete")
  endif()
else()
  file(GLOB SUNTIMER_SOURCES CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/stubs*.c"
       "${CMAKE_CURRENT_LIST_DIR}/write/classic.c")
endif()

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM" AND NOT MSVC)
  # Clang would drop the code that restores errno after an allocation, and compute both sides of a
  # branch that keeps a floating-point flag from being raised.
  set(_timer_flags -std=gnu99 -fvisibility=hidden -ftrapping-math -fno-builtin-malloc
                   -fno-builtin-calloc -fno-builtin-realloc -fno-builtin-free)
  # Pairs of words that were just stored singly are slow to load as one.
  list(APPEND _timer_flags -fno-tree-vectorize -fno-tree-slp-vectorize)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND SUNDIALS_USE_INSTRUMENTATION)
    # So that a report can be written from a signal handler: see system/scratch.h.
    list(APPEND _timer_flags -Dmalloc=sunTimerLibcMalloc -Dcalloc=sunTimerLibcCalloc
         -Drealloc=sunTimerLibcRealloc -Dfree=sunTimerLibcFree -Dqsort=sunTimerLibcQsort)
  endif()
  set_source_files_properties(${SUNTIMER_SOURCES} PROPERTIES COMPILE_OPTIONS "${_timer_flags}")
endif()
