/* How an adjoint run interpolates its forward solution, once a name or a factor on the tolerances
 * has changed its steps.
 *
 * SUNDIALS' polynomials read as many steps as their order, even where fewer follow the last
 * checkpoint. Other steps can make that happen, so the run gets Hermite's cubics. Those cannot
 * follow the long steps of a high order, so the order gets a limit. */
#ifndef SUNTIMER_PRELOAD_INTERPOLATION_H
#define SUNTIMER_PRELOAD_INTERPOLATION_H

#include "preload/solver/wrapper.h"

/* For a call of AdjInit. */
Adapter fitInterpolation;

/* Before an entry point, once the name's settings are applied. Limits the order, or refuses a
 * solver whose steps the name has come to change only after AdjInit. */
void checkInterpolation(Solver* solver);

/* After a call of SetMaxOrd. */
void keepInterpolatedOrder(Solver* solver, Call* call);

/* The handler of GetAdjDataPointPolynomial. */
Word answerDataPoint(Call* call);

#endif
