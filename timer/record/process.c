/* The module's life in a process: its start, forks, and the exit. */
#include "process.h"

#include <stdlib.h>

#include "../system/guard.h"
#include "environment.h"
#include "output.h"
#include "recorder.h"
#include "trace.h"

static int started;

static void forked(void) {
  sunTimerOutputForked();
  sunTimerTraceForked();
  sunTimerRecordersForked();
}

static void programEnds(void) {
  sunTimerRecordersEnd();
  sunTimerOutputAtExit();
  sunTimerTraceAtExit(sunTimerMine);
  sunTimerThreadsStop();
}

static int startGuarded(void* unused) {
  (void)unused;
  sunTimerSettingsRead(&sunTimerSettings, getenv, stderr);
  /* A trace is written as it goes, so it needs a clock whose rate is known from the start. */
  const int traced = sunTimerSettings.trace && sunTimerSettings.clock == SUNTIMER_CLOCK_COUNTER;
  const sunTimerClockKind clock =
      sunTimerClockStart(traced ? SUNTIMER_CLOCK_MONOTONIC : sunTimerSettings.clock);
  sunTimerOutputStart();
  sunTimerThreadsStart(sunTimerRecorderThreadEnds, forked);
  sunTimerRecordersStart(clock);
  return atexit(programEnds);
}

static void start(void) {
  sunTimerGuarded(startGuarded, NULL);
  SUNTIMER_STORE(started, 1);
}

/* The run begins when the library is loaded, or else at its first use. */
#if defined(__GNUC__) || defined(__clang__)
__attribute__((constructor))
#endif
void sunTimerBegin(void) {
  if (!SUNTIMER_LOAD(started)) sunTimerOnce(start);
}
