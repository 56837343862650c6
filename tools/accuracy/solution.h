/* The samples that the processes of one run have left of their solves. */
#ifndef SUNTIMER_SOLUTION_H
#define SUNTIMER_SOLUTION_H

#include "preload/solution_format.h"

enum { MAX_SOLVES = 512 };

typedef struct {
  SolutionHeader** solves; /* each is followed by its samples */
  int solve_count;
  uint64_t complete_below; /* each solve of the run with a smaller `start` is here */
  int is_sequential;       /* in each rank, one thread made all solves */
} Solution;

/* Reads at most MAX_SOLVES files of the folder. */
Solution readSolution(const char* folder);

void freeSolution(Solution* solution);

#endif
