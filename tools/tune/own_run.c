/* Runs the program as it is, watches it for a crawl, and makes the reference. */
#include <math.h>
#include <stdlib.h>

#include "command.h"
#include "lines.h"
#include "profile/figures.h"
#include "stages.h"

/* Reading a process costs it little, but the first run sets the standard for all others. */
static const double look_seconds = 5, looks_in_budget = 8;

typedef struct {
  Search* search;
  Pace pace;
  int has_suggested;
  int is_given_up; /* then the search has its problem from the last look */
} Watch;

/* Waiting for a run that never ends would keep the user from the cure that its report names. */
static int watchOwn(void* context, const RunState* state) {
  Watch* watch = context;
  Search* search = watch->search;
  if (isLongRun(state->seconds) && !watch->has_suggested && !search->first_seconds) {
    watch->has_suggested = 1;
    clearProgress();
    putLongRun(state);
  }
  const Progress now = {.seconds = state->seconds, .t = state->t, .end = state->end};
  if (!isHopeless(&watch->pace, now, search->experiment->budget) || !state->profile) return 0;
  search->problem = describeProblem(state->profile);
  watch->is_given_up = hasCure(&search->problem.own);
  return watch->is_given_up;
}

static int complainOfOwnRun(Experiment* experiment, Candidate* own, Trial* trial) {
  const Outcome* outcome = &trial->outcome;
  if (outcome->timed_out) {
    return complain("one run takes longer than the whole --budget%s",
                    experiment->part_end ? "" : "; --first SECONDS tunes on the start of the run");
  }
  if (outcome->refusal) return complain("%s", outcome->refusal);
  if (trial->failure) {
    if (!own->is_out && keepTrial(experiment, own, trial)) return EXIT_USAGE;
    complain("the program fails%s: %s",
             trial->was_denied ? "" : " as it is, and 'suntimer run' may tell why", trial->failure);
    return EXIT_FAILED;
  }
  if (outcome->unrecorded) return complain("there is nothing to tune: %s", outcome->unrecorded);
  return complain("--by: the run has no time in %s", measureName(experiment->by));
}

static void setBudget(Search* search, const Trial* trial) {
  Experiment* experiment = search->experiment;
  if (!experiment->budget) experiment->budget = defaultBudget(trial->outcome.seconds);
  putProblem(&search->problem, search->own_trouble, trial->outcome.seconds, experiment->budget);
}

/* The run's error is known only after the reference, whose time limit this run sets. */
static int startSearch(Search* search, Candidate* own, Trial* trial) {
  Experiment* experiment = search->experiment;
  if (trial->failure || trial->outcome.unrecorded || isnan(measuredSeconds(experiment->by, trial)))
    return complainOfOwnRun(experiment, own, trial);
  setBudget(search, trial);
  const sunTimerFinding* early_end = findingOf(&search->problem.own, "stopped_short");
  if (early_end && !experiment->part_end) remarkOnFinding(search, early_end);
  if (hasProposals(search)) {
    const double limit = fmax(referenceLimit(experiment->budget, secondsLeft(experiment)), 1e-3);
    if (makeReference(experiment, 0, trial, limit)) return EXIT_USAGE;
    if (!experiment->interruption) putReference(experiment);
  }
  if (keepTrial(experiment, own, trial)) return EXIT_USAGE;
  if (trial->failure) return complainOfOwnRun(experiment, own, trial);
  putHeading(experiment->by);
  putRunLine(OWN_SOLVER, own->least_measured, own->first_error, "");
  search->baseline = own;
  return EXIT_OK;
}

static void startRescue(Search* search, Candidate* own, Trial* trial) {
  const int is_cut_off = trial->outcome.timed_out;
  search->own_trouble = is_cut_off ? "does not end" : "fails";
  if (is_cut_off) {
    observationOf(search, own)->cut_after = trial->outcome.seconds;
    free(trial->failure);
    trial->failure =
        formatted("it had not ended after %s", SUNTIMER_SECONDS(trial->outcome.seconds));
  }
  setBudget(search, trial);
  noteStatus(search, keepTrial(search->experiment, own, trial));
  if (!isOver(search)) rescue(search, trial);
}

/* No name mends a program that fails for a cause outside its solver. */
static int failsInSolver(const Search* search, const Trial* trial) {
  const Outcome* outcome = &trial->outcome;
  if (!trial->failure || outcome->timed_out || outcome->refusal || trial->was_denied) return 0;
  return outcome->profile &&
         (outcome->profile->failure_count || findingOf(&search->problem.own, "stopped_short"));
}

void runOwn(Search* search, Candidate* own) {
  Experiment* experiment = search->experiment;
  const double budget = experiment->budget;
  Watch watch = {.search = search};
  const Observer observer = {.look = watchOwn,
                             .context = &watch,
                             .seconds = budget ? fmin(look_seconds, budget / looks_in_budget)
                                               : look_seconds};
  Trial trial;
  noteStatus(search, runTrial(experiment, own, budget, &observer, &trial));
  if (!isOver(search)) {
    if (trial.outcome.profile && !watch.is_given_up)
      search->problem = describeProblem(trial.outcome.profile);
    const Solution* solution = &trial.answer.solution;
    if (solution->file_count) {
      const SolutionHeader* header = solution->files->header;
      describeHost(&search->problem, header->program, header->function_file);
    }
    observationOf(search, own)->behaviour = search->problem.own;
    observationOf(search, own)->span = furthestSpan(solution);
    if (watch.is_given_up || failsInSolver(search, &trial)) {
      startRescue(search, own, &trial);
    } else {
      noteStatus(search, startSearch(search, own, &trial));
    }
  }
  freeTrial(&trial);
}
