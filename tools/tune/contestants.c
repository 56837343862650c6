/* Adds, runs and drops the configurations of a search. */
#include "contestants.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "command.h"
#include "compare/runs.h"
#include "sweep/progress.h"
#include "sweep/results.h"

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void startClock(Search* search) { search->start = now(); }

double secondsLeft(const Search* search) { return search->budget - (now() - search->start); }

void showRunning(const Search* search, const char* name) {
  fflush(stdout);
  showBudget(now() - search->start, search->budget, name);
}

int runOnce(Search* search, Contestant* contestant, double limit, Trial* trial) {
  showRunning(search, contestant->candidate.name);
  const int status = makeTrial(search->plan, &contestant->candidate, limit, trial);
  clearProgress();
  search->interruption = trial->outcome.interruption;
  return status;
}

double measuredSeconds(const Search* search, const Trial* trial) {
  const sunTimerProfile* profile = trial->outcome.profile;
  if (!profile) return NAN;
  sunTimerSummary* summary = need(sunTimerSummaryCreate(profile));
  const double seconds = measureSeconds(search->plan->by, profile, summary);
  sunTimerSummaryFree(summary);
  return seconds;
}

int keepRun(Search* search, Contestant* contestant, Trial* trial) {
  holdAgainst(&search->reference, trial);
  contestant->runs++;
  const int status = keepTrial(search->plan, &contestant->candidate, contestant->runs, trial);
  if (trial->failure) contestant->state = CONTESTANT_OUT;
  Times* least = &contestant->least;
  least->measured = fmin(least->measured, measuredSeconds(search, trial));
  least->wall = fmin(least->wall, trial->outcome.seconds);
  if (contestant->runs == 1) contestant->error = trial->distance.error;
  return status;
}

int dropContestant(Contestant* contestant, char* cause) {
  contestant->state = CONTESTANT_OUT;
  const int status = writeCause(contestant->candidate.folder, DROPPED_FILE, cause);
  free(cause);
  return status;
}

const Contestant* baselineOf(const Search* search) {
  for (int i = 0; i < search->count; i++) {
    if (search->contestants[i].state == CONTESTANT_IN) return &search->contestants[i];
  }
  return search->contestants;
}

const Contestant* bestSoFar(const Search* search) {
  const Contestant* best = baselineOf(search);
  for (const Contestant* other = best; other < search->contestants + search->count; other++) {
    if (other->state == CONTESTANT_IN && other->least.measured < best->least.measured) best = other;
  }
  return best;
}

Contestant* addContestant(Search* search, const Proposal* proposal) {
  Contestant* contestant = &search->contestants[search->count];
  char* name =
      formatted("%s%s", proposal ? proposal->name : OWN_SOLVER, search->cures ? search->cures : "");
  *contestant = (Contestant){.candidate = {.place = search->count,
                                           .name = name,
                                           .solver = name,
                                           .folder = formatted("%s/%s", search->plan->folder, name),
                                           .argv = search->plan->candidates->argv},
                             .proposal = proposal,
                             .least = {.measured = NAN, .wall = NAN},
                             .state = CONTESTANT_OUT};
  search->count++;
  return contestant;
}

void freeSearch(Search* search) {
  for (int i = 0; i < search->count; i++) {
    free(search->contestants[i].candidate.name);
    free(search->contestants[i].candidate.folder);
  }
  freeReference(&search->reference);
  free(search->cures);
}
