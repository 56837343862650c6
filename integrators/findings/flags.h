/* What each failure flag of SUNDIALS means, and which kind of trouble it is. */
#ifndef SUNTIMER_FLAGS_H
#define SUNTIMER_FLAGS_H

#include "profile/profile.h"

/* Flags with one of these get the same advice. */
typedef enum {
  SUNTIMER_TROUBLE_USAGE, /* a wrong call, or no memory */
  SUNTIMER_TROUBLE_WORK,
  SUNTIMER_TROUBLE_ACCURACY,
  SUNTIMER_TROUBLE_ERROR_TEST,
  SUNTIMER_TROUBLE_CONVERGENCE,
  SUNTIMER_TROUBLE_LINEAR,
  SUNTIMER_TROUBLE_CALLBACK,
  SUNTIMER_TROUBLE_CONSTRAINTS,
  SUNTIMER_TROUBLE_INITIAL_VALUES,
  SUNTIMER_TROUBLE_ITERATION,
  SUNTIMER_TROUBLE_NEWTON_STEP,
  SUNTIMER_TROUBLE_OTHER
} sunTimerTrouble;

typedef struct {
  int flag;
  const char* name;
  sunTimerTrouble trouble;
  const char* meaning;
} sunTimerFlag;

/* The row for a failure, or NULL. The name of its entry point tells the package. */
const sunTimerFlag* sunTimerFlagOf(const sunTimerFailure* failure);

#endif
