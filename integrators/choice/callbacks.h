/* What an integrator calls when its plan has a pattern, with the types that its package wants. */
#ifndef SUNTIMER_CHOICE_CALLBACKS_H
#define SUNTIMER_CHOICE_CALLBACKS_H

#include "functions.h"
#include "names.h"

typedef struct {
  sunTimerCallback jacobian, pre_setup;
  sunTimerCallback pre_solve[CHOICE_PRE_ILUT + 1]; /* by kind: a run names it by its address */
} sunTimerCallbacks;

extern const sunTimerCallbacks sunTimerOdeCallbacks, sunTimerDaeCallbacks;

#endif
