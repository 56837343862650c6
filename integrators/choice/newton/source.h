/* Where the solvers that need a pattern get their Jacobian: from differences of the program's
 * function, or from its own Jacobian in whatever format. */
#ifndef SUNTIMER_CHOICE_SOURCE_H
#define SUNTIMER_CHOICE_SOURCE_H

#include "choice/matrices.h"
#include "choice/ranks/turns.h"
#include "shared_patterns.h"
#include "sparse/journal.h"
#include "sundials/call/callbacks.h"

/* What the integrator gave a callback. */
typedef struct {
  sunTimerPoint point;
  sunTimerReal shift; /* as in sunTimerState */
} sunTimerCall;

typedef struct {
  sunTimerFunctions functions;
  sunTimerJacobian jacobian;
  sunTimerSparse sum;            /* of a mass matrix and a multiple of the Jacobian */
  long sum_revision;             /* of its pattern */
  sunTimerJournal journal;       /* under checkpoints */
  sunTimerTurns turns;           /* with blocks; otherwise its ranks are this process alone */
  sunTimerSharedPattern* shared; /* the Jacobian's first pattern, or NULL */
  int fitting_entries;           /* a pattern up to this size needs no new look at the memory */
  double lacking_bytes;          /* what did not fit into memory, where that is known */
  int empty_equation;            /* the row that SPARSE_EMPTY_EQUATION is about */
  void* weights;                 /* of the last call */

  double tolerances_in_scale; /* as in sunTimerState, for those weights */

  const sunTimerConditions* conditions;
  const sunTimerPlan* plan; /* with the conditions and the call: of the update that is under way */
  sunTimerCall call;
  long step;        /* the integrator's count, under checkpoints */
  void* vectors[3]; /* empty ones, for the function */
  void* work[3];    /* for the program's Jacobian */
  void* offered;    /* the matrix that this fills */
  int owns_offered; /* else it is the program's */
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

/* The shared pattern, if that is still the Jacobian's; or NULL. */
sunTimerSharedPattern* sunTimerSourceShared(const sunTimerSource* source);

/* Makes source->sum mass + scale * jacobian. */
sunTimerSparseStatus sunTimerSourceSum(sunTimerSource* source, const sunTimerSparse* mass,
                                       sunTimerReal scale, const sunTimerSparse* jacobian);

/* After an update: what is factored, which is the Jacobian or that sum, and its pattern's revision.
 */
const sunTimerSparse* sunTimerSourceMatrix(const sunTimerSource* source);
long sunTimerSourceRevision(const sunTimerSource* source);

/* Whether what is to be made from the pattern fits into memory. Notes the answer. */
int sunTimerSourceFits(sunTimerSource* source, double bytes);

/* As sunTimerResizeBand, if the band fits. */
sunTimerSparseStatus sunTimerSourceResizeBand(sunTimerSource* source, void* matrix,
                                              sunTimerBand band, void* context);

#endif
