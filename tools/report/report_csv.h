/* A report as CSV. */
#ifndef SUNTIMER_REPORT_CSV_H
#define SUNTIMER_REPORT_CSV_H

#include "write/write.h"

/* One table with a row for each timer, call path, counter, setting, label, value and warning. */
int writeReportCsv(const sunTimerProfile* profile, FILE* stream);

#endif
