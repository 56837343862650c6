/* A library that brings SUNDIALS into a program that was not linked with it. */
#include "fixtures/solver.h"

/* Returns the calls of the right-hand side. */
long solve(void) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &(Setup){.linear_solver = "band", .analytic = 1}, &model);
  MUST(solverAdvance(solver, 1));
  solverFree(solver);
  return model.calls[CALL_RHS];
}
