# suntimer_add_failing_test(name source library)
#
# A unit test whose source includes failing.h. Apple's and Microsoft's linkers cannot wrap malloc.

function(suntimer_add_failing_test name source library)
  if(APPLE OR MSVC)
    return()
  endif()
  string(REPLACE "-" "_" target ${name})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE ${library})
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
  target_link_options(${target} PRIVATE "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc")
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES LABELS unit)
endfunction()
