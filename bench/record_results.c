/* Linked into an upstream example with --wrap, for bench/survey.py. Appends each result that the
 * example gets to the file SURVEY_RESULTS.RANK, and scales its tolerances by SURVEY_TOLERANCE.
 *
 * A record is doubles: kind, flag, time, length, the values, and their error weights. */
#include <stdio.h>
#include <stdlib.h>

#include <sundials/sundials_nvector.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */

enum { STATE, BACKWARD_STATE };
typedef int (*GetWeights)(void* mem, N_Vector weights);

/* An example links one package. */
#define IF_LINKED __attribute__((weak))

static size_t lengthHere(N_Vector vector) {
#if SUNDIALS_MPI_ENABLED
  if (vector->ops->nvgetlocallength) return (size_t)N_VGetLocalLength(vector);
#endif
  return (size_t)N_VGetLength(vector);
}

static void writeValues(N_Vector vector, FILE* file) {
  fwrite(N_VGetArrayPointer(vector), sizeof(double), lengthHere(vector), file);
}

static FILE* openResults(const char* start) {
  const char* rank = getenv("OMPI_COMM_WORLD_RANK");
  char path[FILENAME_MAX];
  snprintf(path, sizeof path, "%s.%s", start, rank ? rank : "0");
  return fopen(path, "w");
}

static int record(int kind, int flag, double t, N_Vector y, GetWeights get_weights, void* mem) {
  const char* path = getenv("SURVEY_RESULTS");
  static FILE* file;
  if (!path) return flag;
  if (!file) file = openResults(path);
  if (!file) abort();
  const int has_values = flag >= 0 && y->ops->nvgetarraypointer;
  const double head[] = {kind, flag, t, has_values ? (double)lengthHere(y) : 0};
  fwrite(head, sizeof head, 1, file);
  if (has_values) {
    N_Vector weights = N_VClone(y);
    get_weights(mem, weights);
    writeValues(y, file);
    writeValues(weights, file);
    N_VDestroy(weights);
  }
  fflush(file);
  return flag;
}

static double toleranceFactor(void) {
  const char* text = getenv("SURVEY_TOLERANCE");
  return text ? strtod(text, NULL) : 1;
}

/* A reference run takes more steps, and cannot go below rounding. */
static double tighten(double rtol, int (*set_most_steps)(void* mem, long steps), void* mem) {
  const double least_rtol = 1e-12;
  const double factor = toleranceFactor();
  if (factor == 1 || (rtol > 0 && rtol < least_rtol)) return 1;
  set_most_steps(mem, -1);
  return factor;
}

#define WRAP(name, parameters)                                                                     \
  int __real_##name parameters IF_LINKED;                                                          \
  int __wrap_##name parameters

