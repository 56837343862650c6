/* What each failure flag of SUNDIALS means, and which kind of trouble it is. */
#ifndef SUNTIMER_SUNDIALS_FLAGS_H
#define SUNTIMER_SUNDIALS_FLAGS_H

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
  int flag; /* its number in the release `since` */
  const char* name;
  sunTimerTrouble trouble;
  const char* meaning;
  int since; /* 0 for a flag that is older than each renumbering */
} sunTimerFlag;

/* The row for a flag of a package such as "CVODES", or NULL. With the release 0, a flag has a row
 * only if it means the same in all releases. */
const sunTimerFlag* sunTimerFlagFind(const char* package, int release, int flag);

#endif
