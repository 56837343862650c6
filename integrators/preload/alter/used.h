/* The set-up that the program itself names while it runs, as Python's suntimer.use does. */
#ifndef SUNTIMER_PRELOAD_USED_H
#define SUNTIMER_PRELOAD_USED_H

#include "choice/name/spec.h"

/* Solvers that are made from now on get it, or with NULL none. As for a driver, SUNTIMER_SOLVER
 * comes first, and its `own` stands for this name. Returns 0, or -1 with the cause in `why`. */
int useName(const char* name, char why[CHOICE_MESSAGE_SIZE]);

/* What a solver that is made now is to get, or NULL. The text stays. */
const char* usedName(void);

#endif
