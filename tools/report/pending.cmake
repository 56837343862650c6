# Keeps the command linking until every verb and writer exists.
set(text "#include <stdlib.h>\n")
foreach(name verbRun verbCompare verbSweep verbMerge verbListing verbTrace writeReportHtml
             writeComparisonHtml sunTimerMerge sunTimerWriteText sunTimerWriteCube)
  string(APPEND text "__attribute__((weak)) void ${name}(void) { abort(); }\n")
endforeach()
file(CONFIGURE OUTPUT pending.c CONTENT "${text}")
add_library(suntimer_pending STATIC "${CMAKE_CURRENT_BINARY_DIR}/pending.c")
target_link_libraries(suntimer_command PUBLIC suntimer_pending)
