/* Recognizes a program that chooses its solver by name, and is therefore left alone. */
#ifndef SUNTIMER_PRELOAD_CHANGE_DRIVER_H
#define SUNTIMER_PRELOAD_CHANGE_DRIVER_H

#include "choice/spec.h"

/* Whether the executable has the library for drivers. Its solves before it chooses stay its own. */
int programHoldsChoiceLibrary(void);

/* Whether any part of the program has set the label "solver" to the choice so far. */
int programChooses(void);

/* Sets that label without passing for the program. */
void labelOurChoice(const sunTimerSpec* asked);

#endif
