/* Uses CVODE and KINSOL in one process. Calls no timer function unless PRINT_TIMINGS is defined. */
#include <cvode/cvode.h>
#include <kinsol/kinsol.h>
#include <nvector/nvector_serial.h>
#include <sundials/sundials_timer.h>
#include <sunlinsol/sunlinsol_spgmr.h>

static int halve(N_Vector u, N_Vector g, void* data) {
  (void)data;
  N_VScale(0.5, u, g);
  return 0;
}

static int grow(double t, N_Vector y, N_Vector ydot, void* data) {
  (void)t;
  return halve(y, ydot, data);
}

int main(void) {
  SUNContext context = NULL;
  double t = 0;
  if (SUNContext_Create(0, &context)) return 1;
  N_Vector y = N_VNew_Serial(1, context), scale = N_VClone(y);
  N_VConst(1, y);
  N_VConst(1, scale);

  void* cvode = CVodeCreate(CV_BDF, context);
  void* kinsol = KINCreate(context);
  SUNLinearSolver linear = SUNLinSol_SPGMR(y, SUN_PREC_NONE, 0, context);
  int failed = CVodeInit(cvode, grow, 0, y) || CVodeSStolerances(cvode, 1e-6, 1e-9) ||
               CVodeSetLinearSolver(cvode, linear, NULL) || CVode(cvode, 1, y, &t, CV_NORMAL) ||
               KINInit(kinsol, halve, y) || KINSol(kinsol, y, KIN_FP, scale, scale);
#ifdef PRINT_TIMINGS
  PrintTimings();
#endif
  KINFree(&kinsol);
  CVodeFree(&cvode);
  SUNLinSolFree(linear);
  N_VDestroy(scale);
  N_VDestroy(y);
  SUNContext_Free(&context);
  return failed;
}
