/* Whether a name, or a factor on the tolerances, gives an integrator other steps than a plain run.
 */
#ifndef SUNTIMER_PRELOAD_OTHER_STEPS_H
#define SUNTIMER_PRELOAD_OTHER_STEPS_H

#include "preload/solver/solver.h"

/* By its method, iteration, settings or tolerances. */
int changesStepControl(const Solver* solver);

/* Also by its linear algebra, as far as the program has set that up. */
int changesSteps(const Solver* solver);

#endif
