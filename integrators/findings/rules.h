/* The rules, by the file that holds them. docs/findings.md states their conditions. */
#ifndef SUNTIMER_RULES_H
#define SUNTIMER_RULES_H

#include "case.h"

typedef struct {
  const char *kind, *title;
  /* Whether the rule's own conditions hold. If so, it has worded the finding and set its share. */
  int (*applies)(const sunTimerCase* c, sunTimerFinding* f);
  double share, seconds; /* the least that the evidence must cover: of the run, and on each rank */
} sunTimerRule;

/* Each table ends with a NULL kind. */

/* Why a solve failed, and why it took so many steps. A solver gets the first of these that applies,
 * or else the one for any failure. */
extern const sunTimerRule sunTimerFailureCauses[], sunTimerStepCauses[], sunTimerAnyFailure[];

/* Where steps were lost, in a solver whose trouble has no known cause. */
extern const sunTimerRule sunTimerStepSymptoms[];

/* Why a step is dear. */
extern const sunTimerRule sunTimerCostRules[];

/* About the whole run. */
extern const sunTimerRule sunTimerRunRules[];

#endif
