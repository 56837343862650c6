/* The module alone: it knows no solver, and so has no advice. */
#include "write/findings.h"

void sunTimerFind(const sunTimerProfile* profile, const sunTimerSummary* summary,
                  const sunTimerBalance* ranks, sunTimerFindings* findings) {
  (void)profile, (void)summary, (void)ranks;
  findings->count = 0;
}

sunTimerTerm sunTimerExplainFlag(const sunTimerProfile* profile, const sunTimerFailure* failure) {
  (void)profile, (void)failure;
  return (sunTimerTerm){.name = NULL, .description = NULL};
}
