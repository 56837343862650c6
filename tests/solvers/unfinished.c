/* A program whose one solve takes long. Now and then a callback prints the clock and the calls
 * of the right-hand side. Given any argument, the first such callback exits. */
#include <stdio.h>
#include <stdlib.h>

#include "fixtures/solver.h"

static int exits;

static void report(Model* model, Callback in) {
  if (in != CALL_RHS || model->calls[in] % (exits ? 4 : 100)) return;
  printf("%f %ld\n", wallClock(), model->calls[in]);
  fflush(stdout);
  if (exits) exit(3);
}

int main(int argc, char** argv) {
  const Setup setup = {.linear_solver = "band", .analytic = 1, .max_step = SUN_RCONST(0.1)};
  Model model = modelDefault();
  exits = argc > 1;
  model.hook = report;
  model.delay[CALL_RHS] = 1e-5;
  return solverAdvance(solverCreate(tested, &setup, &model), SUN_RCONST(1e5));
}
