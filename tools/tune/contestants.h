/* The configurations that `tune` has tried, and what its stages share. An int result is the exit
 * status. */
#ifndef SUNTIMER_CONTESTANTS_H
#define SUNTIMER_CONTESTANTS_H

#include "candidates.h"
#include "schedule.h"
#include "sweep/reference.h"

typedef enum {
  CONTESTANT_IN,
  CONTESTANT_INACCURATE, /* it stays in the ranking, which shows its error */
  CONTESTANT_OUT
} ContestantState;

typedef struct {
  Candidate candidate;
  const Proposal* proposal; /* NULL for the program's own */
  ContestantState state;
  Times least;
  double error; /* of its first run, or NaN */
  int runs;
} Contestant;

typedef struct {
  const Plan* plan; /* its one candidate is the program's own */
  double budget;    /* seconds; 0 until the first run has set the default */
  double start;
  Problem problem;
  Reference reference;
  Contestant contestants[1 + MAX_PROPOSALS]; /* the program's own first */
  int count;
  char* cures; /* the options that helped, each after a colon; or NULL */
  int untried; /* how many candidates the budget left out */
  int interruption;
} Search;

void startClock(Search* search);
double secondsLeft(const Search* search);

/* Draws the progress bar. */
void showRunning(const Search* search, const char* name);

/* A new last one, with the cures that have helped. It is out until a run of it has ended well. */
Contestant* addContestant(Search* search, const Proposal* proposal);

/* Makes a trial, which the caller frees, and notes an interruption. `limit` is 0 for none. */
int runOnce(Search* search, Contestant* contestant, double limit, Trial* trial);

/* The time that is ranked, or NaN for a run that has none of it. */
double measuredSeconds(const Search* search, const Trial* trial);

/* Holds the trial against the reference, and writes it as the contestant's next run. */
int keepRun(Search* search, Contestant* contestant, Trial* trial);

/* Frees the cause. */
int dropContestant(Contestant* contestant, char* cause);

/* The program's own, unless another has shown it to be wrong. */
const Contestant* baselineOf(const Search* search);

/* Of those that can win, the one with the fastest run. */
const Contestant* bestSoFar(const Search* search);

void freeSearch(Search* search);

#endif
