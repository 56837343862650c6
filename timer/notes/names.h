/* Timers' ids and names. */
#ifndef SUNTIMER_NAMES_H
#define SUNTIMER_NAMES_H

#include "ids.h"
#include "notebook.h"

int sunTimerIsId(int id);

/* The id for a name of the user's, or a status. */
int sunTimerUserId(const char* name);

/* The id for an entry point's name, which does not count against the user's limit; or a status. */
int sunTimerEntryId(const char* name);

typedef struct {
  char text[24];
} sunTimerNameBuffer;

/* The name of a valid id, perhaps in `buffer`. For this process's notebook, the caller holds the
 * state lock. */
const char* sunTimerNameIn(const sunTimerNotebook* notebook, int id, sunTimerNameBuffer* buffer);

#endif
