/* A few components, evenly spread over the vector, that stand for the whole solution. All is
 * measured in their tolerances, so that no component's unit matters. These may raise flags. */
#ifndef SUNTIMER_WATCH_SUBSET_H
#define SUNTIMER_WATCH_SUBSET_H

#include "views.h"

enum { SUNTIMER_SUBSET_SIZE = 64 };

typedef struct {
  const void* solver; /* NULL for none */
  long long length;   /* of its vectors */
  int count;
  long long indices[SUNTIMER_SUBSET_SIZE];
  double weights[SUNTIMER_SUBSET_SIZE]; /* 1 where the solver's cannot be seen */
  int has_weights;

  double start;                         /* the first time of this solve */
  double resting[SUNTIMER_SUBSET_SIZE]; /* the values at `rests_since`, which they have kept */
  double rests_since;
  double settling; /* how long after the start they had reached those values, at the latest */
  double last_look;
  int moves;         /* the latest looks in a row at which they had not */
  double settled_at; /* when they first came to rest for long; or NaN */

  double results[SUNTIMER_SUBSET_SIZE]; /* of the last call that was compared */
  double largest_change;                /* from one such call to the next */
  int roughest;                         /* the place in `indices` that had it */
} sunTimerSubset;

/* Takes the attempt's weights, if it shows any. */
void sunTimerSubsetWeigh(sunTimerSubset* subset, const sunTimerAttemptView* attempt);

/* Holds the call's state against the one at rest. The next two need this to come first. */
void sunTimerSubsetFollow(sunTimerSubset* subset, const sunTimerCallView* call);

/* The largest value, and a sum with irregular factors in which no mode is likely to cancel. */
double sunTimerSubsetLargest(const sunTimerSubset* subset, const sunTimerValues* values);
double sunTimerSubsetMixed(const sunTimerSubset* subset, const sunTimerValues* values);

/* Finds the component whose result changes most from call to call. `is_first` starts afresh. */
void sunTimerSubsetCompare(sunTimerSubset* subset, const sunTimerValues* result, int is_first);

/* Whether the solution stays at rest through steps of size `h` that are far longer than it took to
 * settle. */
int sunTimerSubsetIsAtRest(const sunTimerSubset* subset, double h);

#endif
