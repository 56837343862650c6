/* Reads any thread's tree, which may be growing. The caller holds the state lock. */
#ifndef SUNTIMER_TOTALS_H
#define SUNTIMER_TOTALS_H

#include "tree.h"

/* One reading of a thread's clock, for all of its open visits. */
typedef struct {
  sunTimerTree* tree;
  sunTimerTicks now;
  int now_known;
} sunTimerView;

/* What was measured of one node since the last reset. */
sunTimerReading sunTimerTotalsOf(const sunTimerView* view, const sunTimerNodeRecord* node);

/* Makes all that was recorded so far the baseline, which readings leave out. */
void sunTimerTotalsReset(const sunTimerView* view);

#endif
