/* The parts of which the pages are made. */
#ifndef SUNTIMER_PAGE_H
#define SUNTIMER_PAGE_H

#include <stdio.h>

#include "compare/comparison.h"
#include "write/report.h"

/* Print all that comes before and after a page's content. */
void htmlBegin(const char* title, FILE* stream);
void htmlEnd(FILE* stream);

/* Prints any text as text, in an element or a quoted attribute. Control characters are spelt as on
 * the terminal. */
void htmlText(const char* text, FILE* stream);

/* Prints the markup `before`, the text, and the markup `after`. */
void htmlWrapped(const char* before, const char* text, const char* after, FILE* stream);

/* Opens a table row of the class `look`. Sorting keeps it under the nearest shallower row. */
void htmlRow(int depth, const char* look, FILE* stream);

/* A table cell that sorts by `value`, or by its text if that is NaN. The remark may be NULL. */
void htmlCell(double value, const char* text, const char* remark, FILE* stream);

/* An entry of a legend, for one of the fills of page.css. */
void htmlKey(int fill, const char* name, FILE* stream);

/* A run's report, findings first, without its title. */
void htmlReport(const sunTimerReport* report, FILE* stream);

/* The plots of a timeline, or nothing if it is empty. */
void htmlTimeline(const sunTimerTimeline* timeline, FILE* stream);

/* The stacked bars of a comparison. */
void htmlBars(const Comparison* comparison, FILE* stream);

#endif
