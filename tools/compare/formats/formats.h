/* The formats in which a comparison is written. Each writer returns a status, as a profile's does.
 */
#ifndef SUNTIMER_COMPARE_FORMATS_H
#define SUNTIMER_COMPARE_FORMATS_H

#include <stdio.h>

#include "compare/analysis/comparison.h"

#define COMMAND_LEAD "To use it with the program as it is:"

/* For a terminal: the rows, the explanations, and then the outcome. */
int writeComparisonText(const Comparison* comparison, FILE* stream);

/* The outcome alone: ranking, failures, warnings and verdict. */
int writeComparisonOutcome(const Comparison* comparison, FILE* stream);

int writeComparisonMarkdown(const Comparison* comparison, FILE* stream);
int writeComparisonCsv(const Comparison* comparison, FILE* stream);
int writeComparisonHtml(const Comparison* comparison, FILE* stream);
int writeComparisonJson(const Comparison* comparison, FILE* stream);

#endif
