/* A run's report as HTML. */
#ifndef SUNTIMER_REPORT_PAGE_H
#define SUNTIMER_REPORT_PAGE_H

#include <stdio.h>

#include "write/report.h"

/* One file that needs no network. Returns a status, as the other writers do. */
int writeReportHtml(const sunTimerProfile* profile, FILE* stream);

/* For a page's title, newly allocated: the run's command without folders, `detail`, and its date.
 */
char* subjectOfRun(const sunTimerProfile* profile, const char* detail);

/* The report as a part of another page: findings first, without its title. */
void htmlReport(const sunTimerReport* report, FILE* stream);

#endif
