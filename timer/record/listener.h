/* What the recorders tell the process, which writes the files. */
#ifndef SUNTIMER_LISTENER_H
#define SUNTIMER_LISTENER_H

#include "../system/counter.h"

/* The region trace's buffer for one thread. */
typedef struct sunTimerTrace sunTimerTrace;

/* Each is called on the thread that records, with no lock held. */
typedef struct {
  void (*will_record)(void); /* at least before the first visit of a process or a forked child */
  void (*time_passes)(void); /* about every millisecond, where SUNTIMER_INTERVAL is set */

  /* Only where SUNTIMER_TRACE is set. The first says whether to trace the visit that begins now.
   * The second gets such a visit, or one stretch of it if it overlaps others. */
  int (*wants_visit)(sunTimerTrace** trace, int thread, int id);
  void (*add_visit)(sunTimerTrace* trace, int id, sunTimerTicks start, sunTimerTicks ticks);
} sunTimerListener;

#endif
