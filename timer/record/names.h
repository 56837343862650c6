/* Timers' ids and names. */
#ifndef SUNTIMER_NAMES_H
#define SUNTIMER_NAMES_H

#include "live.h"

static inline int sunTimerIsBuiltinId(int id) {
  return id < SUNTIMER_CLASSIC_COUNT ||
         (id >= SUNTIMER_FIRST_FURTHER && id < sunTimerBuiltinId(SUNTIMER_BUILTIN_COUNT));
}

int sunTimerIsId(int id);

/* The id for an entry point's name, which does not count against the user's limit; or a status. */
int sunTimerEntryId(const char* name);

typedef struct {
  char text[24];
} sunTimerNameBuffer;

/* The name of a valid id, perhaps in `buffer`. The caller holds the state lock. */
const char* sunTimerNameOf(int id, sunTimerNameBuffer* buffer);

#endif
