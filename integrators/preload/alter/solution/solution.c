/* Decides when a solver's vectors are stored. A solver inside another's callback is left out: its
 * calls differ from run to run, and its errors show in the outer one. */
#include "solution.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "process/environment.h"
#include "recording.h"
#include "sundials/call/layouts.h"

static const char* folder;

/* SUNDIALS' interpolants are also called by each other, and by those who ask for a result. */
static __thread int is_storing;

int isSolutionStored(void) {
  const char* given = getenv(SOLUTION_FOLDER_VARIABLE);
  return given && *given;
}

static int isActive(void) {
  const char* given = getenv(SOLUTION_FOLDER_VARIABLE);
  folder = given && *given ? strdup(given) : NULL;
  return folder != NULL;
}

static Recording* recordingOf(const Solver* solver) {
  return solver ? solver->hook_data[HOOK_SOLUTION] : NULL;
}

static int isKinsol(const Solver* solver) { return solver->functions->family == SUNTIMER_KINSOL; }

static void noteStart(Recording* recording, double t, const void* y) {
  size_t length = 0;
  const double* values = sunTimerLocalData(recording->solver->functions, y, &length);
  recording->next.start = hashOfStart(sunTimerSettings.rank, t, values, values ? length : 0);
  recording->next.reached_from = recording->next.reached = t;
  recording->start_time = recording->returned_time = recording->stored_time = t;
  recording->is_begun = 0;
}

static void afterStart(Solver* solver, void** data) {
  /* An adjoint run replays the forward problem from its start. */
  if (*data && position.solver == solver) return;
  const double t = isKinsol(solver) ? 0 : solver->start_time;
  if (!*data) {
    Recording* made = *data = calloc(1, sizeof(Recording));
    if (!made) return;
    *made = (Recording){.solver = solver, .next = {.origin = t}, .can_interpolate = 1};
  }
  if (isKinsol(solver)) return;
  Recording* recording = *data;
  noteStart(recording, t, solver->start_state);
  prepareVectors(&recording->state, solver, (void*)solver->start_state);
}

void solutionAfterQuadratures(Solver* solver, Call* call) {
  Recording* recording = recordingOf(solver);
  if (recording) prepareVectors(&recording->quadrature, solver, pointerAt(call, 2));
}

/* The solve from the latest start, which this begins if need be. NULL if there is no room. */
static StoredSolve* solveOf(Recording* recording) {
  if (!recording->is_begun || isInherited(&recording->open)) {
    recording->next.rtol = recording->scales.rtol;
    const Callbacks* callbacks = &recording->solver->callbacks;
    recording->open =
        addSolve(folder, recording->next,
                 callbacks->function ? callbacks->function : callbacks->explicit_function);
    recording->is_begun = 1;
  }
  return recording->open.solve;
}

static void beforeEntry(Solver* solver, const EntryCall* call, void** data) {
  Recording* recording = *data;
  /* CVodeF calls CVode, by when the tolerances may have been scaled. */
  if (!recording || (call->is_nested && recording->is_entered)) return;
  recording->is_entered = !call->is_nested;
  updateScales(&recording->scales, solver, recording->state.values.vector);
  if (isKinsol(solver) && !call->is_nested) noteStart(recording, 0, call->y);
  if (!call->is_nested) solveOf(recording);
}

static void storeLastStep(Recording* recording, double end) {
  const Solver* solver = recording->solver;
  const sunTimerFunctions* functions = solver->functions;
  double now = 0, step = 0, t = recording->returned_time;
  if (!functions->GetCurrentTime || functions->GetCurrentTime(solver->mem, &now)) return;
  if (!functions->GetLastStep || functions->GetLastStep(solver->mem, &step)) return;
  /* The interpolant holds only in the last step. */
  if (fabs(now - t) > fabs(step)) t = now - step;
  while (!isnan(t = nextGridTime(recording->start_time, t, step, end)))
    storeAll(recording, (Moment){.occasion = AT_TIME, .t = t}, NULL);
}

