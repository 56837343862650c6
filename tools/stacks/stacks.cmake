# libdw unwinds stacks and reads symbols. The C++ run-time library decodes C++ names.
find_path(LIBDW_INCLUDE_DIR elfutils/libdwfl.h REQUIRED)
find_library(LIBDW_LIBRARY dw REQUIRED)
target_include_directories(suntimer_command SYSTEM PRIVATE "${LIBDW_INCLUDE_DIR}")
target_link_libraries(suntimer_command PUBLIC "${LIBDW_LIBRARY}" stdc++)
