/* The one way to call a function of SUNDIALS: as a member of a table that is filled for one kind of
 * solver of one library. A driver fills it by linking, and the preloaded probes by look-up. */
#ifndef SUNTIMER_SUNDIALS_FUNCTIONS_H
#define SUNTIMER_SUNDIALS_FUNCTIONS_H

#include <stddef.h>

#include "sundials/linear_solvers.h"
#include "sundials/packages.h"
#include "sundials/settings.h"
#include "types.h"

/* Each list is of X(result, name, parameters). A test holds them against SUNDIALS' headers. */
/* clang-format off */

/* Those of vectors, matrices and linear solvers, which come with each package. */
#define SUNTIMER_OBJECT_FUNCTIONS(X) \
  X(void*, N_VClone, (void*)) \
  X(void*, N_VCloneEmpty, (void*)) \
  X(void, N_VDestroy, (void*)) \
  X(sunTimerRealType*, N_VGetArrayPointer, (void*)) \
  X(void, N_VSetArrayPointer, (sunTimerRealType*, void*)) \
  X(void, N_VScale, (sunTimerRealType, void*, void*)) \
  X(void, N_VLinearSum, (sunTimerRealType, void*, sunTimerRealType, void*, void*)) \
  X(void, N_VAddConst, (void*, sunTimerRealType, void*)) \
  X(void, N_VProd, (void*, void*, void*)) \
  X(void, N_VDiv, (void*, void*, void*)) \
  X(void, N_VInv, (void*, void*)) \
  X(void, N_VAbs, (void*, void*)) \
  X(void, N_VCompare, (sunTimerRealType, void*, void*)) \
  X(sunTimerRealType, N_VDotProd, (void*, void*)) \
  X(int, N_VDotProdMultiAllReduce, (int, void*, sunTimerRealType*)) \
  X(void*, N_VNewEmpty_Serial, (sunTimerIndex, void*)) \
  X(int, SUNMatZero, (void*)) \
  X(int, SUNMatMatvec, (void*, void*, void*)) \
  X(void, SUNMatDestroy, (void*)) \
  X(void*, SUNDenseMatrix, (sunTimerIndex, sunTimerIndex, void*)) \
  X(sunTimerRealType*, SUNDenseMatrix_Data, (void*)) \
  X(void*, SUNBandMatrixStorage, (sunTimerIndex, sunTimerIndex, sunTimerIndex, sunTimerIndex, void*)) \
  X(sunTimerRealType*, SUNBandMatrix_Data, (void*)) \
  X(sunTimerRealType*, SUNBandMatrix_Column, (void*, sunTimerIndex)) \
  X(sunTimerIndex, SUNBandMatrix_UpperBandwidth, (void*)) \
  X(sunTimerIndex, SUNBandMatrix_LowerBandwidth, (void*)) \
  X(void*, SUNSparseMatrix, (sunTimerIndex, sunTimerIndex, sunTimerIndex, int, void*)) \
  X(sunTimerRealType*, SUNSparseMatrix_Data, (void*)) \
  X(void*, SUNSparseMatrix_IndexPointers, (void*)) \
  X(void*, SUNSparseMatrix_IndexValues, (void*)) \
  X(sunTimerIndex, SUNSparseMatrix_NNZ, (void*)) \
  X(int, SUNSparseMatrix_SparseType, (void*)) \
  X(void*, SUNLinSol_Band, (void*, void*, void*)) \
  X(int, SUNLinSolGetID, (void*)) \
  X(int, SUNLinSolGetType, (void*)) \
  X(int, SUNLinSolSetup, (void*, void*)) \
  X(int, SUNLinSolSolve, (void*, void*, void*, void*, sunTimerRealType)) \
  X(int, SUNLinSolFree, (void*))

/* Those of nonlinear solvers. A driver links none. */
#define SUNTIMER_NONLINEAR_FUNCTIONS(X) \
  X(void*, SUNNonlinSol_Newton, (void*, void*)) \
  X(void*, SUNNonlinSol_NewtonSens, (int, void*, void*)) \
  X(void*, SUNNonlinSol_FixedPoint, (void*, int, void*)) \
  X(void*, SUNNonlinSol_FixedPointSens, (int, void*, int, void*)) \
  X(int, SUNNonlinSolGetType, (void*)) \
  X(int, SUNNonlinSolFree, (void*))

