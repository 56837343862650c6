/* The way to SUNDIALS: one table of its functions, with none of its headers and either index size.
 * A driver's build fills it by linking, the preload library by look-up. Vectors, matrices, solvers
 * and contexts are void*. */
#ifndef SUNTIMER_CHOICE_FUNCTIONS_H
#define SUNTIMER_CHOICE_FUNCTIONS_H

#include "sparse/matrix.h"

/* Any function. It is cast back to its own type for a call. */
typedef void (*sunTimerCallback)(void);

/* X(result, name, parameters). One that takes an index has no parameters here, and a function
 * below that calls it. */
#define CHOICE_FUNCTIONS(X)                                                                        \
  X(void*, N_VClone, (void*))                                                                      \
  X(void*, N_VCloneEmpty, (void*))                                                                 \
  X(void, N_VDestroy, (void*))                                                                     \
  X(sunTimerReal*, N_VGetArrayPointer, (void*))                                                    \
  X(void, N_VSetArrayPointer, (sunTimerReal*, void*))                                              \
  X(int, SUNMatZero, (void*))                                                                      \
  X(void, SUNMatDestroy, (void*))                                                                  \
  X(void, SUNDenseMatrix, (void))                                                                  \
  X(sunTimerReal*, SUNDenseMatrix_Data, (void*))                                                   \
  X(void, SUNBandMatrixStorage, (void))                                                            \
  X(sunTimerReal*, SUNBandMatrix_Data, (void*))                                                    \
  X(void, SUNSparseMatrix, (void))                                                                 \
  X(sunTimerReal*, SUNSparseMatrix_Data, (void*))                                                  \
  X(void*, SUNSparseMatrix_IndexPointers, (void*))                                                 \
  X(void*, SUNSparseMatrix_IndexValues, (void*))                                                   \
  X(void*, SUNLinSol_Band, (void*, void*, void*))                                                  \
  X(int, SUNLinSolSetup, (void*, void*))                                                           \
  X(int, SUNLinSolSolve, (void*, void*, void*, void*, sunTimerReal))                               \
  X(int, SUNLinSolFree, (void*))

/* Those that come with KLU. They are NULL unless they are needed. */
typedef enum { CHOICE_NEEDS_NO_MORE, CHOICE_NEEDS_KLU, CHOICE_NEEDS_ORDERINGS } sunTimerNeeds;
#define CHOICE_KLU_FUNCTIONS(X)                                                                    \
  X(int, SUNLinSol_KLUSetOrdering, (void*, int))                                                   \
  X(void, SUNLinSol_KLUReInit, (void))
#define CHOICE_ORDERING_FUNCTIONS(X)                                                               \
  X(int, amd_order, (int, const int*, const int*, int*, double*, double*))                         \
  X(size_t, colamd_recommended, (int, int, int))                                                   \
  X(int, colamd, (int, int, int, int*, int*, double*, int*))

typedef struct {
  int index_bytes;
  sunTimerCallback constructor; /* of the chosen linear solver */
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define CHOICE_MEMBER(result, name, parameters) result(*name) parameters;
  CHOICE_FUNCTIONS(CHOICE_MEMBER)
  CHOICE_KLU_FUNCTIONS(CHOICE_MEMBER)
  CHOICE_ORDERING_FUNCTIONS(CHOICE_MEMBER)
#undef CHOICE_MEMBER
} sunTimerFunctions;

/* One integrator, with its package's functions. */
typedef struct {
  const char* package;
  void *mem, *context;
  void* const* user_data; /* where it is known; a preconditioner may be given an earlier one */
  int (*set_linear_solver)(void* mem, void* solver, void* matrix);
  int (*set_jacobian)(void* mem, sunTimerCallback jacobian);
  int (*set_times)(void* mem, sunTimerCallback setup, sunTimerCallback times);
  int (*set_preconditioner)(void* mem, sunTimerCallback setup, sunTimerCallback solve);
  int (*set_order)(void* mem, int highest);
  int (*get_weights)(void* mem, void* weights);
  int (*get_gamma)(void* mem, sunTimerReal* gamma); /* NULL for a DAE */
  sunTimerCallback band_preconditioner;             /* CVBandPrecInit or its kin; IDABBDPrecInit */
} sunTimerIntegrator;

/* Initializes the members whose types in SUNDIALS are not the ones above. */
#define CHOICE_METHODS(linear_solver, jacobian, times, preconditioner, weights)                    \
  .set_linear_solver = (int (*)(void*, void*, void*))(sunTimerCallback)(linear_solver),            \
  .set_jacobian = (int (*)(void*, sunTimerCallback))(sunTimerCallback)(jacobian),                  \
  .set_times = (int (*)(void*, sunTimerCallback, sunTimerCallback))(sunTimerCallback)(times),      \
  .set_preconditioner =                                                                            \
      (int (*)(void*, sunTimerCallback, sunTimerCallback))(sunTimerCallback)(preconditioner),      \
  .get_weights = (int (*)(void*, void*))(sunTimerCallback)(weights)

/* The function with this name, or NULL. */
typedef sunTimerCallback (*sunTimerFinder)(const void* library, const char* name);

/* Fills the table. Returns NULL, or the name of a function that is missing. */
const char* sunTimerFunctionsFind(sunTimerFunctions* functions, int index_bytes,
                                  sunTimerNeeds needs, const char* constructor, sunTimerFinder find,
                                  const void* library);

/* Each gives NULL without memory. A band matrix has room for its factors. */
void* sunTimerNewDense(const sunTimerFunctions* functions, long long n, void* context);
void* sunTimerNewBand(const sunTimerFunctions* functions, long long n, long long upper,
                      long long lower, void* context);
void* sunTimerNewSparse(const sunTimerFunctions* functions, long long n, long long nonzeros,
                        int by_rows, void* context);

/* Gives KLU's matrix room for a new pattern. Returns SUNDIALS' flag, as does the next. */
int sunTimerRestartKlu(const sunTimerFunctions* functions, void* solver, void* matrix,
                       int nonzeros);

/* Sets up SUNDIALS' own band preconditioner. IDA's needs the residual in its local form. */
int sunTimerUseBandPreconditioner(const sunTimerFunctions* functions,
                                  const sunTimerIntegrator* integrator, long long n,
                                  long long upper, long long lower,
                                  sunTimerCallback local_residual);

/* SUNDIALS multiplies a matrix's sizes without a check. */
int sunTimerFitsIndex(int index_bytes, double entries);

#endif
