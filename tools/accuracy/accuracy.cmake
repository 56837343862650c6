# The command reads the solutions that the preload library writes, and the names of solvers.
target_include_directories(suntimer_command PUBLIC "${PROJECT_SOURCE_DIR}/integrators")
target_link_libraries(suntimer_command PUBLIC suntimer_spec)
