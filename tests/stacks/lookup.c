/* An oscillator, one of whose helpers takes nearly all the time. */
#include <math.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>

#ifndef SUN_COMM_NULL
#define SUN_COMM_NULL NULL /* SUNDIALS 6 */
#endif

static double property_lookup(double x) {
  double sum = 0;
  for (int i = 1; i < 30000; i++) sum += exp(-x * x * i * 1e-6) / i; /* the hottest line */
  return sum * 1e-3;
}

/* Its name could be one of CVODE's. */
static int cvOscillate(sunrealtype t, N_Vector y, N_Vector rate, void* data) {
  NV_Ith_S(rate, 0) = NV_Ith_S(y, 1);
  NV_Ith_S(rate, 1) = -25 * NV_Ith_S(y, 0);
  NV_Ith_S(rate, 2) = property_lookup(NV_Ith_S(y, 0));
  return 0;
}

/* A script may give a function of its own. */
int solveWith(CVRhsFn function) {
  SUNContext context = NULL;
  SUNContext_Create(SUN_COMM_NULL, &context);
  N_Vector y = N_VNew_Serial(3, context);
  N_VConst(1, y);
  SUNMatrix matrix = SUNDenseMatrix(3, 3, context);
  void* cvode = CVodeCreate(CV_BDF, context);
  sunrealtype t = 0;
  return CVodeInit(cvode, function, 0, y) || CVodeSStolerances(cvode, 1e-9, 1e-11) ||
         CVodeSetLinearSolver(cvode, SUNLinSol_Dense(y, matrix, context), matrix) ||
         CVodeSetMaxNumSteps(cvode, -1) || CVode(cvode, 10, y, &t, CV_NORMAL) < 0;
}

int main(void) { return solveWith(cvOscillate); }
