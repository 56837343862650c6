/* A first look: Robertson's three reactions, with a timer of our own and the solver chosen by name.
 *
 *   ./first
 *   SUNTIMER_SOLVER=band SUNTIMER_OUTPUT=stdout ./first
 */
#include <math.h>
#include <stdio.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sundials/sundials_timer.h>
#include <suntimer/choice.h>

#ifndef SUN_COMM_NULL
#define SUN_COMM_NULL NULL /* SUNDIALS 6 */
#endif

static int reactions(sunrealtype t, N_Vector y, N_Vector rate, void* data) {
  (void)t, (void)data;
  NV_Ith_S(rate, 0) = -0.04 * NV_Ith_S(y, 0) + 1e4 * NV_Ith_S(y, 1) * NV_Ith_S(y, 2);
  NV_Ith_S(rate, 2) = 3e7 * NV_Ith_S(y, 1) * NV_Ith_S(y, 1);
  NV_Ith_S(rate, 1) = -NV_Ith_S(rate, 0) - NV_Ith_S(rate, 2);
  return 0;
}

int main(void) {
  const int setup = SUNTimer_Register("setup");
  SUNTimer_Start(setup);
  SUNContext context = NULL;
  SUNContext_Create(SUN_COMM_NULL, &context);
  N_Vector y = N_VNew_Serial(3, context);
  N_VConst(0, y);
  NV_Ith_S(y, 0) = 1;
  void* cvode = CVodeCreate(CV_BDF, context);
  SUNTimerChoice choice = SUNTimerChoice_Create(y);
  SUNTimerChoice_SetFunction(choice, reactions);
  int failed = CVodeInit(cvode, reactions, 0, y) || CVodeSStolerances(cvode, 1e-8, 1e-18) ||
               CVodeSetMaxNumSteps(cvode, 10000) ||
               SUNTimerChoice_AttachCVode(choice, cvode, "dense");
  SUNTimer_Stop(setup);

  sunrealtype t = 0;
  failed = failed || CVode(cvode, 1e11, y, &t, CV_NORMAL) < 0; /* SUNDIALS times itself */
  if (!failed) {
    /* The reference is from the Test Set for IVP Solvers (CWI and the University of Bari). */
    const double error = fabs((double)NV_Ith_S(y, 0) / 0.2083340149701255e-7 - 1);
    SUNTimer_SetValue("error", error);
    printf("error %.2e, after %g s of setup\n\n", error, SUNTimer_Seconds(setup));
    PrintTimings();
    failed = !(error <= 1e-4);
  }

  CVodeFree(&cvode);
  SUNTimerChoice_Free(&choice);
  N_VDestroy(y);
  SUNContext_Free(&context);
  return failed;
}
