/* Solves y' = -y with CVODE, and holds the timers against a counter in the callback.
 * Built outside the project, against an installed SUNDIALS 6 or 7. Writes the run file argv[1]. */
#include <math.h>
#include <stdio.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sundials/sundials_timer.h>
#include <sunlinsol/sunlinsol_spgmr.h>

#if SUNDIALS_VERSION_MAJOR < 7
#define SUN_COMM_NULL NULL
#endif

static int decay(sunrealtype t, N_Vector y, N_Vector slope, void* calls) {
  (void)t;
  ++*(long long*)calls;
  N_VScale(-1, y, slope);
  return 0;
}

int main(int argc, char** argv) {
  SUNContext context;
  long long calls = 0;
  sunrealtype t;
  if (argc != 2 || SUNContext_Create(SUN_COMM_NULL, &context)) return 2;
  N_Vector y = N_VNew_Serial(1, context);
  N_VConst(1, y);
  SUNLinearSolver solver = SUNLinSol_SPGMR(y, SUN_PREC_NONE, 0, context);
  void* cvode = CVodeCreate(CV_BDF, context);
  int failed = CVodeInit(cvode, decay, 0, y) || CVodeSetUserData(cvode, &calls) ||
               CVodeSStolerances(cvode, 1e-8, 1e-10) || CVodeSetLinearSolver(cvode, solver, NULL) ||
               CVode(cvode, 1, y, &t, CV_NORMAL) || fabs(NV_Ith_S(y, 0) - exp(-1)) > 1e-6;
  CVodeFree(&cvode);
  SUNLinSolFree(solver);
  N_VDestroy(y);
  SUNContext_Free(&context);

  const long long timed =
      SUNTimer_Calls(SUNDIALS_TIMER_FEVAL) + SUNTimer_Calls(SUNDIALS_TIMER_FEVAL_LS_SOLVE);
  printf("SUNDIALS %s, %d-bit indices: %lld calls, %lld timed\n", SUNDIALS_VERSION,
         8 * (int)sizeof(sunindextype), calls, timed);
#ifdef SUNDIALS_USE_INSTRUMENTATION
  return failed || timed != calls || SUNTimer_Seconds(SUNDIALS_TIMER_LS_SOLVE) <= 0 ||
         SUNTimer_Write(argv[1]) != SUNTIMER_SUCCESS;
#else
  return failed || timed != 0 || SUNTimer_Write(argv[1]) != SUNTIMER_ERR_OFF;
#endif
}
