/* Runs the program as it is and for the reference, and then the later stages. */
#include "search.h"

#include <math.h>

#include "command.h"
#include "final.h"
#include "lines.h"
#include "screening.h"
#include "sweep/progress.h"
#include "sweep/results.h"

static int complainOfOwnRun(const Search* search, Contestant* own, Trial* trial) {
  const Outcome* outcome = &trial->outcome;
  if (outcome->start_error) return refuseProgram(&own->candidate, trial->failure);
  if (outcome->timed_out) return complain("one run takes longer than the whole --budget");
  if (outcome->refusal) return complain("%s", outcome->refusal);
  if (trial->failure) {
    if (keepTrial(search->plan, &own->candidate, 1, trial)) return EXIT_USAGE;
    complain("the program fails as it is, and 'suntimer run' may tell why: %s", trial->failure);
    return EXIT_FAILED;
  }
  if (outcome->unrecorded) return complain("there is nothing to tune: %s", outcome->unrecorded);
  return complain("--by: the run has no time in %s", measureName(search->plan->by));
}

/* A poor Krylov set-up can be wrong at any tolerance, so a direct solver gets the first try. */
static int runReference(Search* search) {
  Reference* reference = &search->reference;
  const double limit = fmax(referenceLimit(search->budget, secondsLeft(search)), 1e-3);
  int status = EXIT_OK;
  showRunning(search, "the reference");
  if (search->problem.is_krylov) {
    Plan direct = *search->plan;
    direct.candidates = &(Candidate){.solver = (char[]){"klu"}, .argv = direct.candidates->argv};
    status = makeReference(&direct, 0, limit / 3, reference);
  }
  if (!status && !reference->interruption && !reference->solution.solve_count) {
    const double left = fmax(limit - reference->seconds, 1e-3);
    Plan own = *search->plan;
    own.candidates = &search->contestants->candidate;
    freeReference(reference);
    status = makeReference(&own, 0, left, reference);
  }
  clearProgress();
  search->interruption = reference->interruption;
  return status;
}

/* The run's error is known only after the reference, whose time limit this run sets. */
static int startSearch(Search* search, Contestant* own, Trial* trial) {
  if (trial->failure || trial->outcome.unrecorded || isnan(measuredSeconds(search, trial)))
    return complainOfOwnRun(search, own, trial);
  if (!search->budget) search->budget = defaultBudget(trial->outcome.seconds);
  search->problem = describeProblem(trial->outcome.profile);
  putProblem(&search->problem, trial->outcome.seconds, search->budget);
  if (hasCandidates(search)) {
    if (runReference(search)) return EXIT_USAGE;
    if (!search->interruption) putReference(&search->reference);
  }
  own->state = CONTESTANT_IN;
  if (keepRun(search, own, trial)) return EXIT_USAGE;
  if (trial->failure) return complainOfOwnRun(search, own, trial);
  putHeading(search->plan->by);
  putRunLine(OWN_SOLVER, own->least.measured, own->error, "");
  return EXIT_OK;
}

int runSearch(Search* search) {
  startClock(search);
  Contestant* own = addContestant(search, NULL);
  if (makeCandidateFolder(search->plan, &own->candidate)) return EXIT_USAGE;
  Trial trial;
  int status = runOnce(search, own, search->budget, &trial);
  if (!status && !search->interruption) status = startSearch(search, own, &trial);
  freeTrial(&trial);
  if (status || own->state != CONTESTANT_IN) return status;

  status = runScreening(search);
  if (!status) status = runFinal(search);
  for (int i = 0; i < search->count && !status && isSensitive(&search->reference); i++)
    status = markUnjudged(search->contestants[i].candidate.folder);
  return status;
}
