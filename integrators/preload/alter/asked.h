/* Which name, if any, the preload library is to give a solver. */
#ifndef SUNTIMER_PRELOAD_ASKED_H
#define SUNTIMER_PRELOAD_ASKED_H

#include "choice/name/spec.h"

/* Reads the name that a solver with this `used_name` gets. False if it gets no valid one. */
int changeAsked(const char* used_name, sunTimerSpec* asked);

/* A driver applies a name itself, unless that is the command's and has what its library cannot do.
 * `asked` may be NULL. */
int isLeftToDriver(const char* used_name, const sunTimerSpec* asked);

#endif
