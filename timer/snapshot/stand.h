/* Where a thread stands: in which solver, and at which simulated time.
 *
 * These read what is the thread's alone. If it is still running, the figures are of slightly
 * different moments. */
#ifndef SUNTIMER_STAND_H
#define SUNTIMER_STAND_H

#include "../record/recorder.h"

typedef struct {
  const sunTimerLog* log;     /* or NULL */
  const sunTimerBatch* batch; /* NULL where no solver takes steps or has taken any */
  double t, h, end;           /* as in sunTimerStop */
} sunTimerStand;

/* Of the open solvers, those that take steps come first, and of these the outermost or the
 * innermost. With none open, it is the last that took steps. */
sunTimerStand sunTimerOutermostStand(const sunTimerRecorder* recorder);
sunTimerStand sunTimerInnermostStand(const sunTimerRecorder* recorder);

#endif
