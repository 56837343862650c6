/* What the files of the statement trace library share. */
#ifndef SUNTIMER_TRACER_H
#define SUNTIMER_TRACER_H

#include "format.h"

#pragma GCC visibility push(hidden)

/* Set by this library's SUNTimer_EnableTrace. */
extern int sunTimerTracerPaused;

/* Reads the environment, once. Returns the limit on each block's executions, or 0. */
uint64_t sunTimerTracerConfigure(void);

/* Appends an empty chunk with this header to the file, and maps it. If the file cannot grow it
 * returns NULL from then on, after one line on stderr. */
TraceChunk* sunTimerTracerAppend(const TraceHeader* header);

#pragma GCC visibility pop

#endif
