/* What an integrator calls when its plan has a pattern, with the types that its package wants. */
#ifndef SUNTIMER_CHOICE_CALLBACKS_H
#define SUNTIMER_CHOICE_CALLBACKS_H

#include "functions.h"

typedef struct {
  sunTimerCallback jacobian, pre_setup, pre_solve;
} sunTimerCallbacks;

extern const sunTimerCallbacks sunTimerOdeCallbacks, sunTimerDaeCallbacks;

#endif
