/* How evenly ranks or threads share each timer. */
#ifndef SUNTIMER_BALANCE_H
#define SUNTIMER_BALANCE_H

#include "summary.h"

typedef struct {
  int members;           /* the ranks or threads over which the seconds are taken */
  double min, mean, max; /* seconds */
  const sunTimerLocation*
      slowest; /* a location of the member with the most; NULL without members */
} sunTimerSpread;

typedef struct {
  int members;            /* all ranks or threads */
  sunTimerSpread timed;   /* of the time inside any timer */
  sunTimerSpread* timers; /* by the summary's index */
  int* solver_members;    /* by the profile's index: how many members ran that solver */
} sunTimerBalance;

/* Over ranks, each with its threads added up, a rank that lacks a timer counts as 0. Over threads,
 * only those that ran a timer count, since most programs have one that just waits. NULL without
 * memory. */
sunTimerBalance* sunTimerBalanceOfRanks(const sunTimerProfile* profile,
                                        const sunTimerSummary* summary);
sunTimerBalance* sunTimerBalanceOfThreads(const sunTimerProfile* profile,
                                          const sunTimerSummary* summary);
void sunTimerBalanceFree(sunTimerBalance* balance);

#endif
