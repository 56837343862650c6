# The statement trace library, and the function that builds a user's target for listings or traces.
include("${CMAKE_CURRENT_LIST_DIR}/SuntimerStatements.cmake")
install(FILES SuntimerStatements.cmake DESTINATION lib/cmake/suntimer)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_library(suntimer_trace STATIC file.c record.c switch.c)
add_library(suntimer::trace ALIAS suntimer_trace)
set_target_properties(suntimer_trace PROPERTIES EXPORT_NAME trace POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(suntimer_trace PRIVATE _GNU_SOURCE)
# A parent project's flags must not make the library trace itself.
target_compile_options(suntimer_trace PRIVATE -fno-sanitize-coverage=trace-pc)
target_include_directories(
  suntimer_trace PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_LIST_DIR}/include>"
                        "$<INSTALL_INTERFACE:include>")
target_link_libraries(suntimer_trace PUBLIC pthread ${CMAKE_DL_LIBS})

install(TARGETS suntimer_trace EXPORT suntimer-targets ARCHIVE DESTINATION lib)
install(DIRECTORY include/ DESTINATION include)
