/* Calls the program's function or Jacobian for sparse/, under the right timers. */
#include "source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "choice/memory/room.h"
#include "choice/memory/sizes.h"
#include "choice/publish.h"
#include "sparse/empty_equations.h"
#include "sparse/market.h"

static int evaluate(void* context, sunTimerReal* y, sunTimerReal* yp, sunTimerReal* f) {
  const sunTimerSource* source = context;
  const sunTimerCallback function = source->plan->offer.function;
  const int for_matrix = source->plan->spec.method->kind == CHOICE_DIRECT;
  void* const* vectors = source->vectors;
  source->functions.N_VSetArrayPointer(y, vectors[0]);
  source->functions.N_VSetArrayPointer(yp, vectors[1]);
  source->functions.N_VSetArrayPointer(f, vectors[2]);
  sunTimerPoint point = source->call.point;
  point.y = vectors[0];
  point.yp = vectors[1];
  point.f = vectors[2];
  int flag = sunTimerCallBeforeFunction(source->conditions->before_function, &point);
  if (flag) return flag;
  sunTimerPublishEvaluation(for_matrix, 1);
  flag = sunTimerCallFunction(source->functions.family, function, &point);
  sunTimerPublishEvaluation(for_matrix, 0);
  return flag;
}

static void detecting(void* context, int begins) {
  (void)context;
  sunTimerPublishDetection(begins);
}

static int readPattern(const char* path, sunTimerJacobian* jacobian, char* why) {
  char cause[128] = "there is not enough memory";
  sunTimerSparse pattern = {.start = NULL};
  FILE* file = fopen(path, "rb");
  if (!file) snprintf(cause, sizeof cause, "%s", strerror(errno));
  const int failed =
      !file ||
      sunTimerMarketRead(file, jacobian->matrix.row_count, &pattern, cause, sizeof cause) ||
      sunTimerJacobianAdd(jacobian, &pattern);
  if (file) fclose(file);
  sunTimerSparseFree(&pattern);
  if (failed) snprintf(why, CHOICE_MESSAGE_SIZE, "the pattern cannot be read: %s", cause);
  return failed;
}

sunTimerSource* sunTimerSourceCreate(const sunTimerFunctions* functions, const sunTimerPlan* plan,
                                     void* y, void* context, char why[CHOICE_MESSAGE_SIZE]) {
  *why = '\0';
  sunTimerSource* source = calloc(1, sizeof *source);
  if (!source) return NULL;
  source->functions = *functions;
  sunTimerModel model = {.unknowns = (int)plan->offer.length,
                         .takes_derivatives = plan->offer.problem->takes_derivatives,
                         .evaluate = evaluate,
                         .detecting = detecting,
                         .context = source};
  source->weights = functions->N_VClone(y);
  int failed = !source->weights;
  if (!failed && plan->offer.has_blocks) {
    const sunTimerRanks ranks = {.functions = &source->functions, .vector = source->weights};
    failed = sunTimerTurnsCreate(&source->turns, ranks, &model) != SPARSE_OK;
  }
  failed = failed || sunTimerJacobianCreate(&source->jacobian, &model);
  source->jacobian.drop = plan->spec.drop; /* which only +ilut has */
  sunTimerDifferences* differences = &source->jacobian.differences;
  differences->is_solved_directly = plan->spec.method->kind == CHOICE_DIRECT;
  differences->takes_all_colours = differences->is_solved_directly;
  for (int i = 0; i < 3 && !failed; i++) {
    source->vectors[i] = functions->N_VCloneEmpty(y);
    if (plan->imported) source->work[i] = functions->N_VClone(y);
    failed = !source->vectors[i] || (plan->imported && !source->work[i]);
  }
  if (plan->imported == SUNTIMER_SPARSE_MATRIX) source->offered = plan->offer.sparse_matrix;
  source->owns_offered = plan->imported && !source->offered;
  if (!failed && source->owns_offered) {
    source->offered = sunTimerNewOffered(functions, &plan->offer, plan->imported, context);
    failed = !source->offered;
  }
  if (!failed && *plan->spec.pattern) {
    failed = readPattern(plan->spec.pattern, &source->jacobian, why);
  }
  if (!failed) return source;
  sunTimerSourceFree(source);
  return NULL;
}

