/* Runs each candidate once, within a time limit that the best so far sets. */
#include "screening.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "command.h"
#include "compare/errors.h"
#include "lines.h"
#include "profile/figures.h"
#include "sweep/results.h"

static int isDue(const Search* search, const Proposal* proposal) {
  if (!isSuited(proposal, &search->problem)) return 0;
  for (int i = 1; proposal->after && i < search->count; i++) {
    const Contestant* earlier = &search->contestants[i];
    if (strcmp(earlier->proposal->name, proposal->after) == 0)
      return earlier->state == CONTESTANT_IN &&
             isPromising(earlier->least.measured, bestSoFar(search)->least.measured);
  }
  return !proposal->after;
}

int hasCandidates(const Search* search) {
  for (const Proposal* proposal = proposals; proposal->name; proposal++) {
    if (isDue(search, proposal)) return 1;
  }
  return 0;
}

/* Decides what a first run that ended in time means for a candidate, and prints that. */
static int judgeCandidate(Search* search, Contestant* contestant, Trial* trial) {
  const double best = bestSoFar(search)->least.measured;
  const double baseline_error = baselineOf(search)->error;
  contestant->state = CONTESTANT_IN;
  const int status = keepRun(search, contestant, trial);
  const char* name = contestant->candidate.name;
  if (status || trial->failure) {
    if (!status) putOutLine(name, trial->failure);
    return status;
  }
  const int is_judged = !isnan(baseline_error) && !isSensitive(&search->reference);
  if (isnan(contestant->least.measured) || (is_judged && isnan(contestant->error))) {
    const char* cause = "its run cannot be compared with the program's own";
    putOutLine(name, cause);
    return dropContestant(contestant, formatted("%s", cause));
  }
  if (is_judged && isFarLessAccurate(contestant->error, baseline_error))
    contestant->state = CONTESTANT_INACCURATE;
  if (is_judged && isWrongBeside(search->contestants->error, contestant->error))
    search->contestants->state = CONTESTANT_INACCURATE;
  putRunLine(name, contestant->least.measured, contestant->error,
             contestant->state == CONTESTANT_IN ? "" : "far less accurate; cannot win");
  if (contestant->state != CONTESTANT_IN) return EXIT_OK;
  learnFromRun(&search->problem, trial->outcome.profile);
  if (contestant->proposal->is_cure && !isPromising(best, contestant->least.measured))
    append(&search->cures, "%s", strchr(contestant->proposal->name, ':'));
  return EXIT_OK;
}

static int screen(Search* search, const Proposal* proposal) {
  const double limit =
      screeningLimit(search->contestants->least.wall, bestSoFar(search)->least.wall, search->budget,
                     secondsLeft(search));
  if (limit == 0) {
    search->untried++;
    return EXIT_OK;
  }
  Contestant* contestant = addContestant(search, proposal);
  if (makeCandidateFolder(search->plan, &contestant->candidate)) return EXIT_USAGE;
  Trial trial;
  int status = runOnce(search, contestant, limit, &trial);
  if (!status && trial.outcome.timed_out && !trial.outcome.refusal) {
    char* cause = formatted("cut off after %s", SUNTIMER_SECONDS(limit));
    putOutLine(contestant->candidate.name, cause);
    status = dropContestant(contestant, cause);
  } else if (!status && !search->interruption) {
    status = judgeCandidate(search, contestant, &trial);
  }
  freeTrial(&trial);
  return status;
}

int runScreening(Search* search) {
  int status = EXIT_OK;
  for (const Proposal* proposal = proposals; proposal->name; proposal++) {
    if (!status && !search->interruption && isDue(search, proposal))
      status = screen(search, proposal);
  }
  putchar('\n');
  return status;
}