static void storeReturn(Recording* recording, StoredSolve* solve, const EntryCall* call) {
  const double t = *call->t;
  const int is_root = call->flag == SUNDIALS_ROOT_RETURN;
  const int is_one_step = call->task == SUNDIALS_ONE_STEP;
  const int is_output = !is_one_step || is_root || call->flag == SUNDIALS_STOP_TIME_RETURN;
  solve->reached_from = is_output || call->flag < 0 ? t : recording->returned_time;
  solve->reached = t;
  if (call->flag >= 0 && t != recording->start_time) {
    if (is_one_step) storeLastStep(recording, t);
    if (is_root) storeAll(recording, (Moment){AT_ROOT, ++solve->root_count, t}, call->y);
    if (is_output && !is_root)
      storeAll(recording, (Moment){AT_OUTPUT, ++solve->output_count, t}, call->y);
  }
  recording->returned_time = t;
}

static void afterEntry(Solver* solver, const EntryCall* call, void** data) {
  Recording* recording = *data;
  if (!recording) return;
  ignoreChanges(&recording->scales, solver);
  if (call->is_nested) return;
  recording->is_entered = 0;
  StoredSolve unstored = {0};
  StoredSolve* solve = solveOf(recording) ? recording->open.solve : &unstored;
  solve->has_failed = call->flag < 0;
  is_storing = 1;
  if (call->t && call->y) {
    storeReturn(recording, solve, call);
  } else if (call->y && call->flag >= 0) {
    const Moment moment = {.occasion = AT_OUTPUT, .number = ++solve->output_count};
    storeVector(recording, recording, moment, QUANTITY_NONLINEAR_SOLUTION, 0, call->y);
  }
  is_storing = 0;
}

/* NULL unless the program itself asks, and the solver has run since its start. */
static Recording* askedRecording(const Solver* solver) {
  Recording* recording = recordingOf(solver);
  if (!recording || position.solver || is_storing) return NULL;
  return recording->is_begun || solver->is_backward ? recording : NULL;
}

void solutionAfterDenseOutput(Solver* solver, double t) {
  Recording* recording = askedRecording(solver);
  if (!recording || t == recording->stored_time || t == recording->returned_time ||
      t == recording->start_time)
    return;
  const int saved = errno;
  solveOf(recording);
  is_storing = 1;
  storeAll(recording, (Moment){.occasion = AT_TIME, .t = t}, NULL);
  is_storing = 0;
  errno = saved;
}

Word takeDenseOutput(Call* call) {
  const Word result = forwardWrapped(call);
  if ((int)result == 0) solutionAfterDenseOutput(solverFind(pointerAt(call, 0)), call->reals[0]);
  return result;
}

/* That of the backward problem where its calls can be seen, and else the forward one's. */
static const Recording* backwardRecording(const Recording* forward, int which) {
  const Solver* solver = forward->solver;
  const Recording* backward = NULL;
  if (solver->functions->GetBackwardSolver)
    backward = recordingOf(solverFind(solver->functions->GetBackwardSolver(solver->mem, which)));
  return backward && backward->scales.known.state ? backward : forward;
}

Word takeVector(Call* call) {
  is_storing = 1;
  const Word result = forwardWrapped(call);
  is_storing = 0;
  Recording* recording = (int)result == 0 ? askedRecording(solverFind(pointerAt(call, 0))) : NULL;
  if (!recording) return result;
  const int saved = errno;
  const Quantity quantity = (Quantity)call->binding->wrapper->quantity;
  solveOf(recording);
  if (quantity != QUANTITY_INITIAL_STATE) {
    const int which = intAt(call, 1);
    const Moment moment = {.occasion = AT_TIME, .t = *(const double*)pointerAt(call, 2)};
    storeVector(recording, backwardRecording(recording, which), moment, quantity, which,
                pointerAt(call, 3));
  } else if (pointerAt(call, 1)) {
    storeVector(recording, recording, (Moment){.occasion = AT_OUTPUT}, quantity, 0,
                pointerAt(call, 1));
  }
  errno = saved;
  return result;
}

static void afterFree(void* data) { freeRecording(data); }

const Hooks solutionHooks = {.is_active = isActive,
                             .after_start = afterStart,
                             .before_entry = beforeEntry,
                             .after_entry = afterEntry,
                             .after_free = afterFree};
