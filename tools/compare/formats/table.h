/* A comparison's tables as cells of text, for the terminal and for Markdown. */
#ifndef SUNTIMER_TABLE_H
#define SUNTIMER_TABLE_H

#include "compare/analysis/comparison.h"
#include "texts.h"

/* The first row is the head. The caller frees the cells. */
typedef struct {
  Texts cells;
  int columns;
  int numbers_end; /* the columns from 1 up to this one hold numbers */
} Table;

/* The configurations that finished, the fastest first, with their ratios to the baseline. */
Table rankingTable(const Comparison* comparison);

/* The measure, timers, counters, values and labels. After the names, each configuration that
 * finished has two columns: the figure, and its ratio to the baseline's. */
Table sideBySideTable(const Comparison* comparison);

/* The same for some of those that finished, in the order of `indices`. */
Table sideBySideTableOf(const Comparison* comparison, const int* indices, int count);

#endif
