#include "bound.h"

sunTimerCallback bindToSolver(Solver* solver, sunTimerCallback function) {
  for (struct Bound* bound = solver->bound; bound < solver->bound + MAX_BOUND; bound++) {
    if (!bound->thunk)
      *bound = (struct Bound){.function = function, .thunk = bindOwned(function, solver)};
    if (bound->function == function) return bound->thunk;
  }
  return NULL;
}
