/* Solves a problem whose slope jumps, so that steps are rejected, twice; prints the report. */
#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sundials/sundials_timer.h>
#include <sunlinsol/sunlinsol_spgmr.h>

static int rhs(sunrealtype t, N_Vector y, N_Vector slope, void* data) {
  (void)data;
  N_VScale(-1, y, slope);
  N_VAddConst(slope, (int)(10 * t) % 2, slope);
  return 0;
}

int main(void) {
  SUNContext context = NULL;
  if (SUNContext_Create(0, &context)) return 1;
  N_Vector y = N_VNew_Serial(2, context);
  N_VConst(1, y);
  void* cvode = CVodeCreate(CV_BDF, context);
  SUNLinearSolver linear = SUNLinSol_SPGMR(y, SUN_PREC_NONE, 0, context);
  sunrealtype t = 0;
  const int failed = CVodeInit(cvode, rhs, 0, y) || CVodeSStolerances(cvode, 1e-4, 1e-6) ||
                     CVodeSetLinearSolver(cvode, linear, NULL) ||
                     CVode(cvode, 1, y, &t, CV_NORMAL) || CVodeReInit(cvode, t, y) ||
                     CVode(cvode, 2, y, &t, CV_NORMAL);
  CVodeFree(&cvode);
  SUNLinSolFree(linear);
  N_VDestroy(y);
  SUNContext_Free(&context);
  return failed || SUNTimer_Print(stdout);
}
