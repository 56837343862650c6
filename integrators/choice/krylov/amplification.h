/* Measures how much larger a Krylov solver's error can be than the residual that it tests.
 *
 * A preconditioner on the left, or the scaling of a DAE's rows, gives a residual the units of the
 * state. But where strong couplings stand beside weak ones, it hides an error that moves strongly
 * coupled components together. So the solver gets a system whose solution is known. */
#ifndef SUNTIMER_CHOICE_AMPLIFICATION_H
#define SUNTIMER_CHOICE_AMPLIFICATION_H

#include "row_scales.h"

typedef struct {
  void *error, *product, *solution; /* vectors */
  double factor; /* of the error over the residual; 0 if it is due, as after a setup */
  long step;     /* in which that was measured */
  double step_size;
} sunTimerAmplification;

/* Lets the residual fall to this part of itself, from an `x` of zeros. Returns SUNDIALS' flag, and
 * gives the norm of the first residual. */
typedef int (*sunTimerTrialSolve)(void* solver, void* x, void* b, double fall, double* first);

typedef struct {
  sunTimerProduct product;
  sunTimerTrialSolve solve;
  void* solver;
  void* weights; /* of the solution */
} sunTimerTrial;

/* Measures the factor anew if it is due. Returns 0, or SUNDIALS' flag for a solve that has failed.
 * That is also so where the solver cannot remove the error, as behind a singular preconditioner. */
int sunTimerAmplificationUpdate(sunTimerAmplification* amplification, const sunTimerPlan* plan,
                                const sunTimerIntegrator* integrator, const sunTimerTrial* trial);

#endif
