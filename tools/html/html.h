/* The HTML pages: each is one file that needs no network. */
#ifndef SUNTIMER_HTML_H
#define SUNTIMER_HTML_H

#include <stdio.h>

#include "compare/comparison.h"
#include "profile/profile.h"

/* Both return a status, as the other writers do. */
int writeReportHtml(const sunTimerProfile* profile, FILE* stream);
int writeComparisonHtml(const Comparison* comparison, FILE* stream);

#endif
