/* Repeats the best candidates in turn with the program's own solver. */
#include "final.h"

#include <math.h>
#include <stdio.h>

#include "command.h"
#include "lines.h"
#include "profile/figures.h"

/* Drops all but the finalists, and gives the runs that each is to have. */
static int chooseFinalists(Search* search, int* runs) {
  Times times[1 + MAX_PROPOSALS] = {{0}};
  for (int i = 0; i < search->count; i++) {
    const Contestant* contestant = &search->contestants[i];
    times[i] =
        contestant->state == CONTESTANT_IN ? contestant->first : (Times){.measured = INFINITY};
  }
  planFinal(times, search->count, secondsLeft(search), runs);
  const Contestant* best = bestSoFar(search);
  int status = EXIT_OK;
  for (int i = 0; i < search->count && !status; i++) {
    if (runs[i] || search->contestants[i].state != CONTESTANT_IN) continue;
    status = dropContestant(&search->contestants[i],
                            formatted("its one run took %s, and that of %s %s",
                                      SUNTIMER_SECONDS(times[i].measured), best->candidate.name,
                                      SUNTIMER_SECONDS(best->first.measured)));
  }
  return status;
}

static int repeat(Search* search, Contestant* contestant) {
  const double left = secondsLeft(search);
  if (left < 1.1 * contestant->first.wall) return EXIT_OK;
  Trial trial;
  int status = runOnce(search, contestant, left, &trial);
  if (!status && !search->interruption && !trial.outcome.timed_out) {
    status = keepRun(search, contestant, &trial);
    if (trial.failure) putOutLine(contestant->candidate.name, trial.failure);
  }
  freeTrial(&trial);
  return status;
}

int runFinal(Search* search) {
  int runs[1 + MAX_PROPOSALS], order[1 + MAX_PROPOSALS];
  int status = chooseFinalists(search, runs);
  if (runs[0] > 1 && !search->interruption) puts("Confirming the best in turn with own.");
  for (int round = 2; round <= MOST_RUNS; round++) {
    shuffleRound(order, search->count);
    for (int i = 0; i < search->count && !status && !search->interruption; i++) {
      Contestant* contestant = &search->contestants[order[i]];
      if (contestant->state == CONTESTANT_IN && round <= runs[order[i]])
        status = repeat(search, contestant);
    }
  }
  return status;
}
