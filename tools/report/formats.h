/* The formats in which the command writes a profile: the module's, and two of its own. */
#ifndef SUNTIMER_REPORT_FORMATS_H
#define SUNTIMER_REPORT_FORMATS_H

#include "write/formats.h"

#define RUN_FORMATS(FIRST, NEXT, LAST)                                                             \
  FIRST(".html", writeReportHtml)                                                                  \
  NEXT(".csv", writeReportCsv)                                                                     \
  SUNTIMER_FORMATS(NEXT, NEXT, LAST)

#define RUN_EXTENSIONS SUNTIMER_EXTENSIONS(RUN_FORMATS)

#endif
