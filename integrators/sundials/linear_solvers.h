/* SUNDIALS' linear solvers, under the names that reports and run files give them. */
#ifndef SUNTIMER_SUNDIALS_LINEAR_SOLVERS_H
#define SUNTIMER_SUNDIALS_LINEAR_SOLVERS_H

#include <stddef.h>

/* What holds a Jacobian. */
typedef enum {
  SUNTIMER_NO_MATRIX,
  SUNTIMER_DENSE_MATRIX,
  SUNTIMER_BAND_MATRIX,
  SUNTIMER_SPARSE_MATRIX,
  SUNTIMER_MATRIX_KINDS
} sunTimerMatrixKind;

/* X(id, name, matrix, constructor, since), in the order of SUNLinearSolver_ID. The constructor is
 * NULL where it takes more than a vector and either a matrix or a Krylov solver's settings. */
#define SUNTIMER_LINEAR_SOLVERS(X)                                                                 \
  X(BAND, "band", BAND, "SUNLinSol_Band", 600)                                                     \
  X(DENSE, "dense", DENSE, "SUNLinSol_Dense", 600)                                                 \
  X(KLU, "klu", SPARSE, "SUNLinSol_KLU", 600)                                                      \
  X(LAPACKBAND, "lapack-band", BAND, "SUNLinSol_LapackBand", 600)                                  \
  X(LAPACKDENSE, "lapack-dense", DENSE, "SUNLinSol_LapackDense", 600)                              \
  X(PCG, "pcg", NO, "SUNLinSol_PCG", 600)                                                          \
  X(SPBCGS, "spbcgs", NO, "SUNLinSol_SPBCGS", 600)                                                 \
  X(SPFGMR, "spfgmr", NO, "SUNLinSol_SPFGMR", 600)                                                 \
  X(SPGMR, "spgmr", NO, "SUNLinSol_SPGMR", 600)                                                    \
  X(SPTFQMR, "sptfqmr", NO, "SUNLinSol_SPTFQMR", 600)                                              \
  X(SUPERLUDIST, "superlu-dist", SPARSE, NULL, 600)                                                \
  X(SUPERLUMT, "superlu-mt", SPARSE, NULL, 600)                                                    \
  X(CUSOLVERSP_BATCHQR, "cusolver-batchqr", SPARSE, NULL, 600)                                     \
  X(MAGMADENSE, "magma-dense", DENSE, NULL, 600)                                                   \
  X(ONEMKLDENSE, "onemkl-dense", DENSE, NULL, 600)                                                 \
  X(GINKGO, "ginkgo", SPARSE, NULL, 604)                                                           \
  X(GINKGOBATCH, "ginkgo", SPARSE, NULL, 705)                                                      \
  X(KOKKOSDENSE, "kokkos-dense", DENSE, NULL, 604)

typedef enum {
#define SUNTIMER_ROW(id, name, matrix, constructor, since) SUNTIMER_LINEAR_##id,
  SUNTIMER_LINEAR_SOLVERS(SUNTIMER_ROW)
#undef SUNTIMER_ROW
      SUNTIMER_LINEAR_COUNT
} sunTimerLinearRow;

typedef struct {
  const char* name;
  sunTimerMatrixKind matrix;
  const char* constructor;
} sunTimerLinearSolver;

extern const sunTimerLinearSolver sunTimerLinearSolvers[SUNTIMER_LINEAR_COUNT];

/* The row with this name, or NULL. */
const sunTimerLinearSolver* sunTimerLinearSolverNamed(const char* name);

/* The id of a solver of ours that only fills the place of one, and is never called. */
enum { SUNTIMER_IDLE_SOLVER_ID = -2 };

/* The name for what SUNLinSolGetID gives in a release. It is inline, for the patched solvers. */
static inline const char* sunTimerLinearSolverName(int id, int release) {
  if (id == SUNTIMER_IDLE_SOLVER_ID) return "none";
  int place = 0;
#define SUNTIMER_ROW(row, name, matrix, constructor, since)                                        \
  if (release >= (since) && place++ == id) return name;
  SUNTIMER_LINEAR_SOLVERS(SUNTIMER_ROW)
#undef SUNTIMER_ROW
  return "custom";
}

#endif
