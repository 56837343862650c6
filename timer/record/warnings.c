/* Counts of misuse, of failures and of what passed a limit. */
#include "warnings.h"

#include <stdio.h>
#include <string.h>

#include "../system/threads.h"
#include "names.h"

static const char* const texts[SUNTIMER_WARN_COUNT] = {
    "solver failures",
    "abandoned visits",
    "solver calls that never returned, timed up to the exit",
    "visits still open when their thread ended",
    "stops without a start",
    "starts and stops with a bad id",
    "visits not timed, deeper than 256",
    "visits not timed, beyond 65,536 call paths in a thread",
    "visits not timed, for lack of memory",
    "visits not traced, for lack of memory",
    "timers refused, beyond 4,096 names or 1,024 bytes",
    "labels, values, component names or topologies refused, beyond their limits",
};

enum { MAX_NAMED = 16 }; /* of each kind; the rest are counted together */

static struct {
  struct {
    int id, code;
    long long count;
  } named[MAX_NAMED];
  int named_count;
  long long others;
} counts[SUNTIMER_WARN_COUNT];

void sunTimerWarn(sunTimerWarning kind, int id, int code, int count) {
  sunTimerLock(SUNTIMER_LOCK_STATE);
  int at = 0;
  while (at < counts[kind].named_count &&
         (counts[kind].named[at].id != id || counts[kind].named[at].code != code)) {
    at++;
  }
  long long* sum = at < MAX_NAMED ? &counts[kind].named[at].count : &counts[kind].others;
  if (*sum + count >= 0) {
    *sum += count;
    if (at == counts[kind].named_count && at < MAX_NAMED) {
      counts[kind].named[at].id = id;
      counts[kind].named[at].code = code;
      counts[kind].named_count++;
    }
  }
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
}

void sunTimerWarningsForget(void) { memset(counts, 0, sizeof counts); }

static void describe(char* key, size_t size, int kind, int id, int code) {
  sunTimerNameBuffer buffer;
  if (kind == SUNTIMER_WARN_FAILURE) {
    (void)snprintf(key, size, "%s: %s returned %d", texts[kind], sunTimerNameOf(id, &buffer), code);
  } else if (kind < SUNTIMER_WARN_BAD_ID) {
    (void)snprintf(key, size, "%s: %s", texts[kind], sunTimerNameOf(id, &buffer));
  } else if (kind == SUNTIMER_WARN_BAD_ID) {
    (void)snprintf(key, size, "%s: %d", texts[kind], id);
  } else {
    (void)snprintf(key, size, "%s", texts[kind]);
  }
}

void sunTimerWarningsCopy(sunTimerProfile* profile) {
  char key[4 * SUNTIMER_MAX_NAME + 128];
  for (int kind = 0; kind < SUNTIMER_WARN_COUNT; kind++) {
    for (int i = 0; i < counts[kind].named_count; i++) {
      if (!counts[kind].named[i].count) continue;
      describe(key, sizeof key, kind, counts[kind].named[i].id, counts[kind].named[i].code);
      sunTimerFactAdd(profile, &profile->warnings, key, (double)counts[kind].named[i].count);
    }
    if (!counts[kind].others) continue;
    (void)snprintf(key, sizeof key, "%s: others", texts[kind]);
    sunTimerFactAdd(profile, &profile->warnings, key, (double)counts[kind].others);
  }
}
