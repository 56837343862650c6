/* One profile from those of all copies of the module in a process (copies.h). */
#ifndef SUNTIMER_HANDOVER_H
#define SUNTIMER_HANDOVER_H

#include "../profile/profile.h"

/* The caller of these holds the copies' lock. */

/* Whether any other copy has handed a profile over. */
int sunTimerOthersHandedOver(void);

/* Hands over this copy's profile, which may be NULL if it has none, and which it frees. Returns the
 * profile of the whole process, or NULL without memory. `last` says that the copy ends. */
sunTimerProfile* sunTimerHandOver(sunTimerProfile* own, int last);

#endif
