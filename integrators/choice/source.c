/* Calls the program's function or Jacobian for sparse/, under the right timers. */
#include "source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "matrices.h"
#include "publish.h"
#include "sparse/market.h"

typedef int (*Rate)(sunTimerReal t, void* y, void* f, void* data);
typedef int (*Residual)(sunTimerReal t, void* y, void* yp, void* f, void* data);
typedef int (*OdeJacobian)(sunTimerReal t, void* y, void* f, void* matrix, void* data, void*, void*,
                           void*);
typedef int (*DaeJacobian)(sunTimerReal t, sunTimerReal cj, void* y, void* yp, void* f,
                           void* matrix, void* data, void*, void*, void*);

static int evaluate(void* context, sunTimerReal* y, sunTimerReal* yp, sunTimerReal* f) {
  const sunTimerSource* source = context;
  const sunTimerCall* call = &source->call;
  const sunTimerCallback function = source->plan->offer.function;
  const int for_matrix = source->plan->spec.method->kind == CHOICE_DIRECT;
  void* const* vectors = source->vectors;
  source->functions.N_VSetArrayPointer(y, vectors[0]);
  source->functions.N_VSetArrayPointer(yp, vectors[1]);
  source->functions.N_VSetArrayPointer(f, vectors[2]);
  sunTimerPublishEvaluation(for_matrix, 1);
  const int flag =
      yp ? ((Residual)function)(call->t, vectors[0], vectors[1], vectors[2], call->user_data)
         : ((Rate)function)(call->t, vectors[0], vectors[2], call->user_data);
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
  const sunTimerModel model = {.unknowns = (int)plan->offer.length,
                               .is_dae = plan->offer.is_dae,
                               .evaluate = evaluate,
                               .detecting = detecting,
                               .context = source};
  source->weights = functions->N_VClone(y);
  int failed = !source->weights || sunTimerJacobianCreate(&source->jacobian, &model);
  source->jacobian.drop = plan->spec.drop; /* which only +ilut has */
  for (int i = 0; i < 3 && !failed; i++) {
    source->vectors[i] = plan->imported ? functions->N_VClone(y) : functions->N_VCloneEmpty(y);
    failed = !source->vectors[i];
  }
  if (!failed && plan->imported) {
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
  }
  if (source->weights) source->functions.N_VDestroy(source->weights);
  if (source->offered) source->functions.SUNMatDestroy(source->offered);
  sunTimerJacobianFree(&source->jacobian);
  free(source);
}

const sunTimerReal* sunTimerSourceWeights(sunTimerSource* source,
                                          const sunTimerIntegrator* integrator) {
  integrator->get_weights(integrator->mem, source->weights);
  return source->functions.N_VGetArrayPointer(source->weights);
}

static sunTimerSparseStatus import(sunTimerSource* source) {
  const sunTimerPlan* plan = source->plan;
  const sunTimerCall* call = &source->call;
  const sunTimerCallback jacobian = plan->offer.jacobians[plan->imported];
  void* const* work = source->vectors;
  source->functions.SUNMatZero(source->offered);
  const int flag = call->yp ? ((DaeJacobian)jacobian)(call->t, call->shift, call->y, call->yp,
                                                      call->f, source->offered, call->user_data,
                                                      work[0], work[1], work[2])
                            : ((OdeJacobian)jacobian)(call->t, call->y, call->f, source->offered,
                                                      call->user_data, work[0], work[1], work[2]);
  if (flag) return flag > 0 ? SPARSE_RECOVERABLE : SPARSE_FAILED;

  sunTimerSparse* matrix = &source->jacobian.matrix;
  const int before = sunTimerSparseCount(matrix);
  const sunTimerSparseStatus status =
      sunTimerImport(&source->functions, &plan->offer, plan->imported, source->offered, matrix);
  if (!source->jacobian.revision || sunTimerSparseCount(matrix) != before) {
    source->jacobian.revision++;
  }
  return status;
}

sunTimerSparseStatus sunTimerSourceUpdate(sunTimerSource* source, const sunTimerPlan* plan,
                                          const sunTimerIntegrator* integrator,
                                          const sunTimerCall* call) {
  const sunTimerFunctions* functions = &source->functions;
  source->plan = plan;
  source->call = *call;
  if (integrator->user_data) source->call.user_data = *integrator->user_data;
  const sunTimerState state = {.y = functions->N_VGetArrayPointer(call->y),
                               .yp = call->yp ? functions->N_VGetArrayPointer(call->yp) : NULL,
                               .f = functions->N_VGetArrayPointer(call->f),
                               .weights = sunTimerSourceWeights(source, integrator),
                               .shift = (double)call->shift};
  const sunTimerSparseStatus status =
      plan->imported ? import(source) : sunTimerJacobianUpdate(&source->jacobian, &state);
  if (!status && source->published != source->jacobian.revision) {
    source->published = source->jacobian.revision;
    const sunTimerJacobian* jacobian = &source->jacobian;
    sunTimerPublishPattern(&jacobian->matrix, jacobian->is_thinned
                                                  ? jacobian->matrix.column_count
                                                  : jacobian->differences.colouring.count);
  }
  return status;
}
