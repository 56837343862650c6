/* What the rules about a failed solve have in common. */
#ifndef SUNTIMER_FINDINGS_FAILURE_H
#define SUNTIMER_FINDINGS_FAILURE_H

#include "case.h"
#include "sundials/flags.h"

sunTimerTrouble sunTimerTroubleOf(const sunTimerProfile* profile, const sunTimerFailure* failure);

/* Whether the case has a failure, and of this kind. */
int sunTimerHasTrouble(const sunTimerCase* c, sunTimerTrouble trouble);

/* Whether it failed an error test or to converge; and whether in any iteration or linear solve. */
int sunTimerFailsInStep(const sunTimerCase* c);
int sunTimerFailsInIteration(const sunTimerCase* c);

/* Whether the solve went well for a while, and its steps then shrank to nothing at one time. */
int sunTimerEndsUnderWay(const sunTimerCase* c);

/* The rule for that in IDA. The rejections of the last steps say nothing about those before, so it
 * comes before the causes that only count them. */
int sunTimerSolutionEnds(const sunTimerCase* c, sunTimerFinding* f);

/* Whether the step had shrunk to about the round-off of t. */
int sunTimerIsStuck(const sunTimerFailure* failure);

/* Starts the evidence with the case's failure. */
void sunTimerSayFailure(const sunTimerCase* c, sunTimerFinding* f);

/* Ends the advice with the program's own Jacobian as a suspect, if it has one that is unchecked. */
void sunTimerSuspectOwnJacobian(const sunTimerCase* c, sunTimerFinding* f);

#endif
