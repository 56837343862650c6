/* Solves Medical Akzo Nobel and checks the result against the published one.
 *
 *   SUNTIMER_SOLVER=spgmr+user SUNTIMER_OUTPUT=stdout ./akzo
 */
#include <stdio.h>
#include <stdlib.h>

#include "../common/driver.h"
#include "akzo.h"

int main(int argc, char** argv) {
  if (argc > 1) {
    fprintf(stderr, "usage: [SUNTIMER_SOLVER=NAME] [SUNTIMER_OUTPUT=stdout] %s\n", argv[0]);
    return 2;
  }
  Problem* problem = akzoCreate();
  sunrealtype* states = problem ? solveProblem(problem, "band") : NULL;
  const int status = states ? judgeError(akzoError(states + problem->unknowns), 1e-3) : 1;
  free(states);
  free(problem);
  return status;
}
