/* Reads vectors, matrices and linear solvers, but only those whose layout is proven.
 *
 * An id proves nothing, since a program's object may pass on that of one that it wraps, and any
 * operation may be missing. The proof is that an operation which the solver cannot do without is
 * SUNDIALS' own function, which reads the same content. Reals must be doubles. */
#ifndef SUNTIMER_SUNDIALS_LAYOUTS_H
#define SUNTIMER_SUNDIALS_LAYOUTS_H

#include "functions.h"

/* Takes note of a library's functions that prove a layout. */
void sunTimerLayoutsLearn(sunTimerFinder find, const void* library);

/* The places in a table of operations that one may have, by release. */
typedef struct {
  int first, last;
} sunTimerSlots;

#define SUNTIMER_LINEAR_SUM_SLOTS                                                                  \
  { 10, 15 }

/* One of the indices with which an object's content begins. */
long long sunTimerIndexAt(const sunTimerFunctions* functions, const void* content, int position);

/* The elements of a vector and their number, if all are in this process's memory: a serial, OpenMP
 * or Pthreads vector. Otherwise NULL. */
double* sunTimerVectorData(const sunTimerFunctions* functions, const void* vector, size_t* length);

/* The same, or this process's part of a parallel vector or of MPIPlusX over one of those. */
double* sunTimerLocalData(const sunTimerFunctions* functions, const void* vector, size_t* length);

/* The state's part of a vector in which a solver has put it together with its sensitivities. Any
 * other vector is returned as it is. */
const void* sunTimerStateIn(const void* vector);

/* An integrator's own vector of error weights, where its getter gives only a copy. */
void* sunTimerErrorWeightsOf(const sunTimerFunctions* functions, void* mem);

/* The global length, or -1. */
long long sunTimerVectorLength(const sunTimerFunctions* functions, const void* vector);

/* How the content of each of SUNDIALS' Krylov solvers begins. */
typedef struct {
  int dimension;
  int preconditioning; /* 0 for none */
} sunTimerKrylovContent;

/* NULL for any other linear solver. */
const sunTimerKrylovContent* sunTimerKrylovContentOf(const sunTimerFunctions* functions,
                                                     const void* linear_solver);

/* How that of SPGMR and SPFGMR begins. Their setters do no more than store the last two. */
typedef struct {
  sunTimerKrylovContent krylov;
  int gram_schmidt, restarts;
} sunTimerGmresContent;

/* What follows either beginning, about the last solve. */
typedef struct {
  int is_guess_zero, iterations;
  double residual_norm;
  int last_flag;
} sunTimerKrylovResults;

/* Each is NULL for a linear solver that has none. */
sunTimerGmresContent* sunTimerGmresContentOf(const sunTimerFunctions* functions,
                                             const void* linear_solver);
sunTimerKrylovResults* sunTimerKrylovResultsOf(const sunTimerFunctions* functions,
                                               const void* linear_solver);

/* Which member of a linear solver points to its operations. Release 7.6 has put one for Python
 * before that. */
static inline int sunTimerSolverOperations(const sunTimerFunctions* functions) {
  return functions->release < 706 ? 1 : 2;
}

enum {
  SUNTIMER_MATRIX_OPERATIONS = 1, /* the same for a matrix */
  SUNTIMER_MOST_OPERATIONS = 32   /* more than either has */
};

/* The operation behind SUNMatScaleAdd. */
static inline sunTimerCallback* sunTimerMatrixSumOf(void* matrix) {
  enum { SUM_SLOT = 5 };
  return &((sunTimerCallback**)matrix)[SUNTIMER_MATRIX_OPERATIONS][SUM_SLOT];
}

/* SUNTIMER_NO_MATRIX for NULL, and for a matrix that is not SUNDIALS' own. */
sunTimerMatrixKind sunTimerMatrixKindOf(const void* matrix);

/* Whether SUNMatMatvec can be called on it. */
int sunTimerMatrixHasProduct(const void* matrix);

/* The order of an ARKODE solver that has taken a step, or 0 if it does not tell. */
int sunTimerMethodOrder(const sunTimerFunctions* functions, void* mem);

/* Places in a linear solver's table of operations, before release 7.5. */
typedef enum {
  SUNTIMER_GET_ID = 1,
  SUNTIMER_SET_PRODUCT = 2,
  SUNTIMER_SET_PRECONDITIONER = 3,
  SUNTIMER_SET_WEIGHTS = 4,
  SUNTIMER_SET_ZERO_GUESS = 5,
  SUNTIMER_SETUP = 7,
  SUNTIMER_SOLVE = 8,
  SUNTIMER_ITERATIONS = 9,
  SUNTIMER_RESIDUAL_NORM = 10,
  SUNTIMER_FREE = 14
} sunTimerOperation;

/* Release 7.5 has put an operation for options among them, and 7.6 a member before the table. */
static inline sunTimerCallback* sunTimerOperationOf(int release, void* linear_solver,
                                                    sunTimerOperation operation) {
  sunTimerCallback* table = ((sunTimerCallback**)linear_solver)[release < 706 ? 1 : 2];
  return &table[operation + (release >= 705 && operation > SUNTIMER_SET_WEIGHTS)];
}

/* Whether an integrator can give it a product or a preconditioner. */
static inline int sunTimerSolverTakesOperators(int release, void* linear_solver) {
  return *sunTimerOperationOf(release, linear_solver, SUNTIMER_SET_PRODUCT) ||
         *sunTimerOperationOf(release, linear_solver, SUNTIMER_SET_PRECONDITIONER);
}

enum { SUNTIMER_MOST_SOLVER_MEMBERS = 4 };

/* Of a linear solver without its content and its table. */
static inline size_t sunTimerSolverSize(int release) {
  return (SUNTIMER_MOST_SOLVER_MEMBERS - (release < 706)) * sizeof(void*);
}

/* Exchanges the contents of two matrices of one kind. The content is a matrix's first member. */
static inline void sunTimerMatrixSwap(void* a, void* b) {
  void* content = *(void**)a;
  *(void**)a = *(void**)b;
  *(void**)b = content;
}

#endif
