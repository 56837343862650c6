/* Timers' ids and names. */
#include "names.h"

#include <string.h>

#include "../status.h"
#include "../system/atomic.h"
#include "../system/locks.h"

/* Written under the state lock. */
static int entry_count;
static int id_end = SUNTIMER_FIRST_NAMED;

int sunTimerIsId(int id) {
  return id >= SUNTIMER_FIRST_NAMED ? id < SUNTIMER_PEEK(id_end)
                                    : id >= 0 && id < sunTimerBuiltinId(SUNTIMER_BUILTIN_COUNT);
}

const char* sunTimerNameIn(const sunTimerNotebook* notebook, int id, sunTimerNameBuffer* buffer) {
  if (id >= SUNTIMER_FIRST_NAMED) return notebook->names.facts.items[id - SUNTIMER_FIRST_NAMED].key;
  const int builtin = sunTimerBuiltinOf(id);
  if (builtin >= 0) return sunTimerBuiltins[builtin].name;
  (void)snprintf(buffer->text, sizeof buffer->text, "TIMER_%d", id);
  return buffer->text;
}

/* The id of a timer that has its name from the start, or -1. */
static int presetId(const char* name) {
  sunTimerNameBuffer buffer;
  const int builtin = sunTimerBuiltinFind(name);
  if (builtin >= 0) return sunTimerBuiltinId(builtin);
  if (strncmp(name, "TIMER_", 6) != 0) return -1;
  for (int id = SUNTIMER_CLASSIC_COUNT; id < SUNDIALS_TIMER_COUNT; id++) {
    if (strcmp(name, sunTimerNameIn(&sunTimerNotes, id, &buffer)) == 0) return id;
  }
  return -1;
}

static int namedId(const char* name, int entry) {
  sunTimerDictionary* named = &sunTimerNotes.names;
  sunTimerLock(SUNTIMER_LOCK_STATE);
  const int before = named->facts.count;
  const int limit =
      entry ? before + (entry_count < SUNTIMER_MAX_ENTRY_POINTS) : SUNTIMER_MAX_NAMED + entry_count;
  const int index = sunTimerDictionarySet(named, name, NULL, 0, limit);
  if (entry) entry_count += named->facts.count - before;
  SUNTIMER_POKE(id_end, SUNTIMER_FIRST_NAMED + named->facts.count);
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  return index < 0 ? index : SUNTIMER_FIRST_NAMED + index;
}

int sunTimerEntryId(const char* name) { return namedId(name, 1); }

int sunTimerUserId(const char* name) {
  const int preset = presetId(name);
  return preset >= 0 ? preset : namedId(name, 0);
}