void sunTimerSourceFree(sunTimerSource* source) {
  if (!source) return;
  for (int i = 0; i < 3; i++) {
    if (source->vectors[i]) source->functions.N_VDestroy(source->vectors[i]);
    if (source->work[i]) source->functions.N_VDestroy(source->work[i]);
  }
  if (source->weights) source->functions.N_VDestroy(source->weights);
  if (source->offered && source->owns_offered) source->functions.SUNMatDestroy(source->offered);
  sunTimerJacobianFree(&source->jacobian);
  sunTimerSparseFree(&source->sum);
  sunTimerJournalFree(&source->journal);
  sunTimerTurnsFree(&source->turns);
  free(source);
}

const sunTimerReal* sunTimerSourceWeights(sunTimerSource* source,
                                          const sunTimerIntegrator* integrator) {
  const sunTimerProblem* problem = source->plan->offer.problem;
  if (problem->weigh) {
    source->tolerances_in_scale = problem->weigh(integrator, source->call.point.y, source->weights);
  } else {
    integrator->functions.GetErrWeights(integrator->mem, source->weights);
  }
  return source->functions.N_VGetArrayPointer(source->weights);
}

static sunTimerSparseStatus import(sunTimerSource* source) {
  const sunTimerPlan* plan = source->plan;
  const sunTimerCallback jacobian = plan->offer.jacobians[plan->imported];
  source->functions.SUNMatZero(source->offered);
  const int flag = sunTimerCallJacobian(source->functions.family, jacobian, &source->call.point,
                                        source->offered, source->work);
  if (flag) return flag > 0 ? SPARSE_RECOVERABLE : SPARSE_FAILED;

  sunTimerSparse* matrix = &source->jacobian.matrix;
  const int n = matrix->column_count;
  const int is_repeated = source->conditions->has_checkpoints; /* so earlier entries must go */
  if (is_repeated) {
    const int needs_diagonal = !plan->offer.problem->takes_derivatives;
    if (sunTimerSparseCreate(matrix, n, n, 0, 1)) return SPARSE_NO_MEMORY;
    if (needs_diagonal && sunTimerSparseAddDiagonal(matrix)) return SPARSE_NO_MEMORY;
  }
  const int before = sunTimerSparseCount(matrix);
  const sunTimerSparseStatus status =
      sunTimerImport(&source->functions, &plan->offer, plan->imported, source->offered, matrix);
  if (is_repeated || !source->jacobian.revision || sunTimerSparseCount(matrix) != before) {
    source->jacobian.revision++;
  }
  return status;
}

/* The first Jacobian of a DAE is held against its function. */
static sunTimerSparseStatus importChecked(sunTimerSource* source, const sunTimerState* state) {
  const sunTimerOffer* offer = &source->plan->offer;
  const int is_first = !source->jacobian.revision;
  const sunTimerSparseStatus status = import(source);
  if (status || !is_first || !offer->function || !offer->problem->takes_derivatives) return status;
  sunTimerJacobian* jacobian = &source->jacobian;
  source->empty_equation =
      sunTimerFindEmptyEquation(&jacobian->evaluator, state, &jacobian->matrix);
  return source->empty_equation < 0 ? SPARSE_OK : SPARSE_EMPTY_EQUATION;
}

static sunTimerSparseStatus differentiateAlone(void* context, const sunTimerState* state) {
  sunTimerSource* source = context;
  if (!source->conditions->has_checkpoints) return sunTimerJacobianUpdate(&source->jacobian, state);
  return sunTimerJournalUpdate(&source->journal, &source->jacobian, state, source->step);
}

static sunTimerSparseStatus differentiate(sunTimerSource* source,
                                          const sunTimerIntegrator* integrator,
                                          const sunTimerState* state) {
  const int is_repeated = source->conditions->has_checkpoints;
  if (is_repeated) integrator->functions.GetNumSteps(integrator->mem, &source->step);
  if (!source->plan->offer.has_blocks) return differentiateAlone(source, state);
  const sunTimerTurn turn = {.update = differentiateAlone,
                             .context = source,
                             .jacobian = &source->jacobian,
                             .is_repeated = is_repeated};
  const sunTimerSparseStatus status = sunTimerTurnsTake(&source->turns, &turn, state);
  if (source->turns.has_regrouped) source->published = 0;
  return status;
}

/* A pattern that is saved must have no entry of another integrator. */
static sunTimerSparseStatus differentiateFirst(sunTimerSource* source,
                                               const sunTimerIntegrator* integrator,
                                               const sunTimerState* state) {
  const sunTimerOffer* offer = &source->plan->offer;
  sunTimerJacobian* jacobian = &source->jacobian;
  sunTimerSharedPattern* guess = sunTimerIsPatternSaved() ? NULL : sunTimerSharedFind(offer);
  jacobian->guess = guess ? sunTimerSharedEntries(guess) : NULL;
  const sunTimerSparseStatus status = differentiate(source, integrator, state);
  if (status || jacobian->is_thinned || jacobian->omitted.count) return status;
  source->shared = jacobian->has_guessed ? guess : sunTimerSharedAdd(offer, &jacobian->matrix);
  return SPARSE_OK;
}