#define PACKAGE(prefix)                                                                            \
  int prefix##GetErrWeights(void* mem, N_Vector weights) IF_LINKED;                                \
  int prefix##SetMaxNumSteps(void* mem, long steps) IF_LINKED;                                     \
  WRAP(prefix##SStolerances, (void* mem, double rtol, double atol)) {                              \
    const double factor = tighten(rtol, prefix##SetMaxNumSteps, mem);                              \
    return __real_##prefix##SStolerances(mem, factor * rtol, factor * atol);                       \
  }                                                                                                \
  WRAP(prefix##SVtolerances, (void* mem, double rtol, N_Vector atol)) {                            \
    const double factor = tighten(rtol, prefix##SetMaxNumSteps, mem);                              \
    N_Vector scaled = N_VClone(atol);                                                              \
    N_VScale(factor, atol, scaled);                                                                \
    const int flag = __real_##prefix##SVtolerances(mem, factor * rtol, scaled);                    \
    N_VDestroy(scaled);                                                                            \
    return flag;                                                                                   \
  }
PACKAGE(CVode)
PACKAGE(IDA)
PACKAGE(ARKode)
PACKAGE(ARKStep)
PACKAGE(ERKStep)
PACKAGE(MRIStep)

/* No tolerance lowers the error of a fixed step, so a reference run halves it. */
#define FIXED_STEP(prefix)                                                                         \
  WRAP(prefix##SetFixedStep, (void* mem, double step)) {                                           \
    return __real_##prefix##SetFixedStep(mem, toleranceFactor() == 1 ? step : step / 2);           \
  }
FIXED_STEP(ARKode)
FIXED_STEP(ARKStep)
FIXED_STEP(ERKStep)
FIXED_STEP(MRIStep)

typedef int (*WeightFunction)(N_Vector y, N_Vector weights, void* data);

/* The examples that give their weights by a function have one integrator that does so. */
static WeightFunction own_weights;
static double weights_factor;

static int scaledWeights(N_Vector y, N_Vector weights, void* data) {
  const int flag = own_weights(y, weights, data);
  N_VScale(weights_factor, weights, weights);
  return flag;
}

#define WEIGHTS(prefix)                                                                            \
  WRAP(prefix##WFtolerances, (void* mem, WeightFunction function)) {                               \
    own_weights = function;                                                                        \
    weights_factor = 1 / tighten(0, prefix##SetMaxNumSteps, mem);                                  \
    return __real_##prefix##WFtolerances(mem, weights_factor == 1 ? function : scaledWeights);     \
  }
WEIGHTS(CVode)
WEIGHTS(IDA)

#define ADVANCE(name, prefix)                                                                      \
  WRAP(name, (void* mem, double end, N_Vector y, double* t, int task)) {                           \
    const int flag = __real_##name(mem, end, y, t, task);                                          \
    return record(STATE, flag, *t, y, prefix##GetErrWeights, mem);                                 \
  }
ADVANCE(CVode, CVode)
ADVANCE(ARKodeEvolve, ARKode)
ADVANCE(ARKStepEvolve, ARKStep)
ADVANCE(ERKStepEvolve, ERKStep)
ADVANCE(MRIStepEvolve, MRIStep)

WRAP(CVodeF, (void* mem, double end, N_Vector y, double* t, int task, int* checkpoints)) {
  const int flag = __real_CVodeF(mem, end, y, t, task, checkpoints);
  return record(STATE, flag, *t, y, CVodeGetErrWeights, mem);
}

WRAP(IDASolve, (void* mem, double end, double* t, N_Vector y, N_Vector yp, int task)) {
  const int flag = __real_IDASolve(mem, end, t, y, yp, task);
  return record(STATE, flag, *t, y, IDAGetErrWeights, mem);
}

WRAP(IDASolveF, (void* mem, double end, double* t, N_Vector y, N_Vector yp, int task, int* count)) {
  const int flag = __real_IDASolveF(mem, end, t, y, yp, task, count);
  return record(STATE, flag, *t, y, IDAGetErrWeights, mem);
}

WRAP(IDACalcIC, (void* mem, int option, double end)) {
  const int flag = __real_IDACalcIC(mem, option, end);
  return flag < 0 ? record(STATE, flag, 0, NULL, NULL, mem) : flag;
}

/* KINSOL has no tolerance for its solution, so the weights are those of 1e-5 in its own scale. */
static int weighSolution(void* scale, N_Vector weights) {
  N_VScale(1e5, scale, weights);
  return 0;
}

WRAP(KINSol, (void* mem, N_Vector u, int strategy, N_Vector u_scale, N_Vector f_scale)) {
  const int flag = __real_KINSol(mem, u, strategy, u_scale, f_scale);
  return record(STATE, flag, 0, u, weighSolution, u_scale);
}

WRAP(KINSetFuncNormTol, (void* mem, double tolerance)) {
  return __real_KINSetFuncNormTol(mem, tolerance * toleranceFactor());
}

void* CVodeGetAdjCVodeBmem(void* mem, int which) IF_LINKED;
void* IDAGetAdjIDABmem(void* mem, int which) IF_LINKED;

WRAP(CVodeGetB, (void* mem, int which, double* t, N_Vector y)) {
  const int flag = __real_CVodeGetB(mem, which, t, y);
  return record(BACKWARD_STATE, flag, *t, y, CVodeGetErrWeights, CVodeGetAdjCVodeBmem(mem, which));
}

WRAP(IDAGetB, (void* mem, int which, double* t, N_Vector y, N_Vector yp)) {
  const int flag = __real_IDAGetB(mem, which, t, y, yp);
  return record(BACKWARD_STATE, flag, *t, y, IDAGetErrWeights, IDAGetAdjIDABmem(mem, which));
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
