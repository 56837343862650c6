/* The formats in which the command writes a profile: the module's, and two of its own. */
#ifndef SUNTIMER_REPORT_FORMATS_H
#define SUNTIMER_REPORT_FORMATS_H

#include "profile/profile.h"
#include "write/formats.h"

#define RUN_FORMATS(FIRST, NEXT, LAST)                                                             \
  FIRST(".html", writeReportHtml)                                                                  \
  NEXT(".csv", writeReportCsv)                                                                     \
  SUNTIMER_FORMATS(NEXT, NEXT, LAST)

#define RUN_EXTENSIONS SUNTIMER_EXTENSIONS(RUN_FORMATS)

/* The exit status for a path that writeRun will get: a complaint if it has no known format. */
int checkRunFormat(const char* path);

/* Reads the options of a verb that has only -o and --help. `outputs` has room for `argc`, and gets
 * the paths and a final NULL. Returns the exit status. */
int readOutputs(int argc, char** argv, const char* help, const char** outputs);

/* Writes each of those, or prints the report if there is none. Returns the exit status. */
int writeOutputs(const sunTimerProfile* profile, const char* const* outputs);

#endif