sunTimerSharedPattern* sunTimerSourceShared(const sunTimerSource* source) {
  if (!source->shared || source->jacobian.is_thinned) return NULL;
  const int entries = sunTimerSparseCount(sunTimerSharedEntries(source->shared));
  return entries == sunTimerSparseCount(&source->jacobian.matrix) ? source->shared : NULL;
}

/* A pattern that is in use again for a replay is not the latest. */
static void publish(sunTimerSource* source) {
  const sunTimerJacobian* jacobian = &source->jacobian;
  if (source->published == jacobian->revision) return;
  if (source->journal.loaded != source->journal.newest) return;
  source->published = jacobian->revision;
  const int colours =
      jacobian->is_thinned ? jacobian->matrix.column_count : jacobian->differences.colouring.count;
  sunTimerPublishPattern(&jacobian->matrix, colours, sunTimerSourceShared(source));
  if (!source->plan->offer.is_backward) sunTimerSavePattern(&jacobian->matrix);
}

sunTimerSparseStatus sunTimerSourceUpdate(sunTimerSource* source, const sunTimerPlan* plan,
                                          const sunTimerIntegrator* integrator,
                                          const sunTimerCall* call) {
  const sunTimerFunctions* functions = &source->functions;
  const sunTimerPoint* point = &call->point;
  source->plan = plan;
  source->conditions = integrator->conditions;
  source->call = *call;
  if (integrator->user_data) source->call.point.user_data = *integrator->user_data;
  const sunTimerReal* weights = sunTimerSourceWeights(source, integrator);
  const sunTimerState state = {.y = functions->N_VGetArrayPointer(point->y),
                               .yp = point->yp ? functions->N_VGetArrayPointer(point->yp) : NULL,
                               .f = functions->N_VGetArrayPointer(point->f),
                               .weights = weights,
                               .tolerances_in_scale = source->tolerances_in_scale,
                               .constraints =
                                   sunTimerConstraintsOf(source->conditions, plan->offer.length),
                               .shift = (double)call->shift};
  const int may_share = !source->jacobian.revision && !plan->offer.has_blocks;
  const sunTimerSparseStatus status = plan->imported ? importChecked(source, &state)
                                      : may_share ? differentiateFirst(source, integrator, &state)
                                                  : differentiate(source, integrator, &state);
  if (!status) publish(source);
  return status;
}

sunTimerSparseStatus sunTimerSourceSum(sunTimerSource* source, const sunTimerSparse* mass,
                                       sunTimerReal scale, const sunTimerSparse* jacobian) {
  if (source->jacobian.is_thinned) sunTimerSparseFree(&source->sum); /* or it would fill up */
  const int before = sunTimerSparseCount(&source->sum);
  const sunTimerSparseStatus status = sunTimerSparseSum(&source->sum, mass, scale, jacobian);
  if (sunTimerSparseCount(&source->sum) != before) source->sum_revision++;
  return status;
}

const sunTimerSparse* sunTimerSourceMatrix(const sunTimerSource* source) {
  return source->plan->replaces_mass_solver ? &source->sum : &source->jacobian.matrix;
}

long sunTimerSourceRevision(const sunTimerSource* source) {
  return source->plan->replaces_mass_solver ? source->sum_revision : source->jacobian.revision;
}

int sunTimerSourceFits(sunTimerSource* source, double bytes) {
  const int entries = sunTimerSparseCount(sunTimerSourceMatrix(source));
  const int fits = sunTimerMemoryHolds(bytes);
  source->lacking_bytes = fits ? 0 : bytes;
  if (fits) source->fitting_entries = entries;
  return fits;
}

sunTimerSparseStatus sunTimerSourceResizeBand(sunTimerSource* source, void* matrix,
                                              sunTimerBand band, void* context) {
  const int n = source->jacobian.matrix.column_count;
  const double entries = n * (band.upper + 2.0 * band.lower + 1);
  if (entries > CHOICE_MOST_BAND_ENTRIES) return SPARSE_TOO_WIDE;
  if (!sunTimerSourceFits(source, sunTimerMatrixBytes(&source->plan->offer, entries))) {
    return SPARSE_NO_MEMORY;
  }
  return sunTimerResizeBand(&source->functions, matrix, n, band, context);
}
