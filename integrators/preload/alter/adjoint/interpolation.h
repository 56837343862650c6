/* How an adjoint run interpolates its forward solution, once it has got other steps.
 *
 * SUNDIALS' polynomials read as many steps as their order, even where fewer follow the last
 * checkpoint. Other steps can make that happen, so the run gets Hermite's cubics. Those cannot
 * follow the long steps of a high order, so the order gets a limit, and their error is checked. */
#ifndef SUNTIMER_PRELOAD_INTERPOLATION_H
#define SUNTIMER_PRELOAD_INTERPOLATION_H

#include "preload/alter/hook.h"
#include "preload/solver/wrapper.h"

extern const Hooks interpolationHooks;

/* For a call of AdjInit. */
Adapter fitInterpolation;

/* After a call of SetMaxOrd. */
void keepInterpolatedOrder(Solver* solver, Call* call);

/* The handler of GetAdjDataPointPolynomial. */
Word answerDataPoint(Call* call);

#endif
