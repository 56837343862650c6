/* Ends each of 500 short solves from the right-hand side: by longjmp, or as C++ by an exception.
 *   suntimer run -- ./jump_out_of_rhs
 * The report's counters `steps` and `rhs_evals` should be those that the program prints. */
#include <setjmp.h>

#include "model.h"

#ifdef __cplusplus
#define TRY try
#define CATCH catch (int)
#define THROW throw 1
#else
static jmp_buf back;
#define TRY if (!setjmp(back))
#define CATCH else
#define THROW longjmp(back, 1)
#endif

static long steps, rhs_evals;

static void giveUp(void) {
  if (rhs_calls % 200 == 0) THROW;
}

static void attempt(void) {
  Model m = create();
  TRY { solve(m, 1000); }
  CATCH {
    long count;
    CVodeGetNumSteps(m.cvode, &count);
    steps += count;
    CVodeGetNumRhsEvals(m.cvode, &count);
    rhs_evals += count;
  }
  CVodeFree(&m.cvode);
}

int main(void) {
  in_rhs = giveUp;
  for (int i = 0; i < 500; i++) attempt();
  printf("{\"steps\": %ld, \"rhs_evals\": %ld}\n", steps, rhs_evals);
  return 0;
}
