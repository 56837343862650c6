/* Counts of misuse and of what passed a limit. */
#include "warnings.h"

#include <stdio.h>
#include <string.h>

#include "../system/locks.h"
#include "names.h"

static const char* const texts[SUNTIMER_WARN_COUNT] = {
    [SUNTIMER_WARN_ABANDONED] = "abandoned visits",
    [SUNTIMER_WARN_UNCOUNTED] =
        "solver calls left by a jump, whose counters other than steps may be short",
    [SUNTIMER_WARN_INTERRUPTED] =
        "solver calls that took turns on one thread, timed without the callbacks that yielded",
    [SUNTIMER_WARN_UNRETURNED] = "solver calls that never returned, timed up to the exit",
    [SUNTIMER_WARN_UNSTOPPED] = "visits still open when their thread ended",
    [SUNTIMER_WARN_NO_START] = "stops without a start",
    [SUNTIMER_WARN_BAD_ID] = "starts and stops with a bad id",
    [SUNTIMER_WARN_DEPTH] = "visits not timed, deeper than 256",
    [SUNTIMER_WARN_NODES] = "visits not timed, beyond 65,536 call paths in a thread",
    [SUNTIMER_WARN_MEMORY] = "visits not timed, for lack of memory",
    [SUNTIMER_WARN_TRACE] = "visits not traced, for lack of memory",
    [SUNTIMER_WARN_NAMES] = "timers refused, beyond 4,096 names or 1,024 bytes",
    [SUNTIMER_WARN_NOTES] =
        "labels, values, component names or topologies refused, beyond their limits",
};

/* Under the state lock. */
static char key[4 * SUNTIMER_MAX_NAME + 128];

void sunTimerWarnAbout(sunTimerWarning kind, int id) {
  sunTimerWarningTally* tally = &sunTimerNotes.warnings[kind];
  sunTimerLock(SUNTIMER_LOCK_STATE);
  int at = 0;
  while (at < tally->named && tally->ids[at] != id) at++;
  if (at == SUNTIMER_MAX_WARNED) {
    tally->others++;
  } else {
    tally->ids[at] = id;
    tally->counts[at]++;
    if (at == tally->named) tally->named++;
  }
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
}

void sunTimerWarn(sunTimerWarning kind) { sunTimerWarnAbout(kind, 0); }

void sunTimerWarningsForget(void) {
  memset(sunTimerNotes.warnings, 0, sizeof sunTimerNotes.warnings);
}

void sunTimerWarningAdd(const sunTimerNotebook* notebook, sunTimerProfile* profile,
                        sunTimerWarning kind, int id, long long count) {
  sunTimerNameBuffer buffer;
  if (count <= 0) return;
  if (kind < SUNTIMER_WARN_BAD_ID) {
    (void)snprintf(key, sizeof key, "%s: %s", texts[kind], sunTimerNameIn(notebook, id, &buffer));
  } else if (kind == SUNTIMER_WARN_BAD_ID) {
    (void)snprintf(key, sizeof key, "%s: %d", texts[kind], id);
  } else {
    (void)snprintf(key, sizeof key, "%s", texts[kind]);
  }
  sunTimerFactAdd(profile, &profile->warnings, key, (double)count);
}

void sunTimerWarningsCopy(const sunTimerNotebook* notebook, sunTimerProfile* profile) {
  for (int kind = 0; kind < SUNTIMER_WARN_COUNT; kind++) {
    const sunTimerWarningTally* tally = &notebook->warnings[kind];
    for (int i = 0; i < tally->named; i++)
      sunTimerWarningAdd(notebook, profile, (sunTimerWarning)kind, tally->ids[i], tally->counts[i]);
    if (!tally->others) continue;
    (void)snprintf(key, sizeof key, "%s: others", texts[kind]);
    sunTimerFactAdd(profile, &profile->warnings, key, (double)tally->others);
  }
}
