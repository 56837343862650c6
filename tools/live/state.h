/* How far a run has got, while it goes on. */
#ifndef SUNTIMER_LIVE_STATE_H
#define SUNTIMER_LIVE_STATE_H

#include <sys/types.h>

#include "profile/profile.h"

typedef struct {
  /* All that has been recorded, by processes that have ended and by those that run on this host;
   * NULL while that is nothing. */
  sunTimerProfile* profile;
  double seconds;        /* since the run began, where a launch gives the state */
  double solver_seconds; /* in entry points, open ones too; the slowest rank's, as --by solver */
  long long steps;       /* of all solvers, on the rank that has taken most */

  /* Of the solver in the lowest rank's oldest process that has one; NaN where unknown. */
  double t, h;
  double end; /* the time that it is making for */

  int error;    /* the errno with which a process on this host could not be read, or 0 */
  pid_t unread; /* that process */
} RunState;

#endif
