/* All that a process notes outside its recorders, as plain data. names.c, notes.c, failures.c and
 * warnings.c write it, under the state lock. */
#ifndef SUNTIMER_NOTEBOOK_H
#define SUNTIMER_NOTEBOOK_H

#include "dictionary.h"

typedef struct {
  int entry;                     /* its id */
  const struct sunTimerLog* log; /* NULL for one that only calls others */
  int flag;
  const void* solver; /* only compared */
  double t, h;
} sunTimerFailedCall;

enum { SUNTIMER_KEPT_CALLS = 8 };

/* The report gives the first call's t and h. That one may yet be resumed, so a few more are kept.
 */
typedef struct sunTimerFailureCount {
  sunTimerFailedCall calls[SUNTIMER_KEPT_CALLS]; /* the oldest first; calls[0] always has the key */
  int kept;
  long long count;
  struct sunTimerFailureCount* next;
} sunTimerFailureCount;

typedef enum {
  /* These name a timer. */
  SUNTIMER_WARN_ABANDONED,
  SUNTIMER_WARN_UNCOUNTED,
  SUNTIMER_WARN_INTERRUPTED,
  SUNTIMER_WARN_UNRETURNED,
  SUNTIMER_WARN_UNSTOPPED,
  SUNTIMER_WARN_NO_START,
  /* This one names a number. */
  SUNTIMER_WARN_BAD_ID,
  /* These name nothing. */
  SUNTIMER_WARN_DEPTH,
  SUNTIMER_WARN_NODES,
  SUNTIMER_WARN_MEMORY,
  SUNTIMER_WARN_TRACE,
  SUNTIMER_WARN_NAMES,
  SUNTIMER_WARN_NOTES,
  SUNTIMER_WARN_COUNT
} sunTimerWarning;

enum { SUNTIMER_MAX_WARNED = 16 }; /* ids of each kind; the rest are counted together */

typedef struct {
  int ids[SUNTIMER_MAX_WARNED];
  long long counts[SUNTIMER_MAX_WARNED];
  int named;
  long long others;
} sunTimerWarningTally;

typedef struct {
  sunTimerDictionary names; /* of the timers from SUNTIMER_FIRST_NAMED on */
  sunTimerDictionary labels, values, component_names, missing, probe_kinds, releases;
  sunTimerDictionary unused_callbacks, left_alone;
  int is_in_python;
  sunTimerJacobianCheck jacobian_check;
  sunTimerProfile grids; /* only its topologies, each with one place */
  sunTimerFailureCount* failures;
  sunTimerWarningTally warnings[SUNTIMER_WARN_COUNT];
} sunTimerNotebook;

/* This process's. */
extern sunTimerNotebook sunTimerNotes;

#endif
