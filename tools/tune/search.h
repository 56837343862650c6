/* What the stages of `tune` share: its candidates, and which of them can win. */
#ifndef SUNTIMER_SEARCH_H
#define SUNTIMER_SEARCH_H

#include "experiment/experiment.h"
#include "proposals.h"
#include "schedule.h"

/* What a candidate's first run has shown. */
typedef struct {
  Behaviour behaviour;
  double seconds;   /* the time that is ranked, also of a run that failed; or NaN */
  double cut_after; /* of that time, where the run was cut off; else 0 */
  double excess;    /* its error over its limit; NaN where that is not what counts against it */
  double span;      /* of its furthest solve, in the simulated time */
  int is_refused;
  int are_cures_tried, are_kernels_tried;
} Observation;

typedef struct {
  /* Of one group, with the program's own solver first. Its budget is 0 until the first run has set
   * the default. */
  Experiment* experiment;
  char** argv;
  double first_seconds; /* of --first, or 0 */
  int status;           /* the exit status; any but EXIT_OK ends the search */

  Problem problem;
  Observation* observations; /* by a candidate's place */
  /* What the others must beat: the program's own, or else what rescues it; or NULL. */
  Candidate* baseline;
  const char* own_trouble; /* where the program's own is out, what it does: "fails"; else NULL */
  double reserve;          /* seconds that first runs must leave for pruning */
  int untried;             /* how many candidates the budget left out */
  const Candidate* pruned; /* the fastest, less the parts that gain nothing; or NULL */
  char* parts;             /* what each of its parts gains, as a sentence; or NULL */
  char* remarks;           /* sentences for the verdict, each ending a line; or NULL */
} Search;

/* After an interruption or an error. */
int isOver(const Search* search);

/* Keeps the first status that is not EXIT_OK. */
void noteStatus(Search* search, int status);

/* Adds a sentence to the verdict, unless it is there. */
void addRemark(Search* search, const char* format, ...) __attribute__((format(printf, 2, 3)));

/* Adds what the report says of it. */
void remarkOnFinding(Search* search, const sunTimerFinding* finding);

/* A new last candidate, which takes over the name. */
Candidate* addSolver(Search* search, char* name);

/* The candidate with this name, or NULL. */
Candidate* findSolver(const Search* search, const char* name);

Observation* observationOf(const Search* search, const Candidate* candidate);

/* Notes what a first run has shown, however it ended. */
void observe(Search* search, const Candidate* candidate, const Trial* trial);

/* The candidate that lacks one of its parts and has the same counters, so that only noise could
 * make a gain of that part; or NULL. */
Candidate* shorterTwin(const Search* search, const Candidate* candidate);

/* True if a run of it has ended well, and nothing has ruled it out. */
int canWin(const Candidate* candidate);

/* Of those that can win, and whose whole command is no slower, the one with the fastest run. */
const Candidate* bestSoFar(const Search* search);

/* The same among those that a proposal suits, or among all for NULL; but a later one must be
 * clearly faster than an earlier. NULL if the proposal suits none. */
Candidate* leaderFor(const Search* search, const Proposal* proposal);

/* A finding's cure as a change, which keeps the solver of the run where the cure says `own`. NULL
 * where it has none, or where it would give up accuracy that the user has not offered; the verdict
 * then says so. */
const char* cureToTry(Search* search, const sunTimerFinding* finding);

/* Whether the user has allowed all that this change gives up. */
int isAllowed(const Search* search, const char* change);

/* The change that gives a run which ran out of steps enough of them. */
const char* moreSteps(const Behaviour* run);

void freeSearch(Search* search);

#endif
