/* The lines of tune's search. */
#include "lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "compare/analysis/comparison.h"
#include "profile/figures.h"
#include "write/write.h"

enum { NAME_WIDTH = 44, TIME_WIDTH = 18, ERROR_WIDTH = 8 };

void putLongRun(const RunState* state) {
  printf("The program has run for %s", SUNTIMER_SECONDS(state->seconds));
  if (isfinite(state->t)) printf(", and is at t = %.6g", state->t);
  puts(". Tuning takes about 20 whole runs. For a quicker answer,\n"
       "press Ctrl-C and add --first 10, which tunes on what the program does in 10 seconds.");
  fflush(stdout);
}

void putProblem(const Problem* problem, const char* trouble, double wall_seconds, double budget) {
  const Behaviour* own = &problem->own;
  if (trouble) {
    printf("The program %s, so this looks for a rescue", trouble);
  } else {
    printf("One run takes %s", SUNTIMER_SECONDS(wall_seconds));
  }
  if (*problem->package) {
    printf(": %s, ", problem->package);
    sunTimerPutPlain(own->method, stdout);
    if (strcmp(own->linear_solver, "none") != 0) printf(" with %s", own->linear_solver);
    if (strcmp(own->preconditioner, "none") != 0) printf("+%s", own->preconditioner);
    if (isfinite(problem->unknowns))
      printf(", %s unknown%s", SUNTIMER_COUNT(problem->unknowns),
             problem->unknowns == 1 ? "" : "s");
  }
  printf(". The budget is %s.\n", SUNTIMER_SECONDS(budget));
}

static void putSentence(const char* start, const char* rest) {
  fputs(start, stdout);
  sunTimerPutPlain(rest, stdout);
  puts(".");
}

void putReference(const Experiment* experiment) {
  const Reference* reference = experiment->references;
  if (reference->failure) {
    putSentence("Accuracy cannot be judged: ", reference->failure);
    return;
  }
  if (!experiment->demands.patterns.count) {
    printf("Errors are distances from a run with %g times tighter tolerances, in units of the "
           "program's.\n",
           1 / reference->factor);
  } else if (reference->factor < 1) {
    printf("Errors are relative, of the printed results against a run with %g times tighter "
           "tolerances.\n",
           1 / reference->factor);
  } else {
    puts("Errors are relative, of the printed results against the program's own, since no run "
         "with tighter tolerances succeeded.");
  }
  if (reference->doubt) {
    putSentence("Beware: ", reference->doubt);
  } else if (reference->second_opinion) {
    printf("The direct solver %s agrees with that run.\n", reference->second_opinion);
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
  char small_error[16];
  snprintf(small_error, sizeof small_error, "%.2g", error);
  const char* shown = error < 0.01 ? small_error : RATIO(error);
  printf("%-*s  %*s  %*s%s%s\n", NAME_WIDTH, name, TIME_WIDTH, SUNTIMER_SECONDS(seconds),
         ERROR_WIDTH, isnan(error) ? "-" : shown, *remark ? "  " : "", remark);
}

void putOutLine(const char* name, const char* cause) {
  /* The folder keeps the whole cause. */
  char* first_clause = formatted("%.*s", (int)strcspn(cause, ";"), cause);
  printf("%-*s  ", NAME_WIDTH, name);
  sunTimerPutPlain(first_clause, stdout);
  putchar('\n');
  free(first_clause);
}
