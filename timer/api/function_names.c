/* Names for functions that a solver would otherwise describe as the user's. */
#include <stddef.h>

#include "../system/locks.h"
#include "fast_path.h"

enum { MAX_FUNCTIONS = 64 };

/* Those below the count are fixed. */
static struct {
  sunTimerFunction function;
  const char* name;
} named[MAX_FUNCTIONS];
static int named_count; /* shared; written under the state lock */

const char* SUNTimer_ProbeNameOf(sunTimerFunction function) {
  const int count = SUNTIMER_LOAD(named_count);
  for (int i = 0; i < count; i++) {
    if (named[i].function == function) return named[i].name;
  }
  return "user";
}

void SUNTimer_ProbeName(sunTimerFunction function, const char* name) {
  if (SUNTimer_ProbeNameOf(function) == name) return;
  sunTimerLock(SUNTIMER_LOCK_STATE);
  if (named_count < MAX_FUNCTIONS) {
    named[named_count].function = function;
    named[named_count].name = name;
    SUNTIMER_STORE(named_count, named_count + 1);
  }
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
}
