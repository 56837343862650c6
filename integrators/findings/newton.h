/* The rules about Newton's method, for the tables of causes. */
#ifndef SUNTIMER_FINDINGS_NEWTON_H
#define SUNTIMER_FINDINGS_NEWTON_H

#include "case.h"

/* Whether it fails so often that it bounds the steps. */
int sunTimerNewtonFails(const sunTimerCase* c);

int sunTimerCheckedWrong(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerSuspectJacobian(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerSuspectChoice(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerSteepNonlinearity(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerLooseNewton(const sunTimerCase* c, sunTimerFinding* f);

#endif
