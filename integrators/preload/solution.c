/* Samples what an integrator returns to the program. A solver inside another's callback is left
 * out: its calls differ from run to run, and its errors show in the outer one. */
#include "solution.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "record/environment.h"
#include "solution_samples.h"
#include "tolerance.h"
#include "work_vector.h"

/* The same in all packages. */
enum { TASK_ONE_STEP = 2 };
enum { FLAG_STOP_TIME = 1, FLAG_ROOT = 2 };

typedef int (*NumberGetter)(void* mem, double* value);

typedef struct {
  SolutionHeader next; /* of the solve that the next entry point begins; else its length is 0 */
  double start_time;
  int was_used;
  Samples samples;
  WorkVector state, weights; /* only while a solve is kept; the weights only with a factor */
  NumberGetter get_time, get_last_step;
  int (*get_weights)(void* mem, void* weights);
  int (*interpolate)(void* mem, double t, int derivative, void* y); /* NULL where that fails */
} Recording;

static const char* folder;

static int isActive(void) {
  const char* given = getenv(SOLUTION_FOLDER_VARIABLE);
  folder = given && *given ? strdup(given) : NULL;
  return folder != NULL;
}

static void endSolve(Recording* recording) {
  endSamples(&recording->samples);
  freeWorkVector(&recording->state);
  freeWorkVector(&recording->weights);
}

static void afterStart(Solver* solver, double t, const void* y, void** data) {
  if (solver->package->family == FAMILY_KINSOL) return;
  if (!*data) *data = calloc(1, sizeof(Recording));
  Recording* recording = *data;
  if (!recording) return;
  endSolve(recording);
  size_t length = 0;
  const double* values = preloadLocalData(solver, y, &length);
  if (!values) length = 0;
  /* An object's first solve is the likeliest to start alike in every run. */
  recording->next =
      (SolutionHeader){.start = hashOfStart(t, values, (int64_t)length, !recording->was_used),
                       .length = (int64_t)length,
                       .rank = sunTimerSettings.rank,
                       .has_tolerances = toleranceFactor() > 0};
  recording->start_time = t;
}

/* Returns 0 if the solve can be sampled. */
static int prepare(Recording* recording, const Solver* solver, void* y) {
  recording->get_time = (NumberGetter)preloadMethod(solver, "GetCurrentTime");
  recording->get_last_step = (NumberGetter)preloadMethod(solver, "GetLastStep");
  recording->get_weights = (int (*)(void*, void*))preloadMethod(solver, "GetErrWeights");
  recording->interpolate = (int (*)(void*, double, int, void*))preloadMethod(solver, "GetDky");
  /* ARKODE may call the function to interpolate, and other ranks would not join in that call. */
  size_t length = 0;
  if (solver->package->family == FAMILY_ARKODE && !preloadVectorData(solver, y, &length))
    recording->interpolate = NULL;
  if (!recording->get_time || !recording->get_last_step || !recording->get_weights) return -1;
  if (recording->next.has_tolerances && makeWorkVector(solver, y, &recording->weights)) return -1;
  if (makeWorkVector(solver, y, &recording->state)) return -1;
  return (int64_t)recording->state.length == recording->next.length ? 0 : -1;
}

static void beginSolve(Recording* recording, const Solver* solver, void* y) {
  beginSamples(&recording->samples, folder, recording->start_time, recording->next);
  if (recording->samples.file && prepare(recording, solver, y) != 0) endSolve(recording);
  recording->next.length = 0;
  recording->was_used = 1;
}

static State stateOf(Recording* recording, const Solver* solver, double t, const double* y) {
  if (recording->weights.vector) recording->get_weights(solver->mem, recording->weights.vector);
  return (State){.t = t, .y = y, .weights = recording->weights.data, .factor = toleranceFactor()};
}

/* A program that takes one step a call stops at other times in each run. */
static void sampleLastStep(Recording* recording, const Solver* solver, double until) {
  double now = 0, step = 0;
  if (recording->get_time(solver->mem, &now) || recording->get_last_step(solver->mem, &step))
    return;
  while (recording->interpolate) {
    const double due = nextDueTime(&recording->samples, now - step, until);
    if (isnan(due)) return;
    if (recording->interpolate(solver->mem, due, 0, recording->state.vector) == 0) {
      const State state = stateOf(recording, solver, due, recording->state.data);
      addSample(&recording->samples, &state);
    } else {
      recording->interpolate = NULL;
    }
  }
}

static void afterEntry(Solver* solver, const EntryCall* call, void** data) {
  Recording* recording = *data;
  if (!recording || !call->t || !call->y || call->is_nested || call->flag < 0) return;
  if (recording->next.length) beginSolve(recording, solver, call->y);
  if (!recording->samples.file) return;

  size_t length = 0;
  const double* y = preloadLocalData(solver, call->y, &length);
  if (!y || length != recording->state.length) { /* ARKODE's problem was resized */
    endSolve(recording);
    return;
  }
  if (call->task == TASK_ONE_STEP) sampleLastStep(recording, solver, *call->t);
  if (call->task == TASK_ONE_STEP && call->flag != FLAG_STOP_TIME && call->flag != FLAG_ROOT)
    return;
  const State state = stateOf(recording, solver, *call->t, y);
  addOutput(&recording->samples, &state, call->flag == FLAG_ROOT);
}

static void afterFree(void* data) {
  if (data) endSolve(data);
  free(data);
}

const Hooks solutionHooks = {.is_active = isActive,
                             .after_start = afterStart,
                             .after_entry = afterEntry,
                             .after_free = afterFree};
