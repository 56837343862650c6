/* The module's life in a process: its start, forks, and the ways in which a process ends. */
#include "process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "../record/recorder.h"
#include "../status.h"
#include "../system/guard.h"
#include "../system/process.h"
#include "../system/stream.h"
#include "environment.h"
#include "output.h"
#include "sharing.h"
#include "trace.h"

int sunTimerHasStarted;
static int adopted;

static const sunTimerListener listener = {.will_record = sunTimerCopyRecords,
                                          .time_passes = sunTimerOutputIfDue,
                                          .wants_visit = sunTimerTraceWants,
                                          .add_visit = sunTimerTraceAdd};

static void forked(void) {
  sunTimerCopyForked();
  sunTimerTraceForked();
  sunTimerRecordersForked();
}

/* False in a child of vfork or clone, which has its parent's figures and perhaps its memory. */
static int isOurProcess(void) { return sunTimerThisProcess()->pid == sunTimerProcessId(); }

/* The program's last output comes before a report on the same stream. It is the program's own
 * write, so a signal that it raises is the program's too. */
static void flushProgramOutput(void) {
  for (const char* target = sunTimerSettings.targets; *target; target += strlen(target) + 1) {
    if (sunTimerStreamOf(target)) sunTimerStreamFlushIfFree(sunTimerStreamOf(target));
  }
}

static void writeLast(sunTimerFate fate) {
  const int even_if_empty = !adopted && !sunTimerThisProcess()->forked;
  sunTimerRecordersEnd();
  sunTimerOutputAtEnd(fate, even_if_empty);
  if (sunTimerThreadRecorder) sunTimerTreeTraceOpenVisits(&sunTimerThreadRecorder->tree);
  sunTimerTraceFinish(even_if_empty);
}

static void setUnsaved(void) {
  sunTimerCopiesLock();
  sunTimerThisCopy()->unsaved = 1;
  sunTimerCopiesUnlock();
  sunTimerCopySetMissing(1);
}

static void meetLocked(sunTimerFate fate) {
  if (fate == SUNTIMER_CARRIES_ON) {
    if (sunTimerCopyHasRecorded()) setUnsaved();
  } else if (fate == SUNTIMER_EXECUTES) {
    if (sunTimerCopyHasRecorded()) writeLast(fate);
  } else {
    writeLast(fate);
    sunTimerCopyLeave();
  }
}

static void meet(sunTimerFate fate) {
  if (!sunTimerSettings.targets[0] && !sunTimerSettings.trace) return;
  const int saved = errno;
  if (fate == SUNTIMER_EXITS) flushProgramOutput();
  if (sunTimerTryLockAll()) {
    if (sunTimerThisCopy()->meet) meetLocked(fate);
    sunTimerUnlockAll();
  }
  errno = saved;
}

void sunTimerProcessMeets(sunTimerFate fate) {
  if (!SUNTIMER_LOAD(sunTimerHasStarted) || !isOurProcess()) return;
  const sunTimerCopy* copy = SUNTIMER_LOAD(sunTimerThisProcess()->copies);
  for (; copy; copy = SUNTIMER_LOAD(copy->next)) {
    void (*const meet_there)(sunTimerFate) = SUNTIMER_LOAD(copy->meet);
    if (meet_there) meet_there(fate);
  }
}

/* At the exit, and when the library that holds this copy is unloaded. */
static void copyEnds(void) {
  if (adopted) return;
  if (isOurProcess()) meet(SUNTIMER_EXITS);
  sunTimerThreadsStop();
}

static int startGuarded(void* unused) {
  (void)unused;
  sunTimerSettingsRead(&sunTimerSettings, getenv, stderr);
  /* A trace is written as it goes, so it needs a clock whose rate is known from the start. */
  const int traced = sunTimerSettings.trace && sunTimerSettings.clock == SUNTIMER_CLOCK_COUNTER;
  const sunTimerClockKind clock =
      sunTimerClockStart(traced ? SUNTIMER_CLOCK_MONOTONIC : sunTimerSettings.clock);
  sunTimerLock(SUNTIMER_LOCK_OUTPUT);
  sunTimerCopyJoin(meet);
  sunTimerCopiesLock();
  sunTimerSharingStart();
  if (!adopted) sunTimerSharingClaim();
  sunTimerCopiesUnlock();
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
  sunTimerThreadsStart(sunTimerRecorderThreadEnds, forked);
  sunTimerRecordersStart(clock, &listener);
  sunTimerOutputStart();
  return atexit(copyEnds);
}

static void start(void) {
  sunTimerGuardedInPlace(startGuarded, NULL);
  SUNTIMER_STORE(sunTimerHasStarted, 1);
}

void sunTimerBeginOnce(void) { sunTimerOnce(start); }

void sunTimerProcessAdopt(void (*at_first_visit)(void)) {
  adopted = 1;
  sunTimerBegin();
  sunTimerThisProcess()->at_first_visit = at_first_visit;
  /* Another library's constructor may have been solving already. */
  for (const sunTimerCopy* copy = sunTimerThisProcess()->copies; copy; copy = copy->next) {
    if (copy->unsaved) at_first_visit();
  }
}

void sunTimerProcessIsTimed(void) {
  sunTimerBegin();
  sunTimerLock(SUNTIMER_LOCK_OUTPUT);
  sunTimerCopiesLock();
  sunTimerSharingClaim();
  sunTimerCopiesUnlock();
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
}
