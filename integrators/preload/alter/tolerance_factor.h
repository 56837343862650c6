/* The factor on all tolerances that SUNTIMER_TOLERANCE_FACTOR gives a process. */
#ifndef SUNTIMER_TOLERANCE_FACTOR_H
#define SUNTIMER_TOLERANCE_FACTOR_H

/* 0 where the variable is not set, or holds no positive number. */
double toleranceFactor(void);

/* As the variable spells it; for a factor that is not 0. */
const char* toleranceFactorText(void);

/* Whether that factor is one that lifts any limit on the number of steps. */
int liftsStepLimit(void);

/* Whether the run asks for such a factor, or for a name. */
int mayChangeSteps(void);

#endif
