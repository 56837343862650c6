/* How the statement tracer, a library of its own, learns of SUNTimer_EnableTrace. */
#ifndef SUNTIMER_TRACE_SWITCH_H
#define SUNTIMER_TRACE_SWITCH_H

#include "../status.h"

/* Points to an int that is not zero while tracing is on. Read it with a relaxed atomic load. */
SUNTIMER_EXPORT const int* SUNTimer_TraceSwitch(void);

#endif
