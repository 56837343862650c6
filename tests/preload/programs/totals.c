/* Solves with every setup of one package, and again after a restart. Prints each solution to the
 * bit, with the calls that its callbacks have counted and with SUNDIALS' own counters. */
#include <stdio.h>

#include "../../solvers/fixtures/solver.h"

static void printCounts(const Solver* solver, Counters counters) {
  const long* calls = solver->model->calls;
  printf("{\"y\": \"%a\", \"calls\": %ld, \"roots\": %ld", (double)N_VGetArrayPointer(solver->y)[1],
         calls[CALL_RHS] + calls[CALL_LOCAL_RHS], calls[CALL_ROOTS]);
  printf(", \"factorizations\": %ld", solver->matrix ? calls[CALL_LINEAR_SETUP] : 0);
#define PRINT(name)                                                                                \
  if (counters.name != NO_COUNTER) printf(", \"" #name "\": %ld", counters.name);
  COUNTERS(PRINT)
  puts("}");
}

int main(void) {
  const Setup* setup;
  for (int i = 0; (setup = solverSetup(tested, i)); i++) {
    Model model = modelDefault();
    if (tested->integrates) model.burst = (Burst){.begin = 0.1, .end = 0.9, .jumps = 4};
    Solver* solver = solverCreate(tested, setup, &model);
    MUST(solverAdvance(solver, 1));
    const Counters first = solverCounters(solver);
    solverRestart(solver, 0);
    MUST(solverAdvance(solver, 1));
    printCounts(solver, countersAdd(first, solverCounters(solver)));
    solverFree(solver);
  }
  return 0;
}
