/* Heat in a rod with a loss, for programs that know nothing of suntimer. */
#ifndef ROD_H
#define ROD_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <arkode/arkode_arkstep.h>
#ifndef ROD_HAS_CVODES
#include <cvode/cvode.h>
#include <cvode/cvode_bandpre.h>
#include <cvode/cvode_bbdpre.h>
#endif
#include <ida/ida.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_pcg.h>
#include <sunlinsol/sunlinsol_spgmr.h>

#ifndef SUN_COMM_NULL
#define SUN_COMM_NULL NULL
#endif

/* Ends the program if a call that is legal fails. */
#define MUST(call) must((call), #call)

typedef struct {
  double conduction, loss;
} Rod;

static SUNContext context;
static void (*in_function)(void);

static inline void must(int flag, const char* call) {
  if (flag >= 0) return;
  printf("%s gave %d\n", call, flag);
  exit(1);
}

static inline N_Vector warmRod(int n) {
  if (!context) SUNContext_Create(SUN_COMM_NULL, &context);
  N_Vector y = N_VNew_Serial(n, context);
  N_VConst(1, y);
  return y;
}

static inline int lengthOf(N_Vector y) { return (int)NV_LENGTH_S(y); }
static inline double middleOf(N_Vector y) { return NV_Ith_S(y, lengthOf(y) / 2); }

static inline int rate(sunrealtype t, N_Vector y, N_Vector f, void* data) {
  const Rod* rod = (const Rod*)data;
  const sunrealtype* u = NV_DATA_S(y);
  const int n = lengthOf(y);
  if (in_function) in_function();
  for (int i = 0; i < n; i++) {
    const double around = (i ? u[i - 1] : 0) + (i < n - 1 ? u[i + 1] : 0);
    NV_Ith_S(f, i) = rod->conduction * (around - 2 * u[i]) - rod->loss * u[i];
  }
  return 0;
}

static inline int residual(sunrealtype t, N_Vector y, N_Vector yp, N_Vector f, void* data) {
  rate(t, y, f, data);
  N_VLinearSum(1, yp, -1, f, f);
  return 0;
}

static inline sunrealtype* entryOf(SUNMatrix matrix, int i, int j) {
  return SUNMatGetID(matrix) == SUNMATRIX_DENSE ? &SM_ELEMENT_D(matrix, i, j)
                                                : &SM_ELEMENT_B(matrix, i, j);
}

/* Makes a dense or band matrix shift * I + scale * J. */
static inline int fill(SUNMatrix matrix, int n, const Rod* rod, double shift, double scale) {
  for (int i = 0; i < n; i++) {
    *entryOf(matrix, i, i) = shift - scale * (2 * rod->conduction + rod->loss);
    if (i) *entryOf(matrix, i, i - 1) = scale * rod->conduction;
    if (i) *entryOf(matrix, i - 1, i) = scale * rod->conduction;
  }
  return 0;
}

static inline int jacobian(sunrealtype t, N_Vector y, N_Vector f, SUNMatrix matrix, void* data,
                           N_Vector work1, N_Vector work2, N_Vector work3) {
  return fill(matrix, lengthOf(y), (const Rod*)data, 0, 1);
}

static inline int divide(sunrealtype t, N_Vector y, N_Vector f, N_Vector r, N_Vector z,
                         sunrealtype gamma, sunrealtype delta, int side, void* data) {
  N_VScale(1 / (1 + 2 * gamma * ((const Rod*)data)->conduction), r, z);
  return 0;
}

static inline int divideResidual(sunrealtype t, N_Vector y, N_Vector yp, N_Vector f, N_Vector r,
                                 N_Vector z, sunrealtype cj, sunrealtype delta, void* data) {
  N_VScale(1 / (cj + 2 * ((const Rod*)data)->conduction), r, z);
  return 0;
}

/* With no linear solver yet. */
static inline void* createCvode(CVRhsFn function, N_Vector y, void* data) {
  void* cvode = CVodeCreate(CV_BDF, context);
  MUST(CVodeInit(cvode, function, 0, y));
  MUST(CVodeSStolerances(cvode, 1e-6, 1e-9));
  MUST(CVodeSetUserData(cvode, data));
  MUST(CVodeSetMaxNumSteps(cvode, 100000));
  return cvode;
}

#endif
