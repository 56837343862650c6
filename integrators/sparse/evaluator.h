/* Evaluates a function at a base point of which some components are moved. */
#ifndef SUNTIMER_SPARSE_EVALUATOR_H
#define SUNTIMER_SPARSE_EVALUATOR_H

#include <float.h>
#include <stdint.h>

#include "matrix.h"

#define SPARSE_EPSILON (sizeof(sunTimerReal) == sizeof(float) ? (double)FLT_EPSILON : DBL_EPSILON)

/* f(y) of an ODE or F(y, y') of a DAE, at the present time. */
typedef struct {
  int unknowns;
  int takes_derivatives; /* it is F(y, y') */
  /* Returns 0, a positive number after a recoverable failure, or a negative one. It may also leave
   * by a jump or an exception: all memory then still has its owner. */
  int (*evaluate)(void* context, sunTimerReal* y, sunTimerReal* yp, sunTimerReal* f);
  void (*detecting)(void* context, int begins); /* for a timer; may be NULL */
  void* context;
} sunTimerModel;

/* Where the integrator is. It solves with J - shift I for an ODE, and for a DAE with
 * J = dF/dy + shift dF/dy'. A weight is the inverse of a component's tolerance. */
typedef struct {
  const sunTimerReal *y, *yp, *f, *weights;
  const sunTimerReal* constraints; /* SUNDIALS' signs, or NULL */
  double shift;
  double tolerances_in_scale; /* in a component of the usual size; 0 where only `y` tells */
} sunTimerState;

/* How far from the state the base point lies. Each component moves as direction.h says. */
typedef enum {
  SPARSE_NEAR, /* so that base and step together stay within its own scale */
  SPARSE_HERE  /* not at all, and steps are those of a difference quotient */
} sunTimerReach;

typedef struct {
  sunTimerModel model;
  sunTimerReal *base, *base_yp, *step, *step_yp;
  sunTimerReal *y, *yp, *f; /* of the next evaluation */
  double relative_step;     /* of the largest components, at SPARSE_HERE */
  uint64_t random;
} sunTimerEvaluator;

sunTimerSparseStatus sunTimerEvaluatorCreate(sunTimerEvaluator* evaluator,
                                             const sunTimerModel* model);
void sunTimerEvaluatorFree(sunTimerEvaluator* evaluator);

/* Chooses the base point and the steps, and moves no component. */
void sunTimerEvaluatorPlace(sunTimerEvaluator* evaluator, const sunTimerState* state,
                            sunTimerReach reach);

/* Moves a component to this multiple of its step. */
static inline void sunTimerEvaluatorMove(sunTimerEvaluator* evaluator, int j,
                                         sunTimerReal multiple) {
  evaluator->y[j] = evaluator->base[j] + multiple * evaluator->step[j];
  if (evaluator->yp) evaluator->yp[j] = evaluator->base_yp[j] + multiple * evaluator->step_yp[j];
}

/* Leaves the result in `f`. */
sunTimerSparseStatus sunTimerEvaluate(sunTimerEvaluator* evaluator);

/* A number from 0.5 to 1, of a sequence that is the same in each run. */
double sunTimerEvaluatorRandom(sunTimerEvaluator* evaluator);

#endif
