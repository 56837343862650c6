# The parts of the timer module by which the command makes a profile of another process's memory.
set(timer "${PROJECT_SOURCE_DIR}/timer")
file(GLOB snapshot_sources CONFIGURE_DEPENDS "${timer}/notes/*.c" "${timer}/notes/evidence/*.c")
foreach(name record/frame record/totals snapshot/estimate snapshot/log_copy snapshot/stand
             snapshot/stopped snapshot/subject_reader system/clock system/locks system/process
             process/environment)
  list(APPEND snapshot_sources "${timer}/${name}.c")
endforeach()
add_library(suntimer_snapshot STATIC ${snapshot_sources})
target_compile_definitions(suntimer_snapshot PRIVATE _GNU_SOURCE)
target_link_libraries(suntimer_snapshot PUBLIC suntimer_profile)
target_link_libraries(suntimer_command PUBLIC suntimer_snapshot)
