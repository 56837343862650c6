#include "replay.h"

#include <math.h>
#include <stdlib.h>

#include "other_steps.h"
#include "preload/alter/refusal.h"
#include "preload/alter/tolerance_factor.h"

/* The stop time that was in force from this count of steps on; NaN for none. */
typedef struct {
  long steps;
  double time;
} Stop;

typedef struct {
  Stop* stops; /* of the first pass, in its order */
  size_t count, room;
  long calls, steps;  /* of the present replay, and the solver's count after the last */
  double hidden_stop; /* SUNDIALS' own while another takes its place; else NaN */
} Replay;

static long stepsOf(const Solver* solver) {
  long steps = 0;
  solver->functions->GetNumSteps(solver->mem, &steps);
  return steps;
}

static double stopTimeOf(const Solver* solver) {
  return solver->has_stop_time ? solver->stop_time : NAN;
}

static int isSameTime(double a, double b) { return a == b || (isnan(a) && isnan(b)); }

/* Returns 0, or -1 without memory. */
static int recordStop(Replay* replay, const Solver* solver) {
  const Stop stop = {.steps = stepsOf(solver), .time = stopTimeOf(solver)};
  if (stop.steps == 0) replay->count = 0;
  if (replay->count && isSameTime(replay->stops[replay->count - 1].time, stop.time)) return 0;
  if (replay->count == replay->room) {
    const size_t room = 2 * replay->room + 1;
    Stop* stops = realloc(replay->stops, room * sizeof *stops);
    if (!stops) return -1;
    replay->stops = stops;
    replay->room = room;
  }
  replay->stops[replay->count++] = stop;
  return 0;
}

static double stopTimeAt(const Replay* replay, long steps) {
  size_t low = 0, high = replay->count;
  while (low < high) {
    const size_t middle = (low + high) / 2;
    if (replay->stops[middle].steps <= steps) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low ? replay->stops[low - 1].time : NAN;
}

static void beforeReplayedStep(Solver* solver, const EntryCall* call, Replay* replay) {
  const long steps = stepsOf(solver);
  replay->hidden_stop = NAN;
  replay->calls = steps == replay->steps ? replay->calls + 1 : 1;
  if (replay->calls > solver->adjoint.steps) {
    refuse(solver, "the adjoint run's replay takes more steps than the first pass did, as when the "
                   "program has changed its function or its settings in between");
    return;
  }
  const double wanted = stopTimeAt(replay, steps);
  if (!solver->has_stop_time || wanted == solver->stop_time) return;
  double t = 0;
  solver->functions->GetCurrentTime(solver->mem, &t);
  replay->hidden_stop = solver->stop_time;
  solver->functions->SetStopTime(
      solver->mem, isnan(wanted) ? copysign(SUNDIALS_NO_STOP_TIME, call->tout - t) : wanted);
}

static void beforeEntry(Solver* solver, const EntryCall* call, void** data) {
  if (!call->is_nested) replayAfterBackward(solver); /* an exception may have left it */
  if (!(solver->parts & PART_CHECKPOINTS) || solver->is_refused) return;
  if (!*data && !(call->stores_steps && changesSteps(solver))) return;
  if (!*data) *data = calloc(1, sizeof(Replay));
  Replay* replay = *data;
  if (replay && solver->adjoint.is_going_back) {
    beforeReplayedStep(solver, call, replay);
  } else if (!replay || recordStop(replay, solver)) {
    refuse(solver, "there is not enough memory to keep the adjoint run's stop times");
  }
}

static void afterEntry(Solver* solver, const EntryCall* call, void** data) {
  Replay* replay = *data;
  if (!(solver->parts & PART_CHECKPOINTS)) return;
  if (call->flag == SUNDIALS_STOP_TIME_REACHED) solver->has_stop_time = 0;
  if (!replay || !solver->adjoint.is_going_back || call->flag < 0) return;
  replay->steps = stepsOf(solver);
  double t = 0, h = 0;
  solver->functions->GetCurrentTime(solver->mem, &t);
  solver->functions->GetLastStep(solver->mem, &h);
  if (isgreater((replay->hidden_stop - t) * h, 0))
    solver->functions->SetStopTime(solver->mem, replay->hidden_stop);
}

static void afterFree(void* data) {
  free(((Replay*)data)->stops);
  free(data);
}

const Hooks replayHooks = {.is_active = mayChangeSteps,
                           .before_entry = beforeEntry,
                           .after_entry = afterEntry,
                           .after_free = afterFree};

/* The record keeps the program's own. */
static void searchRoots(Solver* solver, int count) {
  const Roots* roots = &solver->roots;
  if (!roots->count) return;
  solver->is_being_changed = 1;
  solver->functions->RootInit(solver->mem, count, roots->function);
  if (count && roots->directions)
    solver->functions->SetRootDirection(solver->mem, roots->directions);
  solver->is_being_changed = 0;
}

void replayBeforeBackward(Solver* solver) {
  Replay* replay = solver->hook_data[HOOK_REPLAY];
  if (!replay) return;
  replay->steps = -1;
  const size_t stop_times = replay->count - (replay->count && isnan(replay->stops->time));
  if (!solver->library->shows_own_calls && stop_times > 1 &&
      stepsOf(solver) >= solver->adjoint.steps) {
    refuse(solver, "the adjoint run has several stop times, and this SUNDIALS hides the replay's "
                   "calls, which would need them");
  }
  searchRoots(solver, 0);
  solver->adjoint.is_going_back = 1;
}

void replayAfterBackward(Solver* solver) {
  if (solver->adjoint.is_going_back) searchRoots(solver, solver->roots.count);
  solver->adjoint.is_going_back = 0;
}
