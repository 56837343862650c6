/* Runs a candidate for the first time, and prints its line. */
#include "first_run.h"

#include <math.h>
#include <stdlib.h>

#include "command.h"
#include "lines.h"
#include "profile/figures.h"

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

void giveUp(Search* search, Candidate* candidate, char* cause) {
  putOutLine(candidate->name, cause);
  noteStatus(search, dropCandidate(candidate, cause));
}

/* Decides what a first run that ended in time means for a candidate, and prints that. */
static void judgeCandidate(Search* search, Candidate* candidate, Trial* trial) {
  const Judgement* judgement = &trial->judgement;
  noteStatus(search, keepTrial(search->experiment, candidate, trial));
  if (search->status) return;
  if (trial->failure) {
    putOutLine(candidate->name, trial->failure);
  } else if (!judgement->is_judged && !search->experiment->references->failure) {
    giveUp(search, candidate, formatted("%s", judgement->remark));
  } else if (isnan(candidate->least_measured)) {
    giveUp(search, candidate, formatted("its run cannot be compared with the program's own"));
  } else {
    char* remark = canWin(candidate) ? NULL : formatted("cannot win: %s", judgement->remark);
    putRunLine(candidate->name, candidate->least_measured, candidate->first_error,
               remark ? remark : "");
    free(remark);
  }
}

static void runFirst(Search* search, Candidate* candidate, Limits limits) {
  Trial trial;
  SolverLimit limit = {.seconds = limits.solver};
  const Observer observer = {.look = limit.seconds > 0 ? passesSolverLimit : NULL,
                             .context = &limit,
                             .seconds = limit.seconds / looks_until_limit};
  noteStatus(search, runTrial(search->experiment, candidate, limits.wall, &observer, &trial));
  if (!search->status && trial.outcome.timed_out && !trial.outcome.refusal) {
    const double seconds = limit.is_passed ? limits.solver : limits.wall;
    observationOf(search, candidate)->cut_after = seconds;
    giveUp(search, candidate,
           formatted("cut off after %s%s", SUNTIMER_SECONDS(seconds),
                     limit.is_passed ? " in the solver" : ""));
  } else if (!isOver(search)) {
    judgeCandidate(search, candidate, &trial);
    observe(search, candidate, &trial);
  }
  freeTrial(&trial);
}

Candidate* tryName(Search* search, char* name) {
  const Experiment* experiment = search->experiment;
  Candidate* known = name ? findSolver(search, name) : NULL;
  if (!name || known || isOver(search)) {
    free(name);
    return known;
  }
  const Candidate* best = bestSoFar(search);
  const Limits limits =
      screeningLimits(search->baseline->least_wall,
                      (Times){.measured = best->least_measured, .wall = best->least_wall},
                      experiment->by.kind == MEASURE_SOLVER, experiment->budget,
                      secondsLeft(experiment) - search->reserve);
  if (limits.wall == 0 || experiment->candidate_count == MAX_CANDIDATES) {
    search->untried++;
    free(name);
    return NULL;
  }
  Candidate* candidate = addSolver(search, name);
  runFirst(search, candidate, limits);
  return candidate;
}

void repeatRun(Search* search, Candidate* candidate) {
  Experiment* experiment = search->experiment;
  const double left = secondsLeft(experiment);
  if (isOver(search) || !hasResults(candidate) || left < candidate->least_wall) return;
  Trial trial;
  noteStatus(search, runTrial(experiment, candidate, left, NULL, &trial));
  if (!isOver(search) && !trial.outcome.timed_out) {
    noteStatus(search, keepTrial(experiment, candidate, &trial));
    if (trial.failure) putOutLine(candidate->name, trial.failure);
  }
  freeTrial(&trial);
}

void settleCloseCall(Search* search, Candidate* one, Candidate* other) {
  if (!one || one == other || !canWin(one) || !canWin(other)) return;
  const Times times[] = {{one->least_measured, one->least_wall},
                         {other->least_measured, other->least_wall}};
  if (!isWorthRepeating(times[0], times[1], secondsLeft(search->experiment))) return;
  if (one->runs < SETTLED_RUNS) repeatRun(search, one);
  if (other->runs < SETTLED_RUNS) repeatRun(search, other);
}
