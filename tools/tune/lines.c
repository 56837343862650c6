/* The lines of tune's search. */
#include "lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "compare/comparison.h"
#include "profile/figures.h"
#include "write/write.h"

enum { NAME_WIDTH = 32, TIME_WIDTH = 18, ERROR_WIDTH = 8 };

void putProblem(const Problem* problem, double wall_seconds, double budget) {
  printf("One run takes %s", SUNTIMER_SECONDS(wall_seconds));
  if (*problem->package) {
    printf(": %s with %s", problem->package, problem->linear_solver);
    if (strcmp(problem->preconditioner, "none") != 0) printf("+%s", problem->preconditioner);
    if (isfinite(problem->unknowns)) printf(", %s unknowns", SUNTIMER_COUNT(problem->unknowns));
  }
  printf(". The budget is %s.\n", SUNTIMER_SECONDS(budget));
}

void putReference(const Reference* reference) {
  if (reference->failure) {
    fputs("Accuracy cannot be judged: ", stdout);
    sunTimerPutPlain(reference->failure, stdout);
    puts(".");
  } else {
    printf("Errors are distances from a run with %g times tighter tolerances, in units of the "
           "program's.\n",
           1 / reference->factor);
  }
}

void putHeading(Measure by) {
  char* measured = describeMeasure(by);
  printf("\n%-*s  %*s", NAME_WIDTH, "first runs",
         (int)fmax(0, TIME_WIDTH - sunTimerPutPlain(measured, NULL)), "");
  sunTimerPutPlain(measured, stdout);
  printf("  %*s\n", ERROR_WIDTH, "error");
  free(measured);
}

void putRunLine(const char* name, double seconds, double error, const char* remark) {
  printf("%-*s  %*s  %*s%s%s\n", NAME_WIDTH, name, TIME_WIDTH, SUNTIMER_SECONDS(seconds),
         ERROR_WIDTH, isnan(error) ? "-" : RATIO(error), *remark ? "  " : "", remark);
}

void putOutLine(const char* name, const char* cause) {
  /* The folder keeps the whole cause. */
  char* first_clause = formatted("%.*s", (int)strcspn(cause, ";"), cause);
  printf("%-*s  ", NAME_WIDTH, name);
  sunTimerPutPlain(first_clause, stdout);
  putchar('\n');
  free(first_clause);
}
