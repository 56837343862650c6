/* Prints all that a program can observe of many solves, healthy and failing, to the last bit. It
 * uses no timer function, so it runs on pristine libraries as well. */
#include <errno.h>
#include <fenv.h>
#include <stdio.h>

#include "fixtures/faults.h"

/* The timers may raise this flag, and any solve does. */
enum { WATCHED_FLAGS = FE_ALL_EXCEPT & ~FE_INEXACT };

static long errno_changes;

/* No value of errno that the C library would set. */
static void watchErrno(Model* model, Callback in) {
  errno_changes += errno != 12345;
  errno = 12345;
}

static void solve(const Setup* setup, Model* model) {
  Solver* solver = solverCreate(tested, setup, model);
  model->hook = watchErrno;
  errno_changes = 0;
  errno = 12345;
  feclearexcept(FE_ALL_EXCEPT);
  const int result = solverAdvance(solver, 1);
  const int error = errno, flags = fetestexcept(WATCHED_FLAGS);

  printf("%s: result %d, errno %d after %ld changes, flags %d, t %a, y", setupName(setup), result,
         error, errno_changes, flags, (double)solver->t);
  for (sunindextype i = 0; i < model->size; i++) {
    printf(" %a", (double)N_VGetArrayPointer(solver->y)[i]);
  }
  const Counters counters = solverCounters(solver);
#define PRINT(name) printf(" %ld", counters.name);
  COUNTERS(PRINT)
  putchar('\n');
  solverFree(solver);
}

int main(void) {
  const Setup* setup;
  for (int i = 0; (setup = solverSetup(tested, i)); i++) {
    Model calm = modelDefault(), wild = calm;
    wild.burst = (Burst){.begin = 0.1, .end = 0.9, .jumps = 10};
    solve(setup, &calm);
    solve(setup, &wild);
  }
  forEachFault(tested, solve);
  return 0;
}
