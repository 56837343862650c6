/* The block that PrintTimings prints. */
#include "classic.h"

#include "../profile/builtin.h"

/* By the timers' indices. */
static const struct {
  const char *heading, *text, *name;
} rows[SUNTIMER_CLASSIC_COUNT] = {
    {NULL, "Function evaluations called from integrator", "FEVAL"},
    {NULL, "Linear system setup", "LS_SETUP"},
    {NULL, "Linear system solve", "LS_SOLVE"},
    {"Direct LES solver", "Composition of Jacobian matrix df/dy (DQ)", "JACOBIAN_GENERATION"},
    {NULL, "Factorization of system Jacobian M", "JACOBIAN_FACTORIZATION"},
    {NULL, "Function evaluations for Jacobian generation", "FEVAL_JACOBIAN_GENERATION"},
    {"Iterative LES solver", "Matrix-vector multiplications", "ATIMES"},
    {NULL, "Function evaluations during iterative solve", "FEVAL_LS_SOLVE"},
    {"Preconditioner", "Preconditioner setup/generation", "PRE_SETUP"},
    {NULL, "Function evaluations during setup", "FEVAL_PRE_SETUP"},
    {NULL, "Preconditioner solves", "PRE_SOLVE"},
};

void sunTimerWriteClassic(const double* seconds, FILE* stream) {
  fprintf(stream, "Integrator timings%s\n", seconds ? "" : " (instrumentation is off)");
  for (int i = 0; i < SUNTIMER_CLASSIC_COUNT; i++) {
    if (rows[i].heading) fprintf(stream, "\n%s timings\n", rows[i].heading);
    fprintf(stream, "  %-44s : %-25s = ", rows[i].text, rows[i].name);
    if (seconds) {
      fprintf(stream, "%g s\n", seconds[i]);
    } else {
      fputs("n/a\n", stream);
    }
  }
}
