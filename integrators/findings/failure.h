/* What the rules about a failed solve have in common. */
#ifndef SUNTIMER_FINDINGS_FAILURE_H
#define SUNTIMER_FINDINGS_FAILURE_H

#include "case.h"
#include "flags.h"

sunTimerTrouble sunTimerTroubleOf(const sunTimerFailure* failure);

/* Whether the step had shrunk to about the round-off of t. */
int sunTimerIsStuck(const sunTimerFailure* failure);

/* Starts the evidence with the case's failure. */
void sunTimerSayFailure(const sunTimerCase* c, sunTimerFinding* f);

/* Ends the advice with the program's own Jacobian as a suspect, if it has one that is unchecked. */
void sunTimerSuspectOwnJacobian(const sunTimerCase* c, sunTimerFinding* f);

#endif
