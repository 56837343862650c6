/* The lists of --solver and -L, and all combinations of their values. */
#ifndef SUNTIMER_GRID_H
#define SUNTIMER_GRID_H

#include "plan.h"

typedef struct {
  const char* name;
  int is_solver;
  char** values;
  int count;
} Axis;

typedef struct {
  Axis* axes;
  int count;
} Grid;

/* Adds a comma-separated list, that of --solver for a NULL name. Returns the exit status. */
int addAxis(Grid* grid, const char* name, const char* list);

/* Gives the plan a candidate for each combination; the last list varies fastest. Returns the exit
 * status. */
int expandGrid(const Grid* grid, char* const* command, int word_count, Plan* plan);

void freeGrid(Grid* grid);

#endif
