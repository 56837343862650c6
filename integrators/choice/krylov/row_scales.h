/* Scales a DAE's residuals to the units of its state.
 *
 * IDA holds a Krylov solver's residual against the state's tolerances. With no preconditioner, an
 * equation in small units then passes whatever its error. */
#ifndef SUNTIMER_CHOICE_ROW_SCALES_H
#define SUNTIMER_CHOICE_ROW_SCALES_H

#include "choice/plan.h"

/* The integrator's product with Newton's matrix. */
typedef struct {
  int (*multiply)(void* data, void* vector, void* product);
  void* data;
} sunTimerProduct;

typedef struct {
  void *factors, *weights; /* vectors, like `work` */
  void* work[2];
  long step; /* in which the factors were measured; 0 if they are due */
} sunTimerRowScales;

/* Makes scales->weights those of the residual, for a solution that has `weights`. Returns the
 * product's flag. */
int sunTimerRowScalesUpdate(sunTimerRowScales* scales, const sunTimerPlan* plan,
                            const sunTimerIntegrator* integrator, sunTimerProduct product,
                            void* weights);

#endif
