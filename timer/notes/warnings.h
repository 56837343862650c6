/* Counts of misuse and of what passed a limit. They need no memory. */
#ifndef SUNTIMER_WARNINGS_H
#define SUNTIMER_WARNINGS_H

#include "../profile/profile.h"
#include "notebook.h"

/* These two count one, and take the state lock. */
void sunTimerWarn(sunTimerWarning kind);
void sunTimerWarnAbout(sunTimerWarning kind, int id);

/* The caller of the rest holds the state lock. */
void sunTimerWarningsForget(void);
void sunTimerWarningsCopy(const sunTimerNotebook* notebook, sunTimerProfile* profile);

/* Gives a profile a warning that was counted elsewhere. */
void sunTimerWarningAdd(const sunTimerNotebook* notebook, sunTimerProfile* profile,
                        sunTimerWarning kind, int id, long long count);

#endif
