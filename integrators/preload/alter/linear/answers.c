#include "answers.h"

#include <stdio.h>

#include "choice/matrices.h"
#include "offer.h"
#include "preload/alter/refusal.h"
#include "preload/alter/state.h"
#include "preload/alter/stepping/named.h"
#include "preload/solver/wrapper.h"

Word answerForPart(Call* call) {
  const Wrapper* wrapper = call->binding->wrapper;
  Solver* solver = solverFind(pointerAt(call, 0));
  if (solver && wrapper->given) wrapper->given(solver, call);
  if (!solver || !attachmentInPlace(solver) || solver->parts & wrapper->part)
    return forwardWrapped(call);
  for (int i = 1; i <= wrapper->counts; i++) *(long*)pointerAt(call, i) = 0;
  return 0;
}

/* Fills the program's dense or band matrix, which its replaced solver no longer uses. */
static void fillGivenMatrix(const Solver* solver, const sunTimerSparse* jacobian) {
  const sunTimerFunctions* functions = solver->functions;
  void* matrix = solver->given.matrix;
  sunTimerOffer offer = {.upper = CHOICE_UNSET};
  const int is_band = offerJacobian(solver, &offer) == SUNTIMER_BAND_MATRIX;
  const long long n = jacobian->column_count;
  functions->SUNMatZero(matrix);
  for (long long j = 0; j < n; j++) {
    double* diagonal = is_band ? functions->SUNBandMatrix_Column(matrix, j)
                               : functions->SUNDenseMatrix_Data(matrix) + j * n + j;
    for (int k = jacobian->start[j]; k < jacobian->start[j + 1]; k++) {
      const long long below = jacobian->rows[k] - j;
      if (!is_band || (below <= offer.lower && -below <= offer.upper))
        diagonal[below] = jacobian->values[k];
    }
  }
}

/* Puts the last Jacobian into the program's matrix. Returns -1 if there is none to be had. */
static int giveJacobian(const Solver* solver, const sunTimerAttachment* attachment) {
  const sunTimerPlan* plan = &attachment->plan;
  if (sunTimerMatrixKindOf(solver->given.matrix) == SUNTIMER_SPARSE_MATRIX)
    return plan->imported == SUNTIMER_SPARSE_MATRIX ? 0 : -1; /* its own function has filled it */
  if (!sunTimerMatrixKindOf(solver->given.matrix) || plan->offer.length != solver->unknowns)
    return -1;
  if (attachment->source) {
    const sunTimerJacobian* jacobian = &attachment->source->jacobian;
    if (attachment->has_jacobian) fillGivenMatrix(solver, &jacobian->matrix);
    return jacobian->is_thinned || jacobian->omitted.count ? -1 : 0;
  }
  /* IDA and KINSOL keep only the factors of their matrix. */
  if (!attachment->matrix || plan->offer.problem->factors_jacobian) return -1;
  void* saved = NULL;
  sunTimerSparse jacobian = {.start = NULL};
  changeOf(solver)->get_jacobian(solver->mem, &saved);
  const int n = (int)solver->unknowns;
  const int failed =
      !saved || plan->solver->matrix != SUNTIMER_DENSE_MATRIX ||
      sunTimerSparseCreate(&jacobian, n, n, 0, 1) ||
      sunTimerImport(solver->functions, &plan->offer, SUNTIMER_DENSE_MATRIX, saved, &jacobian);
  if (!failed) fillGivenMatrix(solver, &jacobian);
  sunTimerSparseFree(&jacobian);
  return failed ? -1 : 0;
}

/* Whether the integrator's matrix can be read just like the program's. */
static int isAlike(const Solver* solver, const sunTimerPlan* plan) {
  const sunTimerMatrixKind kind = sunTimerMatrixKindOf(solver->given.matrix);
  if (!kind || kind != plan->solver->matrix || plan->has_pattern) return 0;
  return kind != SUNTIMER_BAND_MATRIX ||
         (plan->spec.mu >= plan->offer.upper && plan->spec.ml >= plan->offer.lower);
}

static Word refuseJacobian(Solver* solver) {
  char why[CHOICE_MESSAGE_SIZE];
  snprintf(why, sizeof why,
           "the program calls %sGetJac, and this solver has no Jacobian like its own",
           sunTimerPrefix(solver->functions->kind, solver->functions->release));
  refuseChoice(solver, &namedOf(solver)->asked, why);
  return (Word)refusalFlag(solver);
}

Word answerJacobian(Call* call) {
  Solver* solver = solverFind(pointerAt(call, 0));
  const Named* named = solver ? namedOf(solver) : NULL;
  if (named && named->whole.thunk && solver->given.matrix) return refuseJacobian(solver);
  const sunTimerAttachment* attachment = solver ? attachmentInPlace(solver) : NULL;
  if (!attachment || isAlike(solver, &attachment->plan)) return forwardWrapped(call);
  Change* change = changeOf(solver);
  change->get_jacobian = (int (*)(void*, void**))call->binding->target;
  *(void**)pointerAt(call, 1) = solver->given.matrix;
  if (!solver->given.matrix || giveJacobian(solver, attachment) == 0) return 0;
  return refuseJacobian(solver);
}

Word answerMassMatrix(Call* call) {
  const Solver* solver = solverFind(pointerAt(call, 0));
  if (!solver || !hasOurMassSolver(solver)) return forwardWrapped(call);
  *(void**)pointerAt(call, 1) = solver->given_mass.matrix;
  return 0;
}

/* A program may read the table of each of its functions without a check for NULL. */
Word answerTables(Call* call) {
  const Solver* solver = solverFind(pointerAt(call, 0));
  const Named* named = solver ? namedOf(solver) : NULL;
  const Word result = forwardWrapped(call);
  if (!named || !named->whole.thunk || (int)result != 0) return result;
  void** implicit_table = pointerAt(call, 1);
  void** explicit_table = pointerAt(call, 2);
  void* in_use = *implicit_table ? *implicit_table : *explicit_table;
  *implicit_table = named->whole.terms & TERM_IMPLICIT ? in_use : NULL;
  *explicit_table = named->whole.terms & TERM_EXPLICIT ? in_use : NULL;
  return result;
}

/* SUNLinSolNumIters and its like read these. */
static void giveKrylovResults(const Solver* solver, const sunTimerAttachment* attachment) {
  sunTimerKrylovResults* given =
      sunTimerKrylovResultsOf(solver->functions, solver->given.linear_solver);
  const sunTimerKrylovResults* ours =
      given ? sunTimerKrylovResultsOf(solver->functions, attachment->solver) : NULL;
  if (!ours) return;
  given->iterations = ours->iterations;
  given->residual_norm = ours->residual_norm;
  given->last_flag = ours->last_flag;
}

void refreshAnswers(Solver* solver) {
  const sunTimerAttachment* attachment = attachmentInPlace(solver);
  if (!attachment || solver->is_refused) return;
  if (solver->given.is_iterative) giveKrylovResults(solver, attachment);
  const int may_be_read = changeOf(solver)->get_jacobian && solver->given.matrix;
  if (may_be_read && !isAlike(solver, &attachment->plan) && giveJacobian(solver, attachment))
    refuseJacobian(solver);
}
