/* The work-precision plot of a sweep over tolerances. */
#ifndef SUNTIMER_PRECISION_HTML_H
#define SUNTIMER_PRECISION_HTML_H

#include <stdio.h>

#include "compare/analysis/comparison.h"

/* Prints nothing unless configurations have a tolerance factor and an error. */
void htmlWorkPrecision(const Comparison* comparison, FILE* stream);

#endif
