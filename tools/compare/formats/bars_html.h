/* The chart of a comparison. */
#ifndef SUNTIMER_BARS_HTML_H
#define SUNTIMER_BARS_HTML_H

#include <stdio.h>

#include "compare/analysis/comparison.h"

void htmlBars(const Comparison* comparison, FILE* stream);

#endif
