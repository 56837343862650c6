/* Counts of misuse and of what passed a limit. They need no memory. */
#ifndef SUNTIMER_WARNINGS_H
#define SUNTIMER_WARNINGS_H

#include "../profile/profile.h"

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

/* These two count one, and take the state lock. */
void sunTimerWarn(sunTimerWarning kind);
void sunTimerWarnAbout(sunTimerWarning kind, int id);

/* The caller of the rest holds the state lock. */
void sunTimerWarningsForget(void);
void sunTimerWarningsCopy(sunTimerProfile* profile);

/* Gives a profile a warning that was counted elsewhere. */
void sunTimerWarningAdd(sunTimerProfile* profile, sunTimerWarning kind, int id, long long count);

#endif
