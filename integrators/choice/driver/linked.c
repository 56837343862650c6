/* Fills the table of SUNDIALS' functions by linking, and is the choice's host in a driver. */
#include "linked.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_pcg.h>
#include <sunlinsol/sunlinsol_spbcgs.h>
#include <sunlinsol/sunlinsol_spfgmr.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunlinsol/sunlinsol_sptfqmr.h>
#include <sunmatrix/sunmatrix_sparse.h>
#ifdef SUNTIMER_CHOICE_KLU
#include <sunlinsol/sunlinsol_klu.h>
#endif
#ifdef SUNTIMER_CHOICE_LAPACK
#include <sunlinsol/sunlinsol_lapackband.h>
#include <sunlinsol/sunlinsol_lapackdense.h>
#endif

#include "choice/host.h"

/* KLU brings these along, so a link line that names only SUNDIALS' libraries is enough. */
#if defined(SUNTIMER_CHOICE_KLU) && defined(__ELF__)
#pragma weak amd_order
#pragma weak colamd
#pragma weak colamd_recommended
#endif

#define LINK(function) {.name = #function, .address = (sunTimerCallback)(function)},
#define LINK_ROW(result, function, parameters) LINK(function)

/* clang-format off */
static const struct {
  const char* name;
  sunTimerCallback address;
} linked[] = {
    CHOICE_FUNCTIONS(LINK_ROW)
    LINK(SUNLinSol_Dense) LINK(SUNLinSol_SPGMR) LINK(SUNLinSol_SPFGMR) LINK(SUNLinSol_SPBCGS)
    LINK(SUNLinSol_SPTFQMR) LINK(SUNLinSol_PCG)
#ifdef SUNTIMER_CHOICE_KLU
    CHOICE_KLU_FUNCTIONS(LINK_ROW) CHOICE_ORDERING_FUNCTIONS(LINK_ROW) LINK(SUNLinSol_KLU)
#endif
#ifdef SUNTIMER_CHOICE_LAPACK
    LINK(SUNLinSol_LapackDense) LINK(SUNLinSol_LapackBand)
#endif
};
/* clang-format on */

sunTimerCallback sunTimerLinkedFind(const void* unused, const char* name) {
  (void)unused;
  for (size_t i = 0; i < sizeof linked / sizeof *linked; i++) {
    if (strcmp(linked[i].name, name) == 0) return linked[i].address;
  }
  return NULL;
}

/* Each matrix and solver has a table of operations of its own, which is freed with it. Ours get a
 * longer one. */
typedef struct {
  struct _generic_SUNMatrix_Ops operations;
  sunTimerAttachment* attachment;
} MatrixOperations;

typedef struct {
  struct _generic_SUNLinearSolver_Ops operations, original;
  sunTimerAttachment* attachment;
} SolverOperations;

static CHOICE_THREAD_LOCAL sunTimerAttachment* current; /* whose Krylov solver is at work */

static int setUp(SUNLinearSolver solver, SUNMatrix matrix) {
  const SolverOperations* table = (const SolverOperations*)solver->ops;
  sunTimerAttachment* outer = current;
  current = table->attachment;
  const int flag = table->original.setup(solver, matrix);
  current = outer;
  return flag;
}

static int solve(SUNLinearSolver solver, SUNMatrix matrix, N_Vector x, N_Vector b,
                 sunrealtype tolerance) {
  const SolverOperations* table = (const SolverOperations*)solver->ops;
  sunTimerAttachment* outer = current;
  current = table->attachment;
  const int flag = table->original.solve(solver, matrix, x, b, tolerance);
  current = outer;
  return flag;
}

int sunTimerLinkedTrack(sunTimerAttachment* attachment) {
  SUNMatrix matrix = attachment->matrix;
  SUNLinearSolver solver = attachment->solver;
  if (!attachment->plan.has_pattern) return 0;
  if (matrix) {
    MatrixOperations* table = realloc(matrix->ops, sizeof *table);
    if (!table) return -1;
    table->attachment = attachment;
    matrix->ops = &table->operations;
    return 0;
  }
  SolverOperations* table = realloc(solver->ops, sizeof *table);
  if (!table) return -1;
  table->attachment = attachment;
  table->original = table->operations;
  table->operations.setup = setUp;
  table->operations.solve = solve;
  solver->ops = &table->operations;
  return 0;
}

sunTimerAttachment* sunTimerHostAttachment(void* matrix) {
  return matrix ? ((const MatrixOperations*)((SUNMatrix)matrix)->ops)->attachment : current;
}

void sunTimerHostRefuse(const char* cause) { fprintf(stderr, "suntimer: %s\n", cause); }
