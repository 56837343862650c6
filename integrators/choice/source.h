/* Where the solvers that need a pattern get their Jacobian: from differences of the program's
 * function, or from its own Jacobian in whatever format. */
#ifndef SUNTIMER_CHOICE_SOURCE_H
#define SUNTIMER_CHOICE_SOURCE_H

#include "plan.h"
#include "sparse/jacobian.h"

/* What the integrator gave a callback. Only a DAE has `yp`. */
typedef struct {
  sunTimerReal t, shift; /* as in sunTimerState */
  void *y, *yp, *f, *user_data;
} sunTimerCall;

typedef struct {
  sunTimerFunctions functions;
  sunTimerJacobian jacobian;
  void* weights; /* of the last call */

  const sunTimerPlan* plan; /* and the call: of the update that is under way */
  sunTimerCall call;
  void* vectors[3]; /* empty ones for the function, or work space for the program's Jacobian */
  void* offered;    /* the matrix that this fills */
  long published;   /* the revision that the report has */
} sunTimerSource;

/* `y` is any state vector. Returns NULL, with the cause in `why`. */
sunTimerSource* sunTimerSourceCreate(const sunTimerFunctions* functions, const sunTimerPlan* plan,
                                     void* y, void* context, char why[CHOICE_MESSAGE_SIZE]);
void sunTimerSourceFree(sunTimerSource* source);

/* Gets the integrator's present weights, and gives their values. */
const sunTimerReal* sunTimerSourceWeights(sunTimerSource* source,
                                          const sunTimerIntegrator* integrator);

/* Makes source->jacobian.matrix that of this call. */
sunTimerSparseStatus sunTimerSourceUpdate(sunTimerSource* source, const sunTimerPlan* plan,
                                          const sunTimerIntegrator* integrator,
                                          const sunTimerCall* call);

#endif
