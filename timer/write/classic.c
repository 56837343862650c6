/* The block that PrintTimings prints. */
#include "classic.h"

#include "../profile/builtin.h"

#define ROW(heading, text, name)                                                                   \
  { heading, text, #name, SUNTIMER_BUILTIN_##name }

static const struct {
  const char *heading, *text, *name;
  int index;
} rows[SUNTIMER_CLASSIC_COUNT] = {
    ROW(NULL, "Function evaluations called from integrator", FEVAL),
    ROW(NULL, "Linear system setup", LS_SETUP),
    ROW(NULL, "Linear system solve", LS_SOLVE),
    ROW("Direct LES solver", "Composition of Jacobian matrix df/dy (DQ)", JACOBIAN_GENERATION),
    ROW(NULL, "Factorization of system Jacobian M", JACOBIAN_FACTORIZATION),
    ROW(NULL, "Function evaluations for Jacobian generation", FEVAL_JACOBIAN_GENERATION),
    ROW("Iterative LES solver", "Matrix-vector multiplications", ATIMES),
    ROW(NULL, "Function evaluations during iterative solve", FEVAL_LS_SOLVE),
    ROW("Preconditioner", "Preconditioner setup/generation", PRE_SETUP),
    ROW(NULL, "Function evaluations during setup", FEVAL_PRE_SETUP),
    ROW(NULL, "Preconditioner solves", PRE_SOLVE),
};

void sunTimerWriteClassic(const double* seconds, FILE* stream) {
  fprintf(stream, "Integrator timings%s\n", seconds ? "" : " (instrumentation is off)");
  for (int i = 0; i < SUNTIMER_CLASSIC_COUNT; i++) {
    if (rows[i].heading) fprintf(stream, "\n%s timings\n", rows[i].heading);
    fprintf(stream, "  %-44s : %-25s = ", rows[i].text, rows[i].name);
    if (seconds) {
      fprintf(stream, "%g s\n", seconds[rows[i].index]);
    } else {
      fputs("n/a\n", stream);
    }
  }
}
