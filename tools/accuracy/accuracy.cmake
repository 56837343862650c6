# The command reads the solutions that the preload library writes.
target_include_directories(suntimer_command PUBLIC "${PROJECT_SOURCE_DIR}/integrators")
