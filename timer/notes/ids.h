/* Timers' ids: the classic timers, the user's numbered ones, the further built-in ones, and then
 * the named ones and entry points. */
#ifndef SUNTIMER_IDS_H
#define SUNTIMER_IDS_H

#include "../profile/builtin.h"

enum {
  SUNTIMER_NO_ID = -1,
  SUNTIMER_FIRST_FURTHER = 128,
  SUNTIMER_FIRST_NAMED = 256,
  SUNTIMER_MAX_NAMED = 4096,
  SUNTIMER_MAX_ENTRY_POINTS = 64,
  SUNTIMER_ID_COUNT = SUNTIMER_FIRST_NAMED + SUNTIMER_MAX_NAMED + SUNTIMER_MAX_ENTRY_POINTS
};

static __inline int sunTimerBuiltinId(int builtin) {
  return builtin < SUNTIMER_CLASSIC_COUNT
             ? builtin
             : builtin - SUNTIMER_CLASSIC_COUNT + SUNTIMER_FIRST_FURTHER;
}

/* The built-in timer that has this id, or -1. */
static __inline int sunTimerBuiltinOf(int id) {
  const int further = id - SUNTIMER_FIRST_FURTHER + SUNTIMER_CLASSIC_COUNT;
  if (id < SUNTIMER_CLASSIC_COUNT) return id < 0 ? -1 : id;
  return id >= SUNTIMER_FIRST_FURTHER && further < SUNTIMER_BUILTIN_COUNT ? further : -1;
}

#endif
