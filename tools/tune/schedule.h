/* How tune spends its budget. Plain numbers in, plain numbers out. */
#ifndef SUNTIMER_SCHEDULE_H
#define SUNTIMER_SCHEDULE_H

enum {
  LEAST_RUNS = 4, /* of each side, for an interval */
  MOST_RUNS = 10,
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

/* The wall time after which a candidate's first run is cut off; 0 if the budget allows no more.
 * `best` is the best so far, which may be the program's own. */
double screeningLimit(double own_wall, double best_wall, double budget, double seconds_left);

/* Whether variants of a candidate could beat the best. */
int isPromising(double measured, double best);

/* Marks those that get another run before the finalists are chosen, since one run can be unlucky.
 * Returns their number, which is 0 where there is no doubt or no time to spare. */
int planSecondLook(const Times* times, int count, double seconds_left, int* is_due);

/* Gives each configuration the number of runs that it should have in all, or 0 where it is dropped.
 * The first is the program's own, which stays. */
void planFinal(const Times* times, int count, double seconds_left, int* runs);

#endif
