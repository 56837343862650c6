#include "interpolation.h"

#include <math.h>
#include <stdlib.h>

#include "other_steps.h"
#include "preload/alter/refusal.h"
#include "preload/alter/stepping/max_order.h"
#include "preload/alter/tolerance_factor.h"
#include "sundials/call/layouts.h"

enum { HERMITE_DEGREE = 3 };

/* With a tighter tolerance, a cubic between BDF's steps of order 5 is usually off by over ten of
 * them. Adams' method takes longer steps, so it always gets the lower limit. */
static const double tightest_for_order_five = 1e-8;

/* In tolerances. Only a solution that is nearly a polynomial of degree 4 or 5 gets there. */
static const double largest_cubic_error = 200;

/* Vectors for the check. */
typedef struct {
  void *derivative, *weights;
  void (*destroy)(void* vector);
} Work;

Adapted fitInterpolation(Solver* solver, Call* call) {
  const int is_replaced = intAt(call, 2) == SUNDIALS_POLYNOMIAL && changesSteps(solver);
  if (is_replaced) call->words[2] = SUNDIALS_HERMITE;
  solver->adjoint.is_replaced = is_replaced;
  return CALL_MADE;
}

/* Returns 0 for none. Where the steps cannot be checked, the error test of order 3 bounds a cubic.
 */
static int orderLimit(const Solver* solver) {
  const int is_replaced = solver->adjoint.is_replaced;
  if (is_replaced && !solver->library->shows_own_calls) return HERMITE_DEGREE;
  if (!is_replaced && !changesStepControl(solver)) return 0;
  return isAdams(solver) || solver->tolerances.rtol < tightest_for_order_five ? 4 : 0;
}

/* CVODES stores the first slopes before it has made its error weights, which its difference
 * quotients for sensitivities read. With zeros, those take the increments of the parameters. */
static void clearErrorWeights(const Solver* solver, void* y) {
  const sunTimerFunctions* functions = solver->functions;
  if (functions->family == SUNTIMER_CVODE && solver->sensitivities.by_differences)
    functions->N_VScale(0, y, sunTimerErrorWeightsOf(functions, solver->mem));
}

static void beforeEntry(Solver* solver, const EntryCall* call, void** data) {
  (void)data;
  Adjoint* adjoint = &solver->adjoint;
  if (!(solver->parts & PART_CHECKPOINTS) || solver->is_refused) return;
  if (adjoint->interpolation == SUNDIALS_POLYNOMIAL) {
    if (!call->stores_steps || !changesSteps(solver)) return;
    refuse(solver, "the program changes its linear solver after AdjInit, and SUNDIALS' polynomial "
                   "interpolation can be far off under other steps; Hermite interpolation is not");
    return;
  }
  long steps = 0;
  solver->functions->GetNumSteps(solver->mem, &steps);
  if (steps > 0) return;
  if (call->stores_steps && call->y && changesSteps(solver)) clearErrorWeights(solver, call->y);
  adjoint->order_limit = orderLimit(solver);
  if (adjoint->order_limit) lowerMaxOrder(solver, adjoint->order_limit);
}

/* A replay must have the limit of the first pass. */
void keepInterpolatedOrder(Solver* solver, Call* call) {
  (void)call;
  if (solver->adjoint.order_limit && !solver->is_being_changed)
    lowerMaxOrder(solver, solver->adjoint.order_limit);
}

static void freeWork(void* data) {
  Work* work = data;
  if (work->derivative) work->destroy(work->derivative);
  if (work->weights) work->destroy(work->weights);
  free(work);
}

/* NULL without memory. */
static Work* createWork(const sunTimerFunctions* functions, void* y) {
  Work* work = malloc(sizeof *work);
  if (!work) return NULL;
  *work = (Work){.derivative = functions->N_VClone(y),
                 .weights = functions->N_VClone(y),
                 .destroy = functions->N_VDestroy};
  if (work->derivative && work->weights) return work;
  freeWork(work);
  return NULL;
}

/* Components that the error test leaves out may have any fourth derivative. */
static void clearUntested(const Solver* solver, void* derivative) {
  if (!solver->skips_algebraic) return;
  size_t length = 0;
  double* values = sunTimerLocalData(solver->functions, derivative, &length);
  if (!values || length != solver->differential_length) return;
  for (size_t i = 0; i < length; i++) values[i] *= solver->differential[i];
}

/* In the middle of the last step, that is h^4 / 384 times the fourth derivative. */
static double cubicError(const Solver* solver, const Work* work) {
  typedef int (*GetDky)(void* mem, double t, int k, void* derivative);
  const sunTimerFunctions* functions = solver->functions;
  const GetDky get_dky = (GetDky)withoutThunk((sunTimerCallback)functions->GetDky);
  double t = 0, h = 0;
  functions->GetCurrentTime(solver->mem, &t);
  functions->GetLastStep(solver->mem, &h);
  get_dky(solver->mem, t, HERMITE_DEGREE + 1, work->derivative);
  clearUntested(solver, work->derivative);
  functions->GetErrWeights(solver->mem, work->weights);
  functions->N_VScale(pow(h, 4) / 384, work->derivative, work->derivative);
  functions->N_VProd(work->derivative, work->weights, work->derivative);
  const double squares = functions->N_VDotProd(work->derivative, work->derivative);
  return sqrt(squares / fmax((double)solver->unknowns, 1));
}

static void afterEntry(Solver* solver, const EntryCall* call, void** data) {
  const Adjoint* adjoint = &solver->adjoint;
  const int is_stored_step = solver->parts & PART_CHECKPOINTS && call->is_nested &&
                             !call->stores_steps && !adjoint->is_going_back;
  if (!is_stored_step || !adjoint->is_replaced || call->flag < 0 || !call->y) return;
  int order = 0;
  solver->functions->GetLastOrder(solver->mem, &order);
  if (order <= HERMITE_DEGREE) return;
  if (!*data) *data = createWork(solver->functions, call->y);
  if (!*data) {
    refuse(solver, "there is not enough memory to check the adjoint run's interpolation");
  } else if (cubicError(solver, *data) > largest_cubic_error) {
    refuse(solver, "under a name an adjoint run interpolates by cubics, and those cannot follow "
                   "these steps; add maxord=3");
  }
}

const Hooks interpolationHooks = {.is_active = mayChangeSteps,
                                  .before_entry = beforeEntry,
                                  .after_entry = afterEntry,
                                  .after_free = freeWork};

Word answerDataPoint(Call* call) {
  const Solver* solver = solverFind(pointerAt(call, 0));
  if (!solver || !solver->adjoint.is_replaced) return forwardWrapped(call);
  *(int*)pointerAt(call, 3) = HERMITE_DEGREE;
  return (Word)solver->functions->GetAdjDataPointHermite(
      solver->mem, intAt(call, 1), pointerAt(call, 2), pointerAt(call, 4), NULL);
}
