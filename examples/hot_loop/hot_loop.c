/* From the timing report to the hot loop: a neural field, u' = -u + (w * tanh u), on a ring.
 * docs/listing.md goes through it.
 *
 *   suntimer run -o run.json -- ./hot_loop              the right-hand side takes the time
 *   ./hot_loop_counted
 *   suntimer listing hot_loop_counted --run run.json    its inner loop repeats exp and tanh
 *   ./hot_loop_traced && suntimer trace                 the order of one call's statements
 */
#include <math.h>
#include <stdio.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sundials/sundials_timer.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#ifndef SUN_COMM_NULL
#define SUN_COMM_NULL NULL /* SUNDIALS 6 */
#endif

enum { CELLS = 100 };

static int field(sunrealtype t, N_Vector state, N_Vector change, void* data) {
  const sunrealtype* u = N_VGetArrayPointer(state);
  sunrealtype* rate = N_VGetArrayPointer(change);
  (void)t, (void)data;
  for (int i = 0; i < CELLS; i++) {
    double input = 0;
    for (int j = 0; j < CELLS; j++) {
      double distance = fabs((double)(i - j)) / CELLS;
      if (distance > 0.5) distance = 1 - distance;
      input += (12 * exp(-400 * distance * distance) - 0.5) * tanh(u[j]);
    }
    rate[i] = (sunrealtype)(4 * input / CELLS) - u[i];
  }
  return 0;
}

int main(void) {
  SUNTimer_EnableTrace(0);
  SUNContext context = NULL;
  SUNContext_Create(SUN_COMM_NULL, &context);
  N_Vector u = N_VNew_Serial(CELLS, context), rate = N_VClone(u);
  for (int i = 0; i < CELLS; i++) NV_Ith_S(u, i) = i < CELLS / 4 ? 0.5 : -0.1;
  void* cvode = CVodeCreate(CV_ADAMS, context);
  SUNNonlinearSolver iteration = SUNNonlinSol_FixedPoint(u, 0, context);

  sunrealtype t = 0;
  int failed = CVodeInit(cvode, field, 0, u) || CVodeSStolerances(cvode, 1e-5, 1e-7) ||
               CVodeSetNonlinearSolver(cvode, iteration) || CVode(cvode, 20, u, &t, CV_NORMAL) < 0;

  /* One more call shows whether the field has settled. It is all that the trace holds. */
  SUNTimer_EnableTrace(1);
  field(t, u, rate, NULL);
  SUNTimer_EnableTrace(0);
  printf("at t = %g the largest rate is %.1e\n", (double)t, (double)N_VMaxNorm(rate));

  CVodeFree(&cvode);
  SUNNonlinSolFree(iteration);
  N_VDestroy(rate);
  N_VDestroy(u);
  SUNContext_Free(&context);
  return failed;
}
