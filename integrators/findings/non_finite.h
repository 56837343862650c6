/* The rules about NaN and infinities, for the tables of causes. */
#ifndef SUNTIMER_FINDINGS_NON_FINITE_H
#define SUNTIMER_FINDINGS_NON_FINITE_H

#include "case.h"

int sunTimerOverflow(const sunTimerCase* c, sunTimerFinding* f);
int sunTimerNonFinite(const sunTimerCase* c, sunTimerFinding* f);

/* The same, unless they came only at the end of very many steps, whose cause then comes first. */
int sunTimerNonFiniteEarly(const sunTimerCase* c, sunTimerFinding* f);

#endif
