/* Holds the layouts, the build and the constants against a real SUNDIALS. Prints only mismatches.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "sundials/call/layouts.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include <arkode/arkode_arkstep.h>
#include <arkode/arkode_erkstep.h>
#include <cvodes/cvodes.h>
#include <idas/idas.h>
#include <kinsol/kinsol.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_pcg.h>
#include <sunlinsol/sunlinsol_spbcgs.h>
#include <sunlinsol/sunlinsol_spfgmr.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunlinsol/sunlinsol_sptfqmr.h>
#include <sunmatrix/sunmatrix_band.h>
#include <sunmatrix/sunmatrix_dense.h>
#include <sunmatrix/sunmatrix_sparse.h>

#include "sundials/call/build.h"
#include "sundials/call/operations.h"

#define CHECK(truth) ((truth) ? 0 : printf("line %d: %s\n", __LINE__, #truth))

static SUNContext context;
static sunTimerBuild build;

static sunTimerCallback find(const void* unused, const char* name) {
  void* address = dlsym(RTLD_DEFAULT, name);
  sunTimerCallback function = NULL;
  (void)unused;
  memcpy(&function, &address, sizeof function);
  return function;
}

static sunTimerFunctions functionsOf(sunTimerKind kind) {
  return sunTimerFunctionsFind(kind, build.release, build.index_bytes, find, NULL);
}

static void checkConstants(void) {
  CHECK(SUNDIALS_CV_BDF == CV_BDF && SUNDIALS_KIN_LINE_SEARCH == KIN_LINESEARCH);
  CHECK(SUNDIALS_KIN_PICARD == KIN_PICARD && SUNDIALS_KIN_FIXED_POINT == KIN_FP);
  CHECK(SUNDIALS_KIN_INITIAL_GUESS_OK == KIN_INITIAL_GUESS_OK &&
        SUNDIALS_KIN_FUNCTION_FAILED == KIN_SYSFUNC_FAIL);
  CHECK((int)SUNDIALS_ITERATIVE_SOLVER == (int)SUNLINEARSOLVER_ITERATIVE);
  CHECK((int)SUNDIALS_DIRECT_SOLVER == (int)SUNLINEARSOLVER_DIRECT);
  CHECK(SUNDIALS_KRYLOV_REDUCED == SUNLS_RES_REDUCED && SUNDIALS_KRYLOV_FAILED == SUNLS_CONV_FAIL);
#define CHECK_EACH(ours, name)                                                                     \
  CHECK((ours) == CV_##name);                                                                      \
  CHECK((ours) == IDA_##name);                                                                     \
  CHECK((ours) == ARK_##name)
  CHECK_EACH(SUNDIALS_ONE_STEP, ONE_STEP);
  CHECK_EACH(SUNDIALS_TOO_MUCH_WORK, TOO_MUCH_WORK);
  CHECK_EACH(SUNDIALS_STOP_TIME_RETURN, TSTOP_RETURN);
  CHECK_EACH(SUNDIALS_ROOT_RETURN, ROOT_RETURN);
  CHECK(SUNDIALS_SIMULTANEOUS == CV_SIMULTANEOUS && SUNDIALS_STAGGERED == CV_STAGGERED);
  CHECK(SUNDIALS_SIMULTANEOUS == IDA_SIMULTANEOUS && SUNDIALS_STAGGERED == IDA_STAGGERED);
}

static void checkObjects(N_Vector y) {
  const sunTimerFunctions functions = functionsOf(SUNTIMER_KIND_ARKSTEP);
  size_t length = 0;
  CHECK(sunTimerVectorData(&functions, y, &length) == N_VGetArrayPointer(y) && length == 7);
  CHECK(sunTimerVectorLength(&functions, y) == 7);

  SUNLinearSolver (*const constructors[])(N_Vector, int, int, SUNContext) = {
      SUNLinSol_SPGMR, SUNLinSol_SPFGMR, SUNLinSol_SPBCGS, SUNLinSol_SPTFQMR, SUNLinSol_PCG};
  for (size_t i = 0; i < sizeof constructors / sizeof *constructors; i++) {
    SUNLinearSolver solver = constructors[i](y, SUN_PREC_RIGHT, 6, context);
    const sunTimerKrylovContent* content = sunTimerKrylovContentOf(&functions, solver);
    CHECK(content && content->dimension == 6 && content->preconditioning == SUN_PREC_RIGHT);
#define CHECK_OPERATION(ours, member)                                                              \
  CHECK((void*)sunTimerOperationOf(build.release, solver, ours) == (void*)&solver->ops->member)
    CHECK_OPERATION(SUNTIMER_SET_PRODUCT, setatimes);
    CHECK_OPERATION(SUNTIMER_SET_PRECONDITIONER, setpreconditioner);
    CHECK_OPERATION(SUNTIMER_SET_WEIGHTS, setscalingvectors);
    CHECK_OPERATION(SUNTIMER_SET_ZERO_GUESS, setzeroguess);
    CHECK_OPERATION(SUNTIMER_SETUP, setup);
    CHECK_OPERATION(SUNTIMER_SOLVE, solve);
    CHECK_OPERATION(SUNTIMER_ITERATIONS, numiters);
    CHECK_OPERATION(SUNTIMER_RESIDUAL_NORM, resnorm);
    CHECK_OPERATION(SUNTIMER_FREE, free);
    CHECK(sunTimerSolverSize(build.release) == sizeof *solver);
    *sunTimerKrylovResultsOf(&functions, solver) = (sunTimerKrylovResults){0, 3, 0.5, 7};
    CHECK(SUNLinSolNumIters(solver) == 3 && SUNLinSolResNorm(solver) == 0.5 &&
          SUNLinSolLastFlag(solver) == 7);
    CHECK((sunTimerGmresContentOf(&functions, solver) != NULL) == (i < 2));
    CHECK(((void**)solver)[sunTimerSolverOperations(&functions)] == solver->ops);
  }
  SUNLinearSolver gmres = SUNLinSol_SPFGMR(y, SUN_PREC_RIGHT, 6, context);
  SUNLinSol_SPFGMRSetGSType(gmres, SUN_CLASSICAL_GS);
  SUNLinSol_SPFGMRSetMaxRestarts(gmres, 9);
  const sunTimerGmresContent* settings = sunTimerGmresContentOf(&functions, gmres);
  CHECK(settings && settings->gram_schmidt == SUN_CLASSICAL_GS && settings->restarts == 9);
  const size_t slot = sizeof(sunTimerCallback);
  CHECK(offsetof(struct _generic_SUNMatrix, ops) == SUNTIMER_MATRIX_OPERATIONS * slot);
  CHECK(sizeof *gmres->ops <= SUNTIMER_MOST_OPERATIONS * slot);
  CHECK(sizeof(struct _generic_SUNMatrix_Ops) <= SUNTIMER_MOST_OPERATIONS * slot);
  CHECK(CV_ILL_INPUT == SUNDIALS_ILL_INPUT && IDA_ILL_INPUT == SUNDIALS_ILL_INPUT &&
        ARK_ILL_INPUT == SUNDIALS_ILL_INPUT && KIN_ILL_INPUT == SUNDIALS_KIN_ILL_INPUT);

  SUNMatrix band = functions.SUNBandMatrixStorage(7, 2, 1, 3, context);
  SUNMatrix other = SUNBandMatrix(7, 4, 4, context);
  CHECK(sunTimerMatrixKindOf(band) == SUNTIMER_BAND_MATRIX);
  CHECK(sunTimerMatrixKindOf(SUNDenseMatrix(7, 7, context)) == SUNTIMER_DENSE_MATRIX);
  CHECK(sunTimerMatrixKindOf(SUNSparseMatrix(7, 7, 9, 0, context)) == SUNTIMER_SPARSE_MATRIX);
  sunTimerMatrixSwap(band, other);
  CHECK(sunTimerIndexValue(&functions, functions.SUNBandMatrix_UpperBandwidth(other)) == 2);
  CHECK(sunTimerMatrixHasProduct(band));
  band->ops->matvec = NULL;
  CHECK(!sunTimerMatrixHasProduct(band));
}

static void checkOperations(N_Vector y) {
  const size_t sum = offsetof(struct _generic_N_Vector_Ops, nvlinearsum);
  const sunTimerCallback* operations = (const sunTimerCallback*)((const char*)y->ops + sum);
  N_VEnableFusedOps_Serial(y, SUNTRUE);
#define CHECK_PLACE(name, place) CHECK(operations[place] == find(NULL, "N_V" #name "_Serial"));
  SUNTIMER_VECTOR_OPERATIONS(CHECK_PLACE)
  CHECK(SUNDIALS_LU_FAILURE == SUNLS_LUFACT_FAIL);
}

static int decay(double t, N_Vector y, N_Vector rate, void* data) {
  (void)t, (void)data;
  N_VScale(-1, y, rate);
  return 0;
}

static void checkOrder(sunTimerKind kind, void* mem, N_Vector y) {
  const sunTimerFunctions functions = functionsOf(kind);
  char name[SUNTIMER_MAX_FUNCTION_NAME];
  double t = 0;
  sunTimerMethodName(kind, build.release, "Evolve", name);
  CHECK(sunTimerFunctionsSet(&functions, mem, SUNTIMER_SETTING_maxord, 3) == 0);
  ((int (*)(void*, double, N_Vector, double*, int))find(NULL, name))(mem, 1, y, &t, ARK_ONE_STEP);
  CHECK(sunTimerMethodOrder(&functions, mem) == 3);
}

int main(void) {
  SUNContext_Create(0, &context);
  build = sunTimerBuildOf(find, NULL);
  CHECK(strcmp(build.version, SUNDIALS_VERSION) == 0);
  CHECK(build.real_bytes == sizeof(double) && build.index_bytes == sizeof(sunindextype));
  sunTimerLayoutsLearn(find, NULL);
  N_Vector y = N_VNew_Serial(7, context);
  N_VConst(1, y);
  checkConstants();
  checkObjects(y);
  checkOperations(y);
  checkOrder(SUNTIMER_KIND_ARKSTEP, ARKStepCreate(decay, NULL, 0, y, context), y);
  checkOrder(SUNTIMER_KIND_ERKSTEP, ERKStepCreate(decay, 0, y, context), y);
  puts("checked");
  return 0;
}
