/* Recognizes a program that chooses its solver by name, and is therefore left alone. */
#ifndef SUNTIMER_PRELOAD_DRIVER_H
#define SUNTIMER_PRELOAD_DRIVER_H

#include "choice/name/spec.h"

/* Whether the library for drivers has announced itself, or any part of the program has set the
 * label "solver" to the choice so far. */
int programChooses(void);

/* Whether such a program is given a name that sets its linear solver or its steps. */
int isDriversSolverChanged(void);

/* Sets that label without passing for the program. */
void labelOurChoice(const sunTimerSpec* asked);

#endif
