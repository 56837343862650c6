/* Gives each timer its part of the charts. */
#include "parts.h"

#include "write/report.h"

static const struct {
  const char *name, *fill;
} parts[PART_COUNT] = {[PART_FUNCTION] = {"function evaluations", "fill-function"},
                       [PART_JACOBIAN] = {"Jacobian", "fill-jacobian"},
                       [PART_FACTORIZATION] = {"factorization", "fill-factorization"},
                       [PART_SETUP] = {"rest of linear setup", "fill-setup"},
                       [PART_SOLVE] = {"rest of linear solve", "fill-solve"},
                       [PART_PRECONDITIONER] = {"preconditioner", "fill-preconditioner"},
                       [PART_OTHER] = {"other timers", "fill-other"},
                       [PART_OWN] = {"solver's own work", "fill-own"},
                       [PART_OUTSIDE] = {"outside all timers", "fill-outside"},
                       [PART_BEYOND_RUN] = {"outside the run", "fill-beyond"}};

const char* partName(Part part) { return parts[part].name; }
const char* partFill(Part part) { return parts[part].fill; }

/* That of the nearest path at or above this one that has a part of its own. */
Part partOfPath(const sunTimerSummary* summary, int path) {
  for (int i = path; i > 0; i = summary->paths[i].parent) {
    switch (summary->paths[i].builtin) {
    case SUNTIMER_BUILTIN_FEVAL: return PART_FUNCTION;
    case SUNTIMER_BUILTIN_JACOBIAN_GENERATION: return PART_JACOBIAN;
    case SUNTIMER_BUILTIN_JACOBIAN_FACTORIZATION: return PART_FACTORIZATION;
    case SUNTIMER_BUILTIN_LS_SETUP: return PART_SETUP;
    case SUNTIMER_BUILTIN_LS_SOLVE: return PART_SOLVE;
    case SUNTIMER_BUILTIN_PRE_SETUP:
    case SUNTIMER_BUILTIN_PRE_SOLVE: return PART_PRECONDITIONER;
    default:
      if (sunTimerIsOwnWork(&summary->paths[i])) return i == path ? PART_OWN : PART_OTHER;
    }
  }
  return path ? PART_OTHER : PART_OUTSIDE;
}

void htmlKey(Part part, const char* name, FILE* stream) {
  fprintf(stream, "<span class=\"%s\">%s</span>", partFill(part), name);
}
