/* A program whose one solve takes long. Now and then a callback prints the clock and the calls
 * of the right-hand side. An argument names the call from which to exit. */
#include <stdio.h>
#include <stdlib.h>

#include "fixtures/solver.h"

static long last_call;

static void report(Model* model, Callback in) {
  if (in != CALL_RHS) return;
  if (model->calls[in] == last_call) exit(3);
  if (model->calls[in] % 100) return;
  printf("%f %ld\n", wallClock(), model->calls[in]);
  fflush(stdout);
}

int main(int argc, char** argv) {
  const Setup setup = {.linear_solver = "band", .analytic = 1, .max_step = SUN_RCONST(0.1)};
  Model model = modelDefault();
  last_call = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
  model.hook = report;
  model.delay[CALL_RHS] = 1e-5;
  return solverAdvance(solverCreate(tested, &setup, &model), SUN_RCONST(1e5));
}
