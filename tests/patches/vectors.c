/* Solves a problem whose component 5 jumps, in the way that the argument names. */
#include <math.h>
#include <string.h>

#include <cvode/cvode.h>
#include <ida/ida.h>
#include <nvector/nvector_manyvector.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunmatrix/sunmatrix_dense.h>

enum { FIRST_PART = 3, SIZE = 7, WILD = 5, ALGEBRAIC = 6 };

static sunrealtype* at(N_Vector v, int i) {
  if (N_VGetVectorID(v) != SUNDIALS_NVEC_MANYVECTOR) return N_VGetArrayPointer(v) + i;
  return i < FIRST_PART ? N_VGetSubvectorArrayPointer_ManyVector(v, 0) + i
                        : N_VGetSubvectorArrayPointer_ManyVector(v, 1) + i - FIRST_PART;
}

static int rhs(sunrealtype t, N_Vector y, N_Vector ydot, void* data) {
  (void)data;
  N_VScale(-1, y, ydot);
  *at(ydot, WILD) += (sunrealtype)((int)(10 * t) % 2 * 5);
  return 0;
}

/* The algebraic component copies the wild one, with a far tighter tolerance. */
static int residual(sunrealtype t, N_Vector y, N_Vector ydot, N_Vector r, void* data) {
  rhs(t, y, r, data);
  N_VLinearSum(1, ydot, -1, r, r);
  *at(r, ALGEBRAIC) = *at(y, ALGEBRAIC) - *at(y, WILD);
  return 0;
}

static int identity(sunrealtype t, N_Vector y, N_Vector f, N_Vector r, N_Vector z,
                    sunrealtype gamma, sunrealtype delta, int side, void* data) {
  (void)t, (void)y, (void)f, (void)gamma, (void)delta, (void)side, (void)data;
  N_VScale(1, r, z);
  return 0;
}

static N_Vector_ID customId(N_Vector v) {
  (void)v;
  return SUNDIALS_NVEC_CUSTOM;
}

/* The Krylov solver is told to apply no preconditioner, though one is attached. */
static int solveOde(N_Vector y, N_Vector atol, SUNContext context) {
  sunrealtype t = 0;
  void* mem = CVodeCreate(CV_BDF, context);
  SUNLinearSolver linear = SUNLinSol_SPGMR(y, SUN_PREC_NONE, 4, context);
  const int failed = CVodeInit(mem, rhs, 0, y) || CVodeSVtolerances(mem, 0, atol) ||
                     CVodeSetLinearSolver(mem, linear, NULL) ||
                     CVodeSetPreconditioner(mem, NULL, identity) || CVodeSetMaxNumSteps(mem, -1) ||
                     CVode(mem, 1, y, &t, CV_NORMAL);
  CVodeFree(&mem);
  SUNLinSolFree(linear);
  return failed;
}

static int solveDae(N_Vector y, N_Vector atol, int suppress, SUNContext context) {
  sunrealtype t = 0;
  void* mem = IDACreate(context);
  N_Vector ydot = N_VClone(y), id = N_VClone(y);
  SUNMatrix matrix = SUNDenseMatrix(SIZE, SIZE, context);
  SUNLinearSolver linear = SUNLinSol_Dense(y, matrix, context);
  N_VScale(-1, y, ydot);
  N_VConst(1, id);
  *at(id, ALGEBRAIC) = 0;
  const int failed = IDAInit(mem, residual, 0, y, ydot) || IDASVtolerances(mem, 0, atol) ||
                     IDASetLinearSolver(mem, linear, matrix) || IDASetId(mem, id) ||
                     IDASetSuppressAlg(mem, suppress) || IDASetMaxNumSteps(mem, -1) ||
                     IDASolve(mem, 1, &t, y, ydot, IDA_NORMAL);
  IDAFree(&mem);
  SUNLinSolFree(linear);
  SUNMatDestroy(matrix);
  N_VDestroy(id);
  N_VDestroy(ydot);
  return failed;
}

int main(int argc, char** argv) {
  SUNContext context = NULL;
  if (argc != 2 || SUNContext_Create(0, &context)) return 2;
  N_Vector parts[] = {N_VNew_Serial(FIRST_PART, context),
                      N_VNew_Serial(SIZE - FIRST_PART, context)};
  N_Vector y = strcmp(argv[1], "many") == 0 ? N_VNew_ManyVector(2, parts, context)
                                            : N_VNew_Serial(SIZE, context);
  if (strcmp(argv[1], "custom") == 0) y->ops->nvgetvectorid = customId;
  N_Vector atol = N_VClone(y);
  N_VConst(1, y);
  N_VConst((sunrealtype)ldexp(1, -9), atol);
  *at(atol, ALGEBRAIC) = (sunrealtype)ldexp(1, -12);

  const int suppress = strcmp(argv[1], "suppressed") == 0;
  const int failed = suppress || strcmp(argv[1], "algebraic") == 0
                         ? solveDae(y, atol, suppress, context)
                         : solveOde(y, atol, context);
  N_VDestroy(atol);
  N_VDestroy(y);
  N_VDestroy(parts[0]);
  N_VDestroy(parts[1]);
  SUNContext_Free(&context);
  return failed;
}