/* Those that come with KLU. The orderings are SuiteSparse's. */
#define SUNTIMER_KLU_FUNCTIONS(X) \
  X(int, SUNLinSol_KLUSetOrdering, (void*, int)) \
  X(int, SUNLinSol_KLUReInit, (void*, void*, sunTimerIndex, int))
#define SUNTIMER_ORDERING_FUNCTIONS(X) \
  X(int, amd_order, (int, const int*, const int*, int*, double*, double*)) \
  X(size_t, colamd_recommended, (int, int, int)) \
  X(int, colamd, (int, int, int, int*, int*, double*, int*))

/* Those of a solver. The full name has its prefix, unless functions.c lists another. */
#define SUNTIMER_METHODS(X) \
  X(int, GetNumSteps, (void*, long*)) \
  X(int, GetLastStep, (void*, sunTimerRealType*)) \
  X(int, GetLastOrder, (void*, int*)) \
  X(int, GetNumStepAttempts, (void*, long*)) \
  X(int, GetCurrentTime, (void*, sunTimerRealType*)) \
  X(int, GetCurrentStep, (void*, sunTimerRealType*)) \
  X(int, GetCurrentOrder, (void*, int*)) \
  X(int, GetCurrentGamma, (void*, sunTimerRealType*)) \
  X(int, GetNumAccSteps, (void*, long*)) \
  X(int, GetNumNonlinSolvConvFails, (void*, long*)) \
  X(int, GetErrWeights, (void*, void*)) \
  X(int, GetEstLocalErrors, (void*, void*)) \
  X(int, GetLastState, (void*, void**)) \
  X(int, GetDky, (void*, sunTimerRealType, int, void*)) \
  X(int, GetSensDky1, (void*, sunTimerRealType, int, int, void*)) \
  X(int, GetQuadDky, (void*, sunTimerRealType, int, void*)) \
  X(int, GetQuadSensDky1, (void*, sunTimerRealType, int, int, void*)) \
  X(void*, GetBackwardSolver, (void*, int)) \
  X(int, GetCurrentButcherTables, (void*, const int**, const int**)) \
  X(int, GetCurrentMethod, (void*, const int**)) \
  X(int, GetResidualData, (void*, sunTimerRealType*, void**, void**, void**, void**, void**, sunTimerRealType*, void**)) \
  X(int, GetInnerStepperContent, (void*, void**)) \
  X(int, GetStepperContent, (void*, void**)) \
  X(int, SStolerances, (void*, sunTimerRealType, sunTimerRealType)) \
  X(int, SVtolerances, (void*, sunTimerRealType, void*)) \
  X(int, WFtolerances, (void*, sunTimerCallback)) \
  X(int, SensSStolerances, (void*, sunTimerRealType, sunTimerRealType*)) \
  X(int, SensSVtolerances, (void*, sunTimerRealType, void**)) \
  X(int, SetNonlinearSolver, (void*, void*)) \
  X(int, SetNonlinearSolverSensSim, (void*, void*)) \
  X(int, SetNonlinearSolverSensStg, (void*, void*)) \
  X(int, SetNonlinearSolverSensStg1, (void*, void*)) \
  X(int, SetNonlinear, (void*)) \
  X(int, SetExplicit, (void*)) \
  X(int, RootInit, (void*, int, sunTimerCallback)) \
  X(int, SetRootDirection, (void*, int*)) \
  X(int, GetAdjDataPointHermite, (void*, int, sunTimerRealType*, void*, void*)) \
  X(int, SetInterpolantDegree, (void*, int)) \
  X(int, SetStopTime, (void*, sunTimerRealType)) \
  X(int, ClearStopTime, (void*)) \
  X(int, SetTableName, (void*, const char*)) \
  X(int, SetTableNames, (void*, const char*, const char*)) \
  X(int, SetFuncNormTol, (void*, sunTimerRealType)) \
  X(int, GetFuncNorm, (void*, sunTimerRealType*)) \
  X(int, SetNoInitSetup, (void*, int)) \
  X(int, SetUserData, (void*, void*)) \
  X(int, SetAutonomous, (void*, int)) \
  X(int, SetDeltaGammaMax, (void*, sunTimerRealType)) \
  X(int, SetMaxNumSteps, (void*, long)) \
  X(int, SetLinearSolver, (void*, void*, void*)) \
  X(int, SetJacFn, (void*, sunTimerCallback)) \
  X(int, SetJacTimes, (void*, sunTimerCallback, sunTimerCallback)) \
  X(int, SetJacTimesVecFn, (void*, sunTimerCallback)) \
  X(int, SetPreconditioner, (void*, sunTimerCallback, sunTimerCallback)) \
  X(int, GetUserData, (void*, void**)) \
  X(int, SetMassLinearSolver, (void*, void*, void*, int)) \
  X(int, SetMassFn, (void*, sunTimerCallback)) \
  X(int, SetMassTimes, (void*, sunTimerCallback, sunTimerCallback, void*)) \
  X(int, BandPrecInit, (void*, sunTimerIndex, sunTimerIndex, sunTimerIndex)) \
  X(int, BBDPrecInit, (void*, sunTimerIndex, sunTimerIndex, sunTimerIndex, sunTimerIndex, sunTimerIndex, sunTimerRealType, sunTimerCallback, sunTimerCallback))
