/* Replaces the operations of SUNDIALS' serial vectors and dense solvers, and reads their contents
 * for the replacements. An operation that is not SUNDIALS' own stays. Reals must be doubles. */
#ifndef SUNTIMER_SUNDIALS_OPERATIONS_H
#define SUNTIMER_SUNDIALS_OPERATIONS_H

#include "functions.h"

/* X(name, place in the table after that of N_VLinearSum). Where the last eight are NULL, SUNDIALS
 * does their work with the others. */
/* clang-format off */
#define SUNTIMER_VECTOR_OPERATIONS(X) \
  X(LinearSum, 0) X(Const, 1) X(Prod, 2) X(Div, 3) X(Scale, 4) X(Abs, 5) X(Inv, 6) X(AddConst, 7) \
  X(DotProd, 8) X(WrmsNorm, 10) X(WL2Norm, 13) X(LinearCombination, 19) \
  X(ScaleAddMulti, 20) X(DotProdMulti, 21) X(LinearSumVectorArray, 22) X(ScaleVectorArray, 23) \
  X(ConstVectorArray, 24) X(WrmsNormVectorArray, 25) X(ScaleAddMultiVectorArray, 27) \
  X(LinearCombinationVectorArray, 28)
/* clang-format on */

typedef struct {
#define SUNTIMER_ROW(name, place) sunTimerCallback name;
  SUNTIMER_VECTOR_OPERATIONS(SUNTIMER_ROW)
#undef SUNTIMER_ROW
} sunTimerVectorOperations;

typedef struct {
  sunTimerCallback setup, solve;
} sunTimerDenseOperations;

typedef struct {
  sunTimerVectorOperations vector;
  sunTimerDenseOperations dense, lapack;
} sunTimerOperations;

enum { SUNDIALS_LU_FAILURE = 808 };

/* Takes note of a library's own operations. One thread at a time may call this. */
void sunTimerOperationsLearn(sunTimerFinder find, const void* library);

/* Vectors that are cloned from it later have the new ones too. Returns false if it is not serial.
 */
int sunTimerReplaceVectorOperations(void* vector, const sunTimerVectorOperations* ours);

/* Leaves any solver but SUNDIALS' dense one, and LAPACK's of at most so many unknowns. */
void sunTimerReplaceDenseOperations(const sunTimerFunctions* functions, void* solver,
                                    long long most_for_lapack, const sunTimerOperations* ours);

/* The contents of those objects, and of a dense matrix, with indices of the type I. */
#define SUNTIMER_SERIAL_CONTENT(I)                                                                 \
  struct {                                                                                         \
    I length;                                                                                      \
    int owns_data;                                                                                 \
    double* data;                                                                                  \
  }
#define SUNTIMER_DENSE_SOLVER_CONTENT(I)                                                           \
  struct {                                                                                         \
    I size;                                                                                        \
    I* pivots; /* NOLINT(bugprone-macro-parentheses) */                                            \
    I last_flag;                                                                                   \
  }
#define SUNTIMER_DENSE_MATRIX_CONTENT(I)                                                           \
  struct {                                                                                         \
    I rows, columns;                                                                               \
    double* data;                                                                                  \
  }

static inline void* sunTimerContentOf(const void* object) { return *(void* const*)object; }

#endif
