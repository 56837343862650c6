/* Sets the tolerances anew, before the first entry point after the program has set them. */
#include "tolerance.h"

#include <stdlib.h>

#include <sundials/sundials_timer.h>

#include "preload/process/notes.h"
#include "preload/solver/bound.h"
#include "preload/solver/work_vector.h"
#include "refusal.h"
#include "stepping/named.h"
#include "stepping/part_tolerances.h"
#include "stepping/reach.h"
#include "tolerance_factor.h"

/* Tighter tolerances take more steps than the program has allowed for. No function tells its limit,
 * so this takes its place. */
static const long step_limit = 10000000;

typedef int (*WeightFunction)(void* y, void* weights, void* user_data);

typedef struct {
  long changes; /* the record's count once the tolerances were scaled; -1 before that */
  long sensitivity_changes, starts; /* the same for the estimated ones of sensitivities */
  WeightFunction weights;           /* the program's */
  WorkVector like_state;            /* for IDACalcIC, which names no vector to copy */
} Scaling;

static int hasNamedFactor(const Solver* solver) {
  return namedOf(solver) && namedOf(solver)->asked.tolerance != CHOICE_UNSET;
}

static int hasSensitivityFactor(const Solver* solver) {
  return namedOf(solver) && namedOf(solver)->asked.sensitivity_tolerance != CHOICE_UNSET;
}

static int isScaled(const Solver* solver) {
  return toleranceFactor() > 0 || hasNamedFactor(solver) || hasSensitivityFactor(solver);
}

/* The variable's factor applies on top of the name's. */
static double factorOf(const Solver* solver) {
  const double named = hasNamedFactor(solver) ? namedOf(solver)->asked.tolerance : 1;
  return toleranceFactor() > 0 ? toleranceFactor() * named : named;
}

static int scaleScalars(Solver* solver, double rtol, double atol) {
  const sunTimerFunctions* functions = solver->functions;
  const double factor = factorOf(solver);
  if (!functions->SStolerances) return -1;
  return functions->SStolerances(solver->mem, factor * rtol, factor * atol);
}

static int scaleVector(Solver* solver, void* like) {
  const sunTimerFunctions* functions = solver->functions;
  const double* atols = solver->tolerances.atols;
  const double factor = factorOf(solver);
  WorkVector scaled;
  if (!functions->SVtolerances || !atols || !like || makeWorkVector(solver, like, &scaled) != 0)
    return -1;
  for (size_t i = 0; i < scaled.length; i++) scaled.data[i] = factor * atols[i];
  const int flag =
      functions->SVtolerances(solver->mem, factor * solver->tolerances.rtol, scaled.vector);
  freeWorkVector(&scaled);
  return flag;
}

static int scaledWeights(void* y, void* weights, void* user_data) {
  Solver* solver = boundSolver();
  const Scaling* scaling = solver->hook_data[HOOK_TOLERANCE];
  const int flag = scaling->weights(y, weights, user_data);
  if (flag == 0) solver->functions->N_VScale(1 / factorOf(solver), weights, weights);
  return flag;
}

static int scaleFunction(Solver* solver, Scaling* scaling) {
  scaling->weights = (WeightFunction)solver->callbacks.weights;
  const sunTimerCallback scaled = bindToSolver(solver, (sunTimerCallback)scaledWeights);
  if (!solver->functions->WFtolerances || !scaling->weights || !scaled) return -1;
  return solver->functions->WFtolerances(solver->mem, scaled);
}

