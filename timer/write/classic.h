/* The block that PrintTimings prints. Scripts parse it, so its text and columns are fixed. */
#ifndef SUNTIMER_CLASSIC_H
#define SUNTIMER_CLASSIC_H

#include <stdio.h>

/* `seconds` holds the classic timers by index, or is NULL with instrumentation off. */
void sunTimerWriteClassic(const double* seconds, FILE* stream);

#endif
