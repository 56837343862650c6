/* The rules, by the file that holds them. Each file names its thresholds at its top. */
#ifndef SUNTIMER_RULES_H
#define SUNTIMER_RULES_H

#include "case.h"

typedef struct {
  const char *kind, *title;
  /* Whether the rule's own conditions hold. If so, it has worded the finding and set its share. */
  int (*applies)(const sunTimerCase* c, sunTimerFinding* f);
  /* The least that the evidence must cover: of the solver's time, or of the run for a rule about
   * that; and on each rank. */
  double share, seconds;
} sunTimerRule;

/* Least seconds for a rule. Below the first, one interruption of the process decides a share. The
 * second is for rules that a busy machine could else set off in any small program. */
#define SUNTIMER_MEASURABLE_SECONDS 0.01
#define SUNTIMER_CERTAIN_SECONDS 0.1

/* Each table ends with a NULL kind. */

/* What was wrong with a call that failed, why a solve failed, and why it took so many steps. A
 * solver gets the first of these that applies. */
extern const sunTimerRule sunTimerCallFaults[], sunTimerFailureCauses[], sunTimerStepCauses[];

/* What ended a long solve. It may follow from a cause above, and is named after it. */
extern const sunTimerRule sunTimerEndings[];

/* For a failure that none of those explains. */
extern const sunTimerRule sunTimerAnyFailure[];

/* Where steps were lost, in a solver whose trouble has no known cause. */
extern const sunTimerRule sunTimerStepSymptoms[];

/* Of a run that has not ended. The first leaves no other finding about its solver. */
extern const sunTimerRule sunTimerStuckInCall[], sunTimerCrawl[];

/* Why a step is dear. */
extern const sunTimerRule sunTimerCostRules[];

/* About the balance of its ranks, and about the whole run. */
extern const sunTimerRule sunTimerRankRules[], sunTimerRunRules[];

/* The rest stand in other files than their tables. */

/* krylov.c. The first tells whether enough linear solves fail to account for the failures of
 * Newton's method. */
int sunTimerKrylovUpsetsNewton(const sunTimerCase* c);
int sunTimerKrylovEndsSolve(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerKrylovBoundsSteps(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerHarmfulPreconditioner(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerSmallKrylovSpace(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerWeakPreconditioner(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerDearPreconditioner(const sunTimerCase* c, sunTimerFinding* f);

/* newton.c. The first tells whether Newton's method fails so often that it bounds the steps. */
int sunTimerNewtonFails(const sunTimerCase* c);
int sunTimerCheckedWrong(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerSuspectJacobian(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerSuspectChoice(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerSteepNonlinearity(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerLooseNewton(const sunTimerCase* c, sunTimerFinding* f);

/* non_finite.c. The last is the second, unless NaN and infinities came only at the end of very many
 * steps, whose cause then comes first. */
int sunTimerOverflow(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerNonFinite(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerNonFiniteEarly(const sunTimerCase* c, sunTimerFinding* f);

/* stiff_problem.c: by a fast mode in the function's calls, and by the rejections alone. */
int sunTimerStiffByMode(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerStiffByRejections(const sunTimerCase* c, sunTimerFinding* f);

#endif
