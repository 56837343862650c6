# suntimer_statements(<target> COUNT|TRACE)
#
# Builds a program or library for `suntimer listing` (COUNT) or `suntimer trace` (TRACE), with
# GCC or Clang. Call it where the target's languages are enabled.
include_guard(GLOBAL)
cmake_policy(VERSION 3.18)

function(suntimer_statements target mode)
  string(TOUPPER "${mode}" mode)
  if(NOT TARGET "${target}" OR NOT mode MATCHES "^(COUNT|TRACE)$" OR ARGN)
    message(FATAL_ERROR "suntimer_statements takes a target and COUNT or TRACE, not: ${ARGV}")
  endif()
  if(mode STREQUAL "TRACE" AND NOT TARGET suntimer::trace)
    message(FATAL_ERROR "suntimer_statements: statement traces need Linux")
  endif()

  # Optimisation merges and moves the blocks that GCC counts and that both compilers trace.
  set(GNU_COUNT -O0 --coverage -fprofile-update=atomic)
  set(GNU_TRACE -O0 -g -fsanitize-coverage=trace-pc)
  set(Clang_TRACE -O0 -g -fsanitize-coverage=bb,no-prune,trace-pc)
  # With %m, executions add up in one file. It lies beside the target, whatever the working folder.
  get_target_property(type ${target} TYPE)
  if(type MATCHES "EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY")
    set(counts "$<TARGET_FILE:${target}>.counts/%m.profraw")
  else()
    set(counts "%m.profraw")
  endif()
  set(Clang_COUNT "-fprofile-instr-generate=${counts}" -fcoverage-mapping -fprofile-update=atomic)

  set(families "")
  foreach(language C CXX Fortran)
    string(REGEX MATCH "^GNU$|Clang$" family "${CMAKE_${language}_COMPILER_ID}")
    if(family)
      list(APPEND families ${family})
      target_compile_options(${target}
                             PRIVATE "$<$<COMPILE_LANGUAGE:${language}>:${${family}_${mode}}>")
    endif()
  endforeach()
  if(NOT families)
    message(FATAL_ERROR "suntimer_statements: ${target} must be compiled with GCC or Clang")
  endif()

  # A static or object library passes what it needs at link time on to its users.
  set(scope PRIVATE)
  if(type MATCHES "STATIC_LIBRARY|OBJECT_LIBRARY")
    set(scope INTERFACE)
  endif()
  if(mode STREQUAL "TRACE")
    # As properties, because a target may use only one of target_link_libraries' two forms.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES suntimer::trace)
    if(scope STREQUAL "INTERFACE")
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES suntimer::trace)
    endif()
    if(type STREQUAL "EXECUTABLE")
      # A traced library that comes through dlopen then joins the program's trace.
      target_link_options(${target} PRIVATE
                          "LINKER:--export-dynamic-symbol=__sanitizer_cov_trace_pc")
    endif()
  else()
    foreach(language C CXX Fortran)
      target_link_options(
        ${target} ${scope} "$<$<LINK_LANG_AND_ID:${language},GNU>:--coverage>"
        "$<$<LINK_LANG_AND_ID:${language},Clang,AppleClang>:-fprofile-instr-generate>")
    endforeach()
    # The build id tells this target's counts from those of others.
    target_link_options(${target} ${scope} "$<$<PLATFORM_ID:Linux>:LINKER:--build-id>")
    if("Clang" IN_LIST families AND scope STREQUAL "PRIVATE")
      # Clang would add the counts of an earlier build to those of this one.
      add_custom_command(TARGET ${target} POST_BUILD VERBATIM
                         COMMAND "${CMAKE_COMMAND}" -E rm -rf "$<TARGET_FILE:${target}>.counts")
    endif()
  endif()
endfunction()
