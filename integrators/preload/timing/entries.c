#include "entries.h"

#include "callbacks.h"
#include "evidence.h"
#include "gaps.h"
#include "preload/solver/settings.h"
#include "steps.h"

static void noteEntryGaps(const TimedSolver* timed, Site site) {
  const Sensitivities* sensitivities = &timed->solver.sensitivities;
  unsigned gaps = timed->gaps;
  if (site == SITE_INITIAL_CONDITIONS) gaps |= GAP_INITIAL_CONDITIONS;
  if (site == SITE_BACKWARD) gaps |= GAP_ADJOINT_REPLAY;
  if ((site == SITE_FORWARD || site == SITE_BACKWARD) && !timed->solver.library->shows_own_calls) {
    gaps |= GAP_ADJOINT_SOLVERS;
  }
  if (sensitivities->by_differences && (sensitivities->separately || !sensitivities->unperturbed))
    gaps |= GAP_FEVAL_SENSITIVITY;
  noteGaps(gaps);
}

static void beginSolve(TimedSolver* timed, Site site, Call* call) {
  timed->has_run = 1;
  timed->in_inferred_setup = 0;
  timed->in_difference_jacobian = 0;
  timed->further_solves = 0;
  timed->solves_to_come = 0;
  timed->function_result = NULL;
  timed->progress.takes_steps = 0;
  timed->progress.polls = 0;
  timed->progress.output_time = call->reals[0];
  noteParameters(timed);
  if (timed->kind->sites[site].kind == SUNTIMER_ENTRY_STEPS)
    stepsBegin(timed, pointerAt(call, timed->solver.functions->kind == SUNTIMER_KIND_IDA ? 2 : 1));
}

Word timeEntry(TimedSolver* timed, Site site, Call* call) {
  sunTimerSite* probe = &timed->kind->sites[site];
  const int solves = probe->kind == SUNTIMER_ENTRY_STEPS || probe->kind == SUNTIMER_ENTRY_SOLVE;
  const Position outer = position;
  sunTimerEntry entry;
  if (solves && timed->may_zero_counters) readKrylovSettings(&timed->solver);
  SUNTimer_ProbeEnter(&entry, probe, &timed->suntimer, timed, SUNTIMER_STACK(), SUNTIMER_CALLER());
  if (SUNTIMER_RECORDING(timed)) noteEntryGaps(timed, site);
  if (solves) beginSolve(timed, site, call);
  position = (Position){.solver = &timed->solver, .phase = PHASE_ENTRY};

  const Word result = timed->solver.library->entries_only ? forwardMany(call) : forward(call);

  position = (Position){.solver = &timed->solver, .phase = PHASE_ENTRY};
  if (solves) {
    endInferredSetup(timed);
    stepsEnd(timed);
    watchReturn(timed, call, (int)result);
  }
  SUNTimer_ProbeLeave(&entry, (int)result);
  position = outer;
  return result;
}

/* CVodeB and IDASolveB call the main entry point of each backward problem. */
static Word timeBackward(TimedSolver* timed, Call* call) {
  sunTimerHandle* forward_solver = &currentSolver()->suntimer;
  sunTimerOpen(forward_solver, SUNTIMER_BUILTIN_ADJOINT_BACKWARD);
  const Word result = timeEntry(timed, SITE_MAIN, call);
  sunTimerClose(forward_solver, SUNTIMER_BUILTIN_ADJOINT_BACKWARD);
  return result;
}

Word timeSolverEntry(TimedSolver* timed, Site site, Call* call) {
  const Solver* solver = &timed->solver;
  if (solver->functions->family == SUNTIMER_KINSOL) timed->may_zero_counters = 1;
  const int is_backward =
      solver->is_backward && site == SITE_MAIN && position.solver && !isArkode(timed);
  return is_backward ? timeBackward(timed, call) : timeEntry(timed, site, call);
}
