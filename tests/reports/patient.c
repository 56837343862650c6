/* A reaction-diffusion model that can be given each ailment that the findings know, and its cure.
 *
 *   u_i' = k (u_i-1 - 2 u_i + u_i+1) - u_i^3 + sin(t + 7 i / n)
 *
 * Arguments are NAME=NUMBER, for the names in `options`. */
#include <arkode/arkode_erkstep.h>
#include <cvode/cvode.h>
#include <math.h>
#include <nvector/nvector_serial.h>
#include <sundials/sundials_timer.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>
#include <time.h>

#include "../timer/check.h"

#if SUNDIALS_VERSION_MAJOR * 100 + SUNDIALS_VERSION_MINOR < 701
#define ERK(name) ERKStep##name
#else
#define ERK(name) ARKode##name
#endif

static double n = 100, k = 1000, end = 10, tolerance = 1e-6;
static double dense, jacobian; /* the matrix is banded and differenced without them */
static double maxl;            /* GMRES with this many vectors */
static double precondition;    /* solves of the exact preconditioner per call; one is enough */
static double adams, erk;      /* methods for non-stiff problems */
static double restarts;        /* needless ones, evenly spaced */
static double wild;            /* jumps of u_17' between t = 5 and 5.05 */
static double hmax;            /* the longest step, lest it pass over the jumps; 0 for any */
static double idle;            /* CPU seconds to spend outside the solver */

static double passes; /* over the unknowns, by the right-hand side and the preconditioner */

static const struct {
  const char* name;
  double* value;
} options[] = {{"n", &n},
               {"k", &k},
               {"end", &end},
               {"tolerance", &tolerance},
               {"dense", &dense},
               {"jacobian", &jacobian},
               {"maxl", &maxl},
               {"precondition", &precondition},
               {"adams", &adams},
               {"erk", &erk},
               {"restarts", &restarts},
               {"wild", &wild},
               {"hmax", &hmax},
               {"idle", &idle}};

static int rhs(sunrealtype t, N_Vector y, N_Vector slope, void* data) {
  const sunrealtype* u = N_VGetArrayPointer(y);
  sunrealtype* du = N_VGetArrayPointer(slope);
  (void)data;
  passes++;
  for (int i = 0; i < n; i++) {
    const double around = (i > 0 ? u[i - 1] : 0) + (i + 1 < n ? u[i + 1] : 0);
    du[i] = k * (around - 2 * u[i]) - u[i] * u[i] * u[i] + sin(t + 7 * i / n);
  }
  if (wild > 0 && t > 5 && t < 5.05) du[17] += (int)((t - 5) / 0.05 * wild) % 2 ? 100 : -100;
  return 0;
}

static int bandJacobian(sunrealtype t, N_Vector y, N_Vector slope, SUNMatrix matrix, void* data,
                        N_Vector work1, N_Vector work2, N_Vector work3) {
  const sunrealtype* u = N_VGetArrayPointer(y);
  (void)t, (void)slope, (void)data, (void)work1, (void)work2, (void)work3;
  for (int i = 0; i < n; i++) {
    sunrealtype* diagonal =
        dense > 0 ? SUNDenseMatrix_Column(matrix, i) + i : SUNBandMatrix_Column(matrix, i);
    diagonal[0] = -2 * k - 3 * u[i] * u[i];
    if (i > 0) diagonal[-1] = k;
    if (i + 1 < n) diagonal[1] = k;
  }
  return 0;
}

/* Solves with the diffusion's part of the Newton matrix. `data` has room for n numbers. */
static int solveDiffusion(sunrealtype t, N_Vector y, N_Vector slope, N_Vector right, N_Vector left,
                          sunrealtype gamma, sunrealtype delta, int side, void* data) {
  const sunrealtype* r = N_VGetArrayPointer(right);
  sunrealtype *z = N_VGetArrayPointer(left), *upper = data;
  const double coupling = gamma * k;
  (void)t, (void)y, (void)slope, (void)delta, (void)side;
  for (int pass = 0; pass < precondition; pass++) {
    passes++;
    for (int i = 0; i < n; i++) {
      const double pivot = 1 + 2 * coupling - (i ? coupling * upper[i - 1] : 0);
      upper[i] = coupling / pivot;
      z[i] = (r[i] + (i ? coupling * z[i - 1] : 0)) / pivot;
    }
    for (int i = (int)n - 2; i >= 0; i--) z[i] += upper[i] * z[i + 1];
  }
  return 0;
}

