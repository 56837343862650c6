/* Evaluates a function at a base point of which some components are moved. */
#ifndef SUNTIMER_SPARSE_SAMPLER_H
#define SUNTIMER_SPARSE_SAMPLER_H

#include <float.h>
#include <stdint.h>

#include "matrix.h"

#define SPARSE_EPSILON (sizeof(sunTimerReal) == sizeof(float) ? (double)FLT_EPSILON : DBL_EPSILON)

/* f(y) of an ODE or F(y, y') of a DAE, at the present time. */
typedef struct {
  int unknowns;
  int is_dae;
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
  double shift;
} sunTimerState;

/* How far from the state the base point lies. Each component moves away from zero. */
typedef enum {
  SPARSE_FAR,  /* as NEAR, but negligible components take the size of a typical one */
  SPARSE_NEAR, /* by up to 0.1%, and steps are as large */
  SPARSE_HERE  /* not at all, and steps are those of a difference quotient */
} sunTimerReach;

typedef struct {
  sunTimerModel model;
  sunTimerReal *base, *base_yp, *step, *step_yp;
  sunTimerReal *y, *yp, *f; /* of the next evaluation */
  double relative_step;     /* of the largest components, at SPARSE_HERE */
  uint64_t random;
} sunTimerSampler;

sunTimerSparseStatus sunTimerSamplerCreate(sunTimerSampler* sampler, const sunTimerModel* model);
void sunTimerSamplerFree(sunTimerSampler* sampler);

/* Chooses the base point and the steps, and moves no component. */
void sunTimerSamplerPlace(sunTimerSampler* sampler, const sunTimerState* state,
                          sunTimerReach reach);

/* Moves a component to this multiple of its step. */
static inline void sunTimerSamplerMove(sunTimerSampler* sampler, int j, sunTimerReal multiple) {
  sampler->y[j] = sampler->base[j] + multiple * sampler->step[j];
  if (sampler->yp) sampler->yp[j] = sampler->base_yp[j] + multiple * sampler->step_yp[j];
}

/* Leaves the result in `f`. */
sunTimerSparseStatus sunTimerSamplerEvaluate(sunTimerSampler* sampler);

/* A number from 0.5 to 1, of a sequence that is the same in each run. */
double sunTimerSamplerRandom(sunTimerSampler* sampler);

#endif
