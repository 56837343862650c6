/* Each matrix and solver has a table of operations of its own, which is freed with it. Ours get a
 * longer one, which ends with what we need to know. */
#include "lookup.h"

#include <stdlib.h>

#include "host.h"
#include "sundials/call/layouts.h"

typedef int (*SetUp)(void* data);
typedef int (*Solve)(void* data, void* right, void* solution, sunTimerRealType tolerance, int side);
typedef int (*SetPreconditioner)(void* solver, void* data, SetUp set_up, Solve solve);

typedef struct {
  sunTimerCallback operations[SUNTIMER_MOST_OPERATIONS];
  struct sunTimerAttachment* attachment;
  SetPreconditioner set_preconditioner; /* the solver's original operation */
  void* data;                           /* these three are what the integrator gave that */
  SetUp set_up;
  Solve solve;
} Table;

/* Whose preconditioner SUNDIALS is about to call. */
static CHOICE_THREAD_LOCAL struct sunTimerAttachment* called;

static int setUp(void* data) {
  const Table* table = data;
  called = table->attachment;
  return table->set_up(table->data);
}

static int solve(void* data, void* right, void* solution, sunTimerRealType tolerance, int side) {
  const Table* table = data;
  called = table->attachment;
  return table->solve(table->data, right, solution, tolerance, side);
}

static int setPreconditioner(Table* table, void* solver, void* data, SetUp given_set_up,
                             Solve given_solve) {
  table->data = data;
  table->set_up = given_set_up;
  table->solve = given_solve;
  return table->set_preconditioner(solver, table, given_set_up ? setUp : NULL,
                                   given_solve ? solve : NULL);
}

/* An operation is not told the release, so there is one for each place that its table may have. */
#define SET_PRECONDITIONER(member)                                                                 \
  static int setPreconditioner##member(void* solver, void* data, SetUp set_up, Solve apply) {      \
    return setPreconditioner(((Table**)solver)[member], solver, data, set_up, apply);              \
  }
SET_PRECONDITIONER(1)
SET_PRECONDITIONER(2)

static Table* lengthen(void* object, int member, struct sunTimerAttachment* attachment) {
  void** place = (void**)object + member;
  Table* table = realloc(*place, sizeof *table);
  if (!table) return NULL;
  table->attachment = attachment;
  *place = table;
  return table;
}

int sunTimerTieMatrix(struct sunTimerAttachment* attachment, void* matrix) {
  return lengthen(matrix, SUNTIMER_MATRIX_OPERATIONS, attachment) ? 0 : -1;
}

int sunTimerTieSolver(struct sunTimerAttachment* attachment, const sunTimerFunctions* functions,
                      void* solver) {
  const int member = sunTimerSolverOperations(functions);
  Table* table = lengthen(solver, member, attachment);
  if (!table) return -1;
  sunTimerCallback* operation = &table->operations[SUNTIMER_SET_PRECONDITIONER];
  table->set_preconditioner = (SetPreconditioner)*operation;
  *operation = (sunTimerCallback)(member == 1 ? setPreconditioner1 : setPreconditioner2);
  return 0;
}

struct sunTimerAttachment* sunTimerHostAttachment(void* matrix) {
  return matrix ? ((const Table**)matrix)[SUNTIMER_MATRIX_OPERATIONS]->attachment : called;
}