static void solveWithArkode(N_Vector y, SUNContext context) {
  sunrealtype t = 0;
  void* memory = ERKStepCreate(rhs, t, y, context);
  REQUIRE(!ERK(SStolerances)(memory, tolerance, tolerance / 100));
  REQUIRE(!ERK(SetMaxNumSteps)(memory, -1));
  REQUIRE(ERK(Evolve)(memory, end, y, &t, ARK_NORMAL) >= 0);
  ERK(Free)(&memory);
}

static void solveWithCvode(N_Vector y, SUNContext context) {
  const sunindextype size = (sunindextype)n;
  sunrealtype t = 0;
  N_Vector scratch = N_VClone(y);
  SUNMatrix matrix = NULL;
  SUNLinearSolver linear = NULL;
  SUNNonlinearSolver nonlinear = NULL;
  void* memory = CVodeCreate(adams > 0 ? CV_ADAMS : CV_BDF, context);
  REQUIRE(!CVodeInit(memory, rhs, t, y) && !CVodeSStolerances(memory, tolerance, tolerance / 100));
  REQUIRE(!CVodeSetMaxNumSteps(memory, -1) &&
          !CVodeSetUserData(memory, N_VGetArrayPointer(scratch)));
  if (adams > 0) {
    nonlinear = SUNNonlinSol_FixedPoint(y, 0, context);
    REQUIRE(!CVodeSetNonlinearSolver(memory, nonlinear));
  } else if (maxl > 0) {
    linear =
        SUNLinSol_SPGMR(y, precondition > 0 ? SUN_PREC_LEFT : SUN_PREC_NONE, (int)maxl, context);
  } else {
    matrix = dense > 0 ? SUNDenseMatrix(size, size, context) : SUNBandMatrix(size, 1, 1, context);
    linear = dense > 0 ? SUNLinSol_Dense(y, matrix, context) : SUNLinSol_Band(y, matrix, context);
  }
  if (linear) REQUIRE(!CVodeSetLinearSolver(memory, linear, matrix));
  REQUIRE(!CVodeSetMaxStep(memory, hmax));
  if (jacobian > 0) REQUIRE(!CVodeSetJacFn(memory, bandJacobian));
  if (precondition > 0) REQUIRE(!CVodeSetPreconditioner(memory, NULL, solveDiffusion));

  for (int part = 0; part <= restarts; part++) {
    if (part) REQUIRE(!CVodeReInit(memory, t, y));
    REQUIRE(CVode(memory, end * (part + 1) / (restarts + 1), y, &t, CV_NORMAL) >= 0);
  }
  CVodeFree(&memory);
  SUNNonlinSolFree(nonlinear);
  SUNLinSolFree(linear);
  SUNMatDestroy(matrix);
  N_VDestroy(scratch);
}

static int setOption(const char* argument) {
  for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
    const size_t length = strlen(options[i].name);
    if (strncmp(argument, options[i].name, length) != 0 || argument[length] != '=') continue;
    *options[i].value = strtod(argument + length + 1, NULL);
    return 1;
  }
  return 0;
}

int main(int argc, char** argv) {
  for (int i = 1; i < argc; i++) REQUIRE(setOption(argv[i]));
  SUNContext context = NULL;
  REQUIRE(!SUNContext_Create(0, &context));
  N_Vector y = N_VNew_Serial((sunindextype)n, context);
  N_VConst(0, y);
  if (erk > 0) {
    solveWithArkode(y, context);
  } else {
    solveWithCvode(y, context);
  }
  SUNTimer_SetValue("largest", N_VMaxNorm(y));
  SUNTimer_SetValue("passes", passes);
  while ((double)clock() < idle * CLOCKS_PER_SEC) continue;
  N_VDestroy(y);
  SUNContext_Free(&context);
  return checkResult();
}
