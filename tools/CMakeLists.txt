# The suntimer command.
#
#   suntimer          the program, in bin/ of the build folder
#   suntimer_command  all of it but main(), for tests and fuzzers
#
# Each */*.cmake is included once both targets exist.

include(GNUInstallDirs)
include("${CMAKE_CURRENT_LIST_DIR}/embed.cmake")
find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.c")
add_library(suntimer_command STATIC ${sources})
target_include_directories(suntimer_command PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(suntimer_command SYSTEM PUBLIC "${JANSSON_INCLUDE_DIR}")
target_compile_definitions(suntimer_command PUBLIC _GNU_SOURCE)
target_link_libraries(suntimer_command PUBLIC suntimer_profile suntimer_spec "${JANSSON_LIBRARY}"
                                              m -pthread)

add_executable(suntimer main.c)
target_link_libraries(suntimer PRIVATE suntimer_command)
set_target_properties(suntimer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
install(TARGETS suntimer RUNTIME DESTINATION bin)

file(GLOB extras CONFIGURE_DEPENDS */*.cmake)
foreach(extra IN LISTS extras)
  include("${extra}")
endforeach()
