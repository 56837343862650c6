/* The clock that times visits, and its rate. */
#ifndef SUNTIMER_CLOCK_H
#define SUNTIMER_CLOCK_H

#include "counter.h"

typedef enum {
  SUNTIMER_CLOCK_COUNTER,
  SUNTIMER_CLOCK_MONOTONIC,
  SUNTIMER_CLOCK_CPU
} sunTimerClockKind;

/* Chooses the clock, once, and returns it: an untrustworthy counter gives the monotonic clock. */
sunTimerClockKind sunTimerClockStart(sunTimerClockKind wanted);
const char* sunTimerClockName(void);

/* The chosen clock, on the calling thread. */
sunTimerTicks sunTimerClockNow(void);

/* The chosen clock, or the monotonic one in place of CPU time. It has the same rate. */
sunTimerTicks sunTimerClockWall(void);

/* A handle by which other threads can read the calling thread's clock while that thread lives.
 * Reading it gives false where the system has no way. */
long sunTimerClockHandle(void);
int sunTimerClockOf(long handle, sunTimerTicks* now);

/* Seconds per tick. The counter is measured against the monotonic clock from sunTimerClockStart
 * until now, so there is no start-up delay, and no time so far is off by more than the error of
 * one reading. Unless NULL, *valid is set to the ticks for which that stays so. */
double sunTimerClockRate(sunTimerTicks* valid);

/* Measures the ticks that one reading takes, and the smallest step seen. */
void sunTimerClockCost(double* reading, double* step);

#endif