/* clang-format on */

/* A function that the library lacks is NULL. */
typedef struct {
  sunTimerKind kind;
  sunTimerFamily family;
  int release, index_bytes;
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define SUNTIMER_ROW(result, name, parameters) result(*name) parameters;
  SUNTIMER_METHODS(SUNTIMER_ROW)
  SUNTIMER_OBJECT_FUNCTIONS(SUNTIMER_ROW)
  SUNTIMER_NONLINEAR_FUNCTIONS(SUNTIMER_ROW)
  /* These are filled by sunTimerFunctionsAddSolver. Of the constructors, one is. */
  SUNTIMER_KLU_FUNCTIONS(SUNTIMER_ROW)
  SUNTIMER_ORDERING_FUNCTIONS(SUNTIMER_ROW)
#undef SUNTIMER_ROW
  void* (*NewDirectSolver)(void* y, void* matrix, void* context);
  void* (*NewKrylovSolver)(void* y, int side, int dimension, void* context);
  sunTimerCallback setters[SUNTIMER_SETTING_COUNT]; /* for sunTimerFunctionsSet */
} sunTimerFunctions;

enum { SUNTIMER_MAX_FUNCTION_NAME = 96 };

/* The full name of a method, or of what else follows a solver's prefix. */
void sunTimerMethodName(sunTimerKind kind, int release, const char* method,
                        char name[SUNTIMER_MAX_FUNCTION_NAME]);

sunTimerFunctions sunTimerFunctionsFind(sunTimerKind kind, int release, int index_bytes,
                                        sunTimerFinder find, const void* library);

/* Adds what one linear solver needs, and SuiteSparse's orderings if they are wanted. Returns NULL,
 * or the name of a function for vectors, matrices or that solver which is missing. */
const char* sunTimerFunctionsAddSolver(sunTimerFunctions* functions,
                                       const sunTimerLinearSolver* solver, int wants_orderings,
                                       sunTimerFinder find, const void* library);

/* Calls the setter of a setting, which must exist, and returns its flag. */
int sunTimerFunctionsSet(const sunTimerFunctions* functions, void* mem, sunTimerSettingId setting,
                         double value);

/* Gives the solver a J*v, or with NULL its own differences. KINSOL's has no `setup`. */
int sunTimerFunctionsSetProduct(const sunTimerFunctions* functions, void* mem,
                                sunTimerCallback setup, sunTimerCallback times);

/* The value of an index that a function has returned. */
static inline long long sunTimerIndexValue(const sunTimerFunctions* functions,
                                           sunTimerIndex result) {
  return functions->index_bytes == 4 ? (int32_t)result : result;
}

/* SUNDIALS multiplies a matrix's sizes without a check. */
int sunTimerFitsIndex(int index_bytes, double entries);

#endif
