#include "linear_solvers.h"

#include <string.h>

const sunTimerLinearSolver sunTimerLinearSolvers[SUNTIMER_LINEAR_COUNT] = {
#define ROW(id, name, matrix, constructor, since) {name, SUNTIMER_##matrix##_MATRIX, constructor},
    SUNTIMER_LINEAR_SOLVERS(ROW)
#undef ROW
};

const sunTimerLinearSolver* sunTimerLinearSolverNamed(const char* name) {
  for (int row = 0; row < SUNTIMER_LINEAR_COUNT; row++) {
    if (strcmp(sunTimerLinearSolvers[row].name, name) == 0) return &sunTimerLinearSolvers[row];
  }
  return NULL;
}
