/* The parts of which the pages are made. */
#ifndef SUNTIMER_PAGE_H
#define SUNTIMER_PAGE_H

#include <stdio.h>

/* Print all that comes before and after a page's content. The subject, which may be empty, tells
 * the page from others of its kind among the browser's tabs. */
void htmlBegin(const char* heading, const char* subject, FILE* stream);
void htmlEnd(FILE* stream);

/* Prints any text as text, in an element or a quoted attribute. Control characters are spelt as on
 * the terminal. */
void htmlText(const char* text, FILE* stream);

/* Prints the markup `before`, the text, and the markup `after`. */
void htmlWrapped(const char* before, const char* text, const char* after, FILE* stream);

/* The same in an element that may be narrow: a line may break between the parts of a name. */
void htmlName(const char* before, const char* text, const char* after, FILE* stream);

/* Opens a table row of the class `look`. Sorting keeps it under the nearest shallower row. In a
 * call tree, `fill` is the class of its box in the chart; elsewhere it is NULL. */
void htmlRow(int depth, const char* look, const char* fill, FILE* stream);

/* The title of a table's column. */
void htmlTitle(const char* text, FILE* stream);

/* A table cell that sorts by `value`, or by its text if that is NaN. The remark may be NULL. */
void htmlCell(double value, const char* text, const char* remark, FILE* stream);

#endif
