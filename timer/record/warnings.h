/* Counts of misuse, of failures and of what passed a limit. They need no memory. */
#ifndef SUNTIMER_WARNINGS_H
#define SUNTIMER_WARNINGS_H

#include "../profile/profile.h"

typedef enum {
  /* These name a timer. */
  SUNTIMER_WARN_FAILURE,
  SUNTIMER_WARN_ABANDONED,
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

/* Adds `count`, which may take one back. `code` is a failure's flag. Takes the state lock. */
void sunTimerWarn(sunTimerWarning kind, int id, int code, int count);

/* The caller of these holds the state lock. */
void sunTimerWarningsForget(void);
void sunTimerWarningsCopy(sunTimerProfile* profile);

#endif
