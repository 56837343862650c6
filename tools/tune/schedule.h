/* How tune spends its budget. Plain numbers in, plain numbers out. */
#ifndef SUNTIMER_SCHEDULE_H
#define SUNTIMER_SCHEDULE_H

enum {
  LEAST_RUNS = 4, /* of each side, for an interval */
  MOST_RUNS = 10,
  SETTLED_RUNS = 3, /* after so many, one more seldom lowers the least time */
  MAX_FINALISTS = 3 /* beside the program's own solver */
};

/* The least that a configuration's runs have taken. */
typedef struct {
  double measured; /* the time that is ranked; infinite for one that cannot win */
  double wall;
} Times;

/* For a program whose own run takes this long. */
double defaultBudget(double own_wall);

double referenceLimit(double budget, double seconds_left);

/* The seconds after which a run is cut off. */
typedef struct {
  double solver; /* 0 for no limit */
  double wall;   /* 0 if the budget allows no run */
} Limits;

/* For a candidate's first run. `best` is the best so far, which may be the program's own. Where the
 * time in the solver is ranked, that decides, and the wall time only stops a run that hangs. */
Limits screeningLimits(double own_wall, Times best, int is_by_solver, double budget,
                       double seconds_left);

/* Whether first runs leave hope that a candidate's whole command is no slower. */
int isNoSlowerAsWhole(double wall, double own_wall);

/* Whether variants of a candidate could beat the best. */
int isPromising(double measured, double best);

/* Whether the first time is clearly below the second. */
int isGain(double measured, double before);

/* Whether two first runs are so close that more would tell, and those are cheap. */
int isWorthRepeating(Times one, Times other, double seconds_left);

/* Whether a run that was of no use was fast enough to win once it is mended. */
int isWorthRepairing(double measured, double best);

/* The factor on the tolerances for a run whose error is this many times its limit; 0 where tighter
 * ones would not help. */
double tighteningFor(double excess);

/* The least that a run could take with faster kernels, which had this share of its time. */
double timeWithKernels(double measured, double kernel_share);

/* The seconds for running a name of so many parts without each. */
double reserveForPruning(int parts, double wall);

/* Whether a user who waits for the first run should hear of --first. */
int isLongRun(double seconds);

/* Where a run is after so many seconds, and the time that it is making for; NaN where unknown. */
typedef struct {
  double seconds, t, end;
} Progress;

/* All zeros before the first look. */
typedef struct {
  Progress earlier, latest; /* each at least twice as late as the one before */
} Pace;

/* Takes a look at the first run. True if that will leave no time for others: it has used half of
 * the budget, or without one it has run long, and would at its pace go on for days. */
int isHopeless(Pace* pace, Progress now, double budget);

/* Marks those that get another run before the finalists are chosen, since one run can be unlucky.
 * Returns their number, which is 0 where there is no doubt or no time to spare. */
int planSecondLook(const Times* times, int count, double seconds_left, int* is_due);

/* Gives each configuration its runs in each round of the final, or 0 where it is dropped. The first
 * is the program's own, which stays. Returns the number of rounds, which is 0 without a rival. */
int planFinal(const Times* times, int count, double seconds_left, int* runs);

#endif
