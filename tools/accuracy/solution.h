/* The solves that the processes of one run have stored. */
#ifndef SUNTIMER_SOLUTION_H
#define SUNTIMER_SOLUTION_H

#include <stddef.h>

#include "mapped_file.h"
#include "preload/alter/solution/format.h"

typedef struct {
  const SolutionHeader* header; /* the start of the mapped file */
  Bytes bytes;
} SolutionFile;

typedef struct {
  const SolutionFile* file;
  const StoredSolve* stored;
} Solve;

typedef struct {
  SolutionFile* files;
  int file_count;
  Solve* solves; /* by rank, process, thread and then in their order */
  size_t solve_count, failed_count;
  int is_sequential; /* in each rank, one thread made all solves */
  int is_cut_short, is_unread;
  int has_ended_early; /* each process, at the end of the part that it was given */
} Solution;

/* Maps the files of the folder, which may then be removed. */
Solution readSolution(const char* folder);

/* The state after `state`, or the first for NULL. NULL after the last. */
const StoredState* nextState(const Solve* solve, const StoredState* state);

/* Why not all that the run took from its solvers is here; or NULL. */
const char* whyIncomplete(const Solution* solution);

/* The longest time that one of its solves has covered. */
double furthestSpan(const Solution* solution);

void freeSolution(Solution* solution);

#endif
