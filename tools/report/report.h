/* The formats of a report that only the command writes. */
#ifndef SUNTIMER_REPORT_VERB_H
#define SUNTIMER_REPORT_VERB_H

#include "write/write.h"

/* One table with a row for each timer, call path, counter, setting, label, value and warning. */
int writeReportCsv(const sunTimerProfile* profile, FILE* stream);

#endif
