/* What one running process has recorded so far, read from outside. */
#ifndef SUNTIMER_LIVE_READING_H
#define SUNTIMER_LIVE_READING_H

#include "notice.h"
#include "profile/profile.h"

typedef struct {
  sunTimerProfile* profile; /* never complete; the reader frees it */
  double t, h, end;         /* as in timer/snapshot/stand.h, of the first thread that has them */
  long long moment;         /* at which it was taken */
} Reading;

/* The clock's rate takes a moment to measure. The first reading waits for that, unless this has
 * been called earlier. */
void startReadingClock(void);

/* For the moments of notices and readings. */
double secondsSinceMoment(long long moment);

/* Returns 0 or an errno: ESRCH if the process has gone or is on another host, EPERM if the system
 * forbids it, EPROTO if it has another build of the timer module, and EAGAIN if it made no sense.
 */
int readProcess(const Notice* notice, Reading* reading);

#endif
