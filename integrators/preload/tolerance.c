/* Sets the tolerances anew, before the first entry point after the program has set them. */
#include "tolerance.h"

#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include <sundials/sundials_timer.h>

#include "notes.h"
#include "solution_format.h"
#include "work_vector.h"

/* Tighter tolerances take more steps than the program has allowed for. No function tells its limit,
 * so this takes its place. */
static const long step_limit = 10000000;

/* What ARKODE takes where a program sets nothing. */
static const double arkode_rtol = 1e-4, arkode_atol = 1e-9;

typedef int (*WeightFunction)(void* y, void* weights, void* user_data);

typedef struct {
  long changes;           /* the record's count once the tolerances were scaled; -1 before that */
  WeightFunction weights; /* the program's */
  int (*set_step_limit)(void* mem, long steps);
} Scaling;

static const char* factor_text;
static double factor;
static ptrdiff_t row; /* of these hooks */

/* The program may have chosen a locale with a decimal comma. */
static void readFactor(void) {
  const char* text = getenv(TOLERANCE_FACTOR_VARIABLE);
  if (!text || !text[strspn(text, " \t\r\n")]) return;
  const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  char* end = NULL;
  const double value = plain ? strtod_l(text, &end, plain) : 0;
  if (plain) freelocale(plain);
  if (end && isfinite(value) && value > 0 && !end[strspn(end, " \t\r\n")]) {
    factor = value;
    factor_text = strdup(text);
  } else {
    preloadNote(NOTE_REFUSED, TOLERANCE_FACTOR_VARIABLE " takes a positive number, not '%s'", text);
  }
}

double toleranceFactor(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, readFactor);
  return factor;
}

static int isActive(void) { return toleranceFactor() > 0; }

static int scaleScalars(Solver* solver, double rtol, double atol) {
  int (*set)(void*, double, double) =
      (int (*)(void*, double, double))preloadMethod(solver, "SStolerances");
  return set ? set(solver->mem, factor * rtol, factor * atol) : -1;
}

static int scaleVector(Solver* solver, void* like) {
  int (*set)(void*, double, void*) =
      (int (*)(void*, double, void*))preloadMethod(solver, "SVtolerances");
  const double* atols = solver->tolerances.atols;
  WorkVector scaled;
  if (!set || !atols || makeWorkVector(solver, like, &scaled) != 0) return -1;
  for (size_t i = 0; i < scaled.length; i++) scaled.data[i] = factor * atols[i];
  const int flag = set(solver->mem, factor * solver->tolerances.rtol, scaled.vector);
  freeWorkVector(&scaled);
  return flag;
}

static int scaledWeights(void* y, void* weights, void* user_data) {
  Solver* solver = preloadCurrentSolver();
  if (!solver) return -1;
  const Scaling* scaling = solver->hook_data[row];
  const int flag = scaling->weights(y, weights, user_data);
  if (flag == 0) {
    ((void (*)(double, void*, void*))preloadFunction(solver, "N_VScale"))(1 / factor, weights,
                                                                          weights);
  }
  return flag;
}

static int scaleFunction(Solver* solver, Scaling* scaling) {
  int (*set)(void*, WeightFunction) =
      (int (*)(void*, WeightFunction))preloadMethod(solver, "WFtolerances");
  scaling->weights = (WeightFunction)solver->callbacks.weights;
  return set && scaling->weights ? set(solver->mem, scaledWeights) : -1;
}

static int scale(Solver* solver, const EntryCall* call, Scaling* scaling) {
  const Tolerances* given = &solver->tolerances;
  if (given->kind == TOLERANCES_SCALAR) return scaleScalars(solver, given->rtol, given->atol_min);
  if (given->kind == TOLERANCES_VECTOR) return scaleVector(solver, call->y);
  if (given->kind == TOLERANCES_FUNCTION) return scaleFunction(solver, scaling);
  /* The other packages fail by themselves. */
  return solver->package->family == FAMILY_ARKODE ? scaleScalars(solver, arkode_rtol, arkode_atol)
                                                  : 0;
}

static Scaling* createScaling(Solver* solver) {
  Scaling* scaling = malloc(sizeof *scaling);
  if (!scaling) return NULL;
  *scaling = (Scaling){.changes = -1};
  if (factor < 1)
    scaling->set_step_limit = (int (*)(void*, long))preloadMethod(solver, "SetMaxNumSteps");
  return scaling;
}

static void beforeEntry(Solver* solver, const EntryCall* call, void** data) {
  if (solver->package->family == FAMILY_KINSOL) return;
  row = data - solver->hook_data;
  if (!*data) *data = createScaling(solver);
  Scaling* scaling = *data;
  if (!scaling) {
    preloadNote(NOTE_REFUSED, "there is no memory to scale the tolerances");
    return;
  }
  if (scaling->set_step_limit) scaling->set_step_limit(solver->mem, step_limit);
  if (scaling->changes == solver->tolerances.changes) return;
  /* IDACalcIC names no vector to copy. */
  if (solver->tolerances.kind == TOLERANCES_VECTOR && !call->y) return;
  if (scale(solver, call, scaling) == 0) {
    SUNTimer_SetLabel("tolerance_factor", factor_text);
  } else {
    preloadNote(NOTE_REFUSED, "the tolerances of %s cannot be scaled with this kind of vector",
                solver->package->name);
  }
  scaling->changes = solver->tolerances.changes;
}

const Hooks toleranceHooks = {
    .is_active = isActive, .before_entry = beforeEntry, .after_free = free};
