/* Adds the view and the limits to a launch. */
#include "launching.h"

#include <math.h>

#include "command.h"
#include "launch/launch.h"
#include "progress.h"

/* Each look costs a run a little, and a late one costs the budget. */
static const double looks_until_limit = 8;

typedef struct {
  double seconds;
  int is_passed;
} SolverLimit;

static int passesSolverLimit(void* context, const RunState* state) {
  SolverLimit* limit = context;
  limit->is_passed = state->solver_seconds > limit->seconds;
  return limit->is_passed;
}

static void keepToBudget(const Experiment* experiment, Launch* launch) {
  const double an_instant = 1e-3, left = fmax(secondsLeft(experiment), an_instant);
  launch->timeout = launch->timeout > 0 ? fmin(launch->timeout, left) : left;
  launch->grace = graceSeconds(experiment);
}

int launchTrial(Experiment* experiment, const Candidate* candidate, Launch* launch, Trial* trial,
                char** denial) {
  if (experiment->view && prepareView(experiment->view, launch)) return EXIT_USAGE;
  if (experiment->budget > 0) keepToBudget(experiment, launch);
  SolverLimit limit = {.seconds = candidate->solver_limit};
  launch->observer = candidate->observer;
  if (limit.seconds > 0) {
    launch->observer = (Observer){
        .look = passesSolverLimit, .context = &limit, .seconds = limit.seconds / looks_until_limit};
  }
  showProgress(experiment, candidate->name);
  const int status = launchCommand(launch, &trial->outcome);
  clearProgress();
  trial->is_over_solver_limit = limit.is_passed;
  if (experiment->view) *denial = leaveView(experiment->view, &trial->outcome);
  experiment->interruption = trial->outcome.interruption;
  return status;
}
