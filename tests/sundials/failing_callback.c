/* One of ARKODE's callbacks fails, and the program prints the flag: failing_callback WHICH. */
#include <stdio.h>
#include <string.h>

#include <arkode/arkode_arkstep.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>

#define RELEASE (100 * SUNDIALS_VERSION_MAJOR + SUNDIALS_VERSION_MINOR)
#if RELEASE < 701
#define ARKODE(name) ARKStep##name
#else
#define ARKODE(name) ARKode##name
#endif

static int decay(double t, N_Vector y, N_Vector rate, void* data) {
  N_VScale(-1, y, rate);
  return 0;
}

static int atStage(double t, N_Vector y, void* data) { return -(t > 0.5); }

#if RELEASE >= 707
static int atStep(double t, N_Vector y, long step, int attempt, void* data) { return -(t > 0.5); }
static int afterStep(double t, N_Vector y, long step, void* data) { return -(t > 0.5); }
#endif

int main(int argc, char** argv) {
  SUNContext context = NULL;
  SUNContext_Create(0, &context);
  N_Vector y = N_VNew_Serial(2, context);
  N_VConst(1, y);
  void* mem = ARKStepCreate(NULL, decay, 0, y, context);
  SUNMatrix matrix = SUNDenseMatrix(2, 2, context);
  ARKODE(SetLinearSolver)(mem, SUNLinSol_Dense(y, matrix, context), matrix);
  if (!strcmp(argv[1], "predict")) ARKODE(SetStagePredictFn)(mem, atStage);
#if RELEASE >= 707
  if (!strcmp(argv[1], "prestep")) ARKodeSetPreStepFn(mem, atStep);
  if (!strcmp(argv[1], "poststep")) ARKodeSetPostStepFn(mem, afterStep);
  if (!strcmp(argv[1], "prerhs")) ARKodeSetPreRhsFn(mem, atStage);
#endif
  double t = 0;
  printf("%d\n", ARKODE(Evolve)(mem, 1, y, &t, ARK_NORMAL));
  return 0;
}
