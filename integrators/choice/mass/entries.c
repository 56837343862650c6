#include "entries.h"

#include <math.h>

#include "choice/matrices.h"

typedef int (*MassFunction)(sunTimerReal t, void* matrix, void* data, void* work1, void* work2,
                            void* work3);
typedef int (*TimesSetUp)(sunTimerReal t, void* data);
typedef int (*Times)(void* vector, void* product, sunTimerReal t, void* data);

static sunTimerSparseStatus statusOf(int flag) {
  return !flag ? SPARSE_OK : flag > 0 ? SPARSE_RECOVERABLE : SPARSE_FAILED;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it has the type of a model's function */
static int multiply(void* context, sunTimerReal* vector, sunTimerReal* unused,
                    sunTimerReal* product) {
  (void)unused;
  const sunTimerMassEntries* entries = context;
  const sunTimerFunctions* functions = &entries->integrator->functions;
  functions->N_VSetArrayPointer(vector, entries->views[0]);
  functions->N_VSetArrayPointer(product, entries->views[1]);
  return ((Times)entries->offer->times)(entries->views[0], entries->views[1], entries->time,
                                        entries->offer->times_data);
}

/* None of its entries is rough. */
static sunTimerSparseStatus createDetected(sunTimerJacobian* jacobian, const sunTimerModel* model) {
  const sunTimerSparseStatus status = sunTimerJacobianCreate(jacobian, model);
  jacobian->differences.takes_all_colours = 1;
  return status;
}

sunTimerSparseStatus sunTimerMassEntriesCreate(sunTimerMassEntries* entries,
                                               const sunTimerOffer* offer,
                                               const sunTimerIntegrator* integrator, void* y) {
  entries->offer = &offer->mass;
  entries->integrator = integrator;
  for (int i = 0; i < 3; i++) {
    entries->work[i] = integrator->functions.N_VClone(y);
    if (!entries->work[i]) return SPARSE_NO_MEMORY;
  }
  for (int i = 0; i < 2; i++) {
    entries->views[i] = integrator->functions.N_VCloneEmpty(y);
    if (!entries->views[i]) return SPARSE_NO_MEMORY;
  }
  const sunTimerModel model = {
      .unknowns = (int)offer->length, .evaluate = multiply, .context = entries};
  return createDetected(&entries->found, &model);
}

void sunTimerMassEntriesFree(sunTimerMassEntries* entries) {
  for (int i = 0; i < 3; i++) {
    if (entries->work[i]) entries->integrator->functions.N_VDestroy(entries->work[i]);
  }
  for (int i = 0; i < 2; i++) {
    if (entries->views[i]) entries->integrator->functions.N_VDestroy(entries->views[i]);
  }
  sunTimerJacobianFree(&entries->found);
  sunTimerJacobianFree(&entries->fresh);
}

static sunTimerReal* workArray(const sunTimerMassEntries* entries, int i) {
  return entries->integrator->functions.N_VGetArrayPointer(entries->work[i]);
}

/* The program's own matrix is filled, since it may look at that. */
static sunTimerSparseStatus import(sunTimerMassEntries* entries) {
  const sunTimerMassOffer* offer = entries->offer;
  const sunTimerFunctions* functions = &entries->integrator->functions;
  void* data = NULL;
  functions->GetUserData(entries->integrator->mem, &data);
  functions->SUNMatZero(offer->matrix);
  const int flag = ((MassFunction)offer->function)(
      entries->time, offer->matrix, data, entries->work[0], entries->work[1], entries->work[2]);
  if (flag) return statusOf(flag);

  sunTimerSparse* matrix = &entries->found.matrix;
  const int before = sunTimerSparseCount(matrix);
  const sunTimerSparseStatus status =
      sunTimerImportAsItIs(functions, offer->kind, offer->matrix, matrix);
  if (!entries->found.revision || sunTimerSparseCount(matrix) != before) entries->found.revision++;
  return status;
}

/* The vector's components have the sizes 1 / `weights`. */
static sunTimerSparseStatus checkProduct(sunTimerMassEntries* entries,
                                         const sunTimerReal* weights) {
  const sunTimerSparse* matrix = &entries->found.matrix;
  sunTimerEvaluator* evaluator = &entries->found.evaluator;
  sunTimerReal *vector = evaluator->y, *misfit = evaluator->f, *terms = workArray(entries, 2);
  const int n = matrix->column_count;
  for (int j = 0; j < n; j++) {
    vector[j] = (sunTimerReal)sunTimerEvaluatorRandom(evaluator) / weights[j];
  }
  const int flag = multiply(entries, vector, NULL, misfit);
  if (flag) return statusOf(flag);
  sunTimerSparseMultiply(matrix, vector, terms);
  for (int i = 0; i < n; i++) misfit[i] -= terms[i];
  sunTimerSparseMultiplySizes(matrix, vector, terms);
  const double rounding = sqrt(SPARSE_EPSILON);
  for (int i = 0; i < n; i++) {
    if (fabs((double)misfit[i]) > rounding * (double)terms[i]) return SPARSE_MISFIT;
  }
  return SPARSE_OK;
}

static sunTimerSparseStatus updateChecked(sunTimerMassEntries* entries,
                                          const sunTimerState* state) {
  const sunTimerSparseStatus status = sunTimerJacobianUpdate(&entries->found, state);
  return status ? status : checkProduct(entries, state->weights);
}

/* An update overlooks new entries that are too small to matter in a Jacobian. */
static sunTimerSparseStatus detectAnew(sunTimerMassEntries* entries, const sunTimerState* state) {
  sunTimerJacobian* fresh = &entries->fresh;
  sunTimerJacobianFree(fresh);
  sunTimerSparseStatus status = createDetected(fresh, &entries->found.evaluator.model);
  if (!status) status = sunTimerJacobianUpdate(fresh, state);
  if (!status) status = sunTimerJacobianAdd(&entries->found, &fresh->matrix);
  return status ? status : updateChecked(entries, state);
}

/* Differences of a linear function are exact where their base is zero. */
static sunTimerSparseStatus detect(sunTimerMassEntries* entries) {
  const sunTimerMassOffer* offer = entries->offer;
  const int flag =
      offer->times_setup ? ((TimesSetUp)offer->times_setup)(entries->time, offer->times_data) : 0;
  if (flag) return statusOf(flag);
  sunTimerReal *zeros = workArray(entries, 0), *ones = workArray(entries, 1);
  for (int i = 0; i < entries->found.matrix.column_count; i++) {
    zeros[i] = 0;
    ones[i] = 1;
  }
  const sunTimerState state = {.y = zeros, .f = zeros, .weights = ones};
  const sunTimerSparseStatus status = updateChecked(entries, &state);
  if (status != SPARSE_MISFIT) return status;
  return detectAnew(entries, &state);
}

sunTimerSparseStatus sunTimerMassEntriesRead(sunTimerMassEntries* entries, sunTimerReal time) {
  entries->time = time;
  return entries->offer->form == CHOICE_MASS_MATRIX ? import(entries) : detect(entries);
}

sunTimerSparseStatus sunTimerMassEntriesCheck(sunTimerMassEntries* entries) {
  if (entries->offer->form == CHOICE_MASS_MATRIX) return SPARSE_OK;
  entries->integrator->functions.GetErrWeights(entries->integrator->mem, entries->work[1]);
  return checkProduct(entries, workArray(entries, 1));
}

double sunTimerMassEntriesScale(const sunTimerMassEntries* entries) {
  const sunTimerSparse* matrix = &entries->found.matrix;
  double smallest = HUGE_VAL;
  for (int j = 0; j < matrix->column_count; j++) {
    double largest = 0;
    for (int k = matrix->start[j]; k < matrix->start[j + 1]; k++) {
      largest = fmax(largest, fabs((double)matrix->values[k]));
    }
    smallest = fmin(smallest, largest);
  }
  return smallest;
}
