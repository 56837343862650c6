/* Programs with several kinds of solver, on a rod whose middle decays like exp(-2 t).
 *
 * - start: KINSOL with a dense solver finds the first state for CVODE, which has a preconditioner.
 * - multirate: MRIStep takes the diffusion implicitly, and its inner ARKStep the decay.
 * - explicit: the same with an explicit inner integrator. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <arkode/arkode_arkstep.h>
#include <arkode/arkode_mristep.h>
#include <cvode/cvode.h>
#include <kinsol/kinsol.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_spgmr.h>

#ifdef DRIVER
#include <suntimer/choice.h>
#endif

enum { N = 61 };
static SUNContext context;

static double angle(void) { return acos(-1) / (N + 1); }

/* The first mode decays at the rate 1. */
static int diffusion(double t, N_Vector y, N_Vector f, void* data) {
  const double* x = N_VGetArrayPointer(y);
  for (int i = 0; i < N; i++) {
    const double curvature = (i ? x[i - 1] : 0) - 2 * x[i] + (i < N - 1 ? x[i + 1] : 0);
    NV_Ith_S(f, i) = curvature / (2 - 2 * cos(angle()));
  }
  return 0;
}

static int decay(double t, N_Vector y, N_Vector f, void* data) {
  N_VScale(-1, y, f);
  return 0;
}

static int both(double t, N_Vector y, N_Vector f, void* data) {
  diffusion(t, y, f, data);
  N_VLinearSum(1, f, -1, y, f);
  return 0;
}

static int offFirstMode(N_Vector y, N_Vector f, void* data) {
  for (int i = 0; i < N; i++) NV_Ith_S(f, i) = NV_Ith_S(y, i) - sin(angle() * (i + 1));
  return 0;
}

static int precondition(double t, N_Vector y, N_Vector f, N_Vector r, N_Vector z, double gamma,
                        double delta, int side, void* data) {
  N_VScale(1, r, z);
  return 0;
}

static void useDense(int (*attach)(void*, SUNLinearSolver, SUNMatrix), void* mem, N_Vector y) {
  SUNMatrix matrix = SUNDenseMatrix(N, N, context);
  attach(mem, SUNLinSol_Dense(y, matrix, context), matrix);
}

static int start(N_Vector y) {
  N_Vector ones = N_VClone(y);
  N_VConst(1, ones);
  N_VConst(1, y);
  void* kinsol = KINCreate(context);
  KINInit(kinsol, offFirstMode, y);
  useDense(KINSetLinearSolver, kinsol, y);
  const int flag = KINSol(kinsol, y, KIN_NONE, ones, ones);
  if (flag < 0) return flag;

  double t = 0;
  void* cvode = CVodeCreate(CV_BDF, context);
  CVodeInit(cvode, both, 0, y);
  CVodeSStolerances(cvode, 1e-6, 1e-9);
  CVodeSetLinearSolver(cvode, SUNLinSol_SPGMR(y, SUN_PREC_LEFT, 20, context), NULL);
  CVodeSetPreconditioner(cvode, NULL, precondition);
  return CVode(cvode, 0.5, y, &t, CV_NORMAL);
}

/* Before release 7.1, a driver's choice takes ARKStep only. */
static void giveSolver(int (*attach)(void*, SUNLinearSolver, SUNMatrix), void* mem, N_Vector y,
                       ARKRhsFn function) {
#ifdef DRIVER
  if (SUNDIALS_VERSION_MAJOR >= 7 || attach == ARKStepSetLinearSolver) {
    SUNTimerChoice choice = SUNTimerChoice_Create(y);
    SUNTimerChoice_SetFunction(choice, function);
    SUNTimerChoice_AttachARKode(choice, mem, "dense");
    return;
  }
#endif
  useDense(attach, mem, y);
}

static int multirate(N_Vector y, int is_explicit) {
  for (int i = 0; i < N; i++) NV_Ith_S(y, i) = sin(angle() * (i + 1));
  void* inner =
      ARKStepCreate(is_explicit ? decay : NULL, is_explicit ? NULL : decay, 0, y, context);
  ARKStepSStolerances(inner, 1e-7, 1e-10);
  if (!is_explicit) giveSolver(ARKStepSetLinearSolver, inner, y, decay);
  MRIStepInnerStepper stepper = NULL;
  ARKStepCreateMRIStepInnerStepper(inner, &stepper);

  double t = 0;
  void* outer = MRIStepCreate(NULL, diffusion, 0, y, stepper, context);
  MRIStepSStolerances(outer, 1e-7, 1e-10);
  giveSolver(MRIStepSetLinearSolver, outer, y, diffusion);
  MRIStepSetFixedStep(outer, 0.025);
  return MRIStepEvolve(outer, 0.5, y, &t, ARK_NORMAL);
}

int main(int argc, char** argv) {
  if (argc != 2) return 1;
  SUNContext_Create(0, &context);
  N_Vector y = N_VNew_Serial(N, context);
  const int flag =
      strcmp(argv[1], "start") == 0 ? start(y) : multirate(y, strcmp(argv[1], "explicit") == 0);
  printf("{\"flag\": %d, \"middle\": %.9g}\n", flag, NV_Ith_S(y, N / 2));
  return 0;
}
