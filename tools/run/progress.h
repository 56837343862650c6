/* The lines of --progress. */
#ifndef SUNTIMER_RUN_PROGRESS_H
#define SUNTIMER_RUN_PROGRESS_H

#include "live/state.h"

/* What one line leaves for the next. It starts out zeroed. */
typedef struct {
  double seconds, t, end; /* as in the state of that line */
  int has_told_error;
} Progress;

/* Prints one line on stderr. */
void showProgressLine(Progress* progress, const RunState* state);

#endif