static int scale(Solver* solver, const EntryCall* call, Scaling* scaling) {
  const Tolerances* given = &solver->tolerances;
  const sunTimerFunctions* functions = solver->functions;
  if (functions->family == SUNTIMER_KINSOL) {
    if (!functions->SetFuncNormTol) return -1;
    return functions->SetFuncNormTol(solver->mem, factorOf(solver) * given->atol_min);
  }
  if (given->kind == TOLERANCES_SCALAR) return scaleScalars(solver, given->rtol, given->atol_min);
  if (given->kind == TOLERANCES_VECTOR)
    return scaleVector(solver, call->y ? call->y : scaling->like_state.vector);
  if (given->kind == TOLERANCES_FUNCTION) return scaleFunction(solver, scaling);
  /* ARKODE has defaults, and the other packages fail by themselves. */
  return given->rtol >= 0 ? scaleScalars(solver, given->rtol, given->atol_min) : 0;
}

static Scaling* createScaling(void) {
  Scaling* scaling = malloc(sizeof *scaling);
  if (scaling) *scaling = (Scaling){.changes = -1};
  return scaling;
}

/* IDACalcIC must get the scaled tolerances already: IDA crashes if they are set after it. */
static void afterStart(Solver* solver, void** data) {
  if (solver->functions->family != SUNTIMER_IDA || *data || !isScaled(solver)) return;
  Scaling* scaling = *data = createScaling();
  if (scaling) makeWorkVector(solver, (void*)solver->start_state, &scaling->like_state);
}

static void afterFree(void* data) {
  freeWorkVector(&((Scaling*)data)->like_state);
  free(data);
}

static void scaleState(Solver* solver, const EntryCall* call, Scaling* scaling) {
  if (scale(solver, call, scaling) != 0) {
    preloadNote(NOTE_REFUSED, "the tolerances of %s cannot be scaled with this kind of vector",
                solver->package);
    return;
  }
  if (toleranceFactor() > 0) SUNTimer_SetLabel("tolerance_factor", toleranceFactorText());
  if (hasNamedFactor(solver)) noteApplied(NAMED_TOLERANCE);
}

/* Tolerances that the program has given them were scaled at once. */
static void scaleSensitivities(Solver* solver, void* like, Scaling* scaling, int has_new_state) {
  const Sensitivities* sensitivities = &solver->sensitivities;
  const char* unfit =
      solver->parts & PART_SENSITIVITIES ? NULL : "an integrator without sensitivities";
  if (!noteReach(solver, NAMED_SENSITIVITY_TOLERANCE, unfit) || sensitivities->atols) return;
  if (!has_new_state && scaling->starts == solver->starts &&
      scaling->sensitivity_changes == sensitivities->tolerances.changes) {
    return;
  }
  scaling->starts = solver->starts;
  scaling->sensitivity_changes = sensitivities->tolerances.changes;
  if (scaleEstimatedTolerances(solver, like) == 0) return;
  refuseChoice(solver, &namedOf(solver)->asked,
               "the sensitivities' tolerances follow from the program's weight function or from a "
               "vector that cannot be read");
}

static void beforeEntry(Solver* solver, const EntryCall* call, void** data) {
  /* Within an integrator's callback it belongs to the program's function. */
  if (solver->functions->family == SUNTIMER_KINSOL && call->is_nested) return;
  if (!isScaled(solver)) return;
  if (!*data) *data = createScaling();
  Scaling* scaling = *data;
  if (!scaling) {
    preloadNote(NOTE_REFUSED, "there is no memory to scale the tolerances");
    return;
  }
  if (liftsStepLimit() && solver->functions->SetMaxNumSteps)
    solver->functions->SetMaxNumSteps(solver->mem, step_limit);
  const int is_new = scaling->changes != solver->tolerances.changes;
  if (is_new && (toleranceFactor() > 0 || hasNamedFactor(solver)))
    scaleState(solver, call, scaling);
  scaling->changes = solver->tolerances.changes;
  if (hasSensitivityFactor(solver))
    scaleSensitivities(solver, call->y ? call->y : scaling->like_state.vector, scaling, is_new);
}

const Hooks toleranceHooks = {.is_active = mayChangeSteps,
                              .after_start = afterStart,
                              .before_entry = beforeEntry,
                              .after_free = afterFree};
