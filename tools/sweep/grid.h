/* The lists of --solver, --tolerances and -L, and all combinations of their values. */
#ifndef SUNTIMER_GRID_H
#define SUNTIMER_GRID_H

#include "experiment/types.h"

typedef enum {
  AXIS_TEXT,
  AXIS_SOLVER,
  AXIS_PROGRAM_SOLVER, /* of --solver, but the program's own names, which it gets as {solver} */
  AXIS_TOLERANCE
} AxisKind;

typedef struct {
  AxisKind kind;
  const char* name;
  Texts values;
} Axis;

typedef struct {
  Axis* axes;
  int count;
} Grid;

/* Adds a comma-separated list. Returns the exit status. */
int addAxis(Grid* grid, AxisKind kind, const char* name, const char* list);

/* Gives the experiment a candidate for each combination; the tolerances vary fastest, and then the
 * last list. Returns the exit status. */
int expandGrid(Grid* grid, char* const* command, Experiment* experiment);

/* Also frees the commands that it gave the candidates. */
void freeGrid(Grid* grid, Experiment* experiment);

#endif
