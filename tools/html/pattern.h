/* The picture of a Jacobian's pattern. */
#ifndef SUNTIMER_HTML_PATTERN_H
#define SUNTIMER_HTML_PATTERN_H

#include <stdio.h>

#include "profile/jacobian.h"

/* Prints nothing where there is no pattern. */
void htmlPattern(const sunTimerPattern* pattern, FILE* stream);

#endif
