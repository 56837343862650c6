/* Repeats the best candidates in turn with the program's own solver. */
#include "final.h"

#include <math.h>
#include <stdio.h>

#include "command.h"
#include "lines.h"
#include "profile/figures.h"

enum { SECOND_LOOKS = 2 };

static void listTimes(const Search* search, Times* times) {
  for (int i = 0; i < search->count; i++) {
    const Contestant* contestant = &search->contestants[i];
    times[i] = contestant->least;
    if (contestant->state != CONTESTANT_IN) times[i].measured = INFINITY;
  }
}

/* Drops all but the finalists, and gives the runs that each is to have. */
static int chooseFinalists(Search* search, int* runs) {
  Times times[1 + MAX_PROPOSALS] = {{0}};
  listTimes(search, times);
  planFinal(times, search->count, secondsLeft(search), runs);
  const Contestant* best = bestSoFar(search);
  int status = EXIT_OK;
  for (int i = 0; i < search->count && !status; i++) {
    if (runs[i] || search->contestants[i].state != CONTESTANT_IN) continue;
    status = dropContestant(&search->contestants[i],
                            formatted("its fastest run took %s, and that of %s %s",
                                      SUNTIMER_SECONDS(times[i].measured), best->candidate.name,
                                      SUNTIMER_SECONDS(best->least.measured)));
  }
  return status;
}

static int repeat(Search* search, Contestant* contestant) {
  const double left = secondsLeft(search);
  if (left < 1.1 * contestant->least.wall) return EXIT_OK;
  Trial trial;
  int status = runOnce(search, contestant, left, &trial);
  if (!status && !search->interruption && !trial.outcome.timed_out) {
    status = keepRun(search, contestant, &trial);
    if (trial.failure) putOutLine(contestant->candidate.name, trial.failure);
  }
  freeTrial(&trial);
  return status;
}

static int runRound(Search* search, const int* is_due) {
  int order[1 + MAX_PROPOSALS], status = EXIT_OK;
  const int count = search->count;
  shuffleRound(order, count);
  for (int i = 0; i < count && !status && !search->interruption; i++) {
    Contestant* contestant = &search->contestants[order[i]];
    if (contestant->state == CONTESTANT_IN && is_due[order[i]]) status = repeat(search, contestant);
  }
  return status;
}

int runFinal(Search* search) {
  Times times[1 + MAX_PROPOSALS] = {{0}};
  int is_due[1 + MAX_PROPOSALS] = {0}, runs[1 + MAX_PROPOSALS] = {0}, status = EXIT_OK;
  for (int round = 0; round < SECOND_LOOKS && !status; round++) {
    listTimes(search, times);
    if (planSecondLook(times, search->count, secondsLeft(search), is_due))
      status = runRound(search, is_due);
  }
  if (!status) status = chooseFinalists(search, runs);
  if (runs[0] > 1 && !search->interruption) puts("Confirming the best in turn with own.\n");
  for (int round = 1; round < MOST_RUNS && !status; round++) {
    for (int i = 0; i < search->count; i++) is_due[i] = search->contestants[i].runs < runs[i];
    status = runRound(search, is_due);
  }
  return status;
}
