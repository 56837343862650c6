/* What reports derive from a profile: one call tree for all locations, and totals by timer. */
#ifndef SUNTIMER_SUMMARY_H
#define SUNTIMER_SUMMARY_H

#include "profile.h"

/* A call path, summed over the locations that have it. Siblings differ in name or in solver. */
typedef struct {
  const char* name;
  int parent, depth; /* -1 and 0 for the root */
  int end;           /* the subtree is the paths from this one up to, not including, `end` */
  int solver, entry; /* as in sunTimerNode */
  int owner;         /* the solver of the nearest entry point at or above that has one, or -1 */
  int builtin;       /* its index among the built-in timers, or -1 */
  int timer;         /* its index in the summary's timers; -1 for the root */
  int outermost;     /* no ancestor has its name, so that its time counts towards the timer */
  long long calls;
  double seconds, self_seconds, min_seconds, max_seconds;
} sunTimerPath;

/* A timer, summed over its paths. Time inside itself counts once. */
typedef struct {
  const char* name;
  int builtin, entry;
  long long calls;
  double seconds, self_seconds;
} sunTimerTotal;

typedef struct {
  sunTimerPath* paths; /* in pre-order; there is always a root */
  int path_count;
  sunTimerTotal* timers; /* in the order of their first paths */
  int timer_count;
  int** path_of;  /* path_of[location][node] */
  double seconds; /* the sum of the locations' roots, of which shares are taken */
} sunTimerSummary;

/* The summary, or NULL. It points into the profile, and takes time linear in its nodes. */
sunTimerSummary* sunTimerSummaryCreate(const sunTimerProfile* profile);
void sunTimerSummaryFree(sunTimerSummary* summary);

/* The estimated seconds that timing has added to the run. */
double sunTimerSummaryOverhead(const sunTimerSummary* summary, const sunTimerProfile* profile);

/* The timer with this name, or NULL. */
const sunTimerTotal* sunTimerSummaryTimer(const sunTimerSummary* summary, const char* name);

/* One solver's part of a built-in timer: the paths that it owns. With `builtin` at -1, its entry
 * points instead, whose seconds include nested solvers. */
sunTimerTotal sunTimerSummarySolverTotal(const sunTimerSummary* summary, int solver, int builtin);

#endif
