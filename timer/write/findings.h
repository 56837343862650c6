/* What the writers ask of code that knows the solvers: why a run is slow, and what a flag means.
 *
 * The module only declares these. It is linked with a folder that defines them, or else with
 * no_findings.c. */
#ifndef SUNTIMER_FINDINGS_H
#define SUNTIMER_FINDINGS_H

#include "../profile/balance.h"

enum { SUNTIMER_MAX_FINDINGS = 3, SUNTIMER_SENTENCE_SIZE = 640, SUNTIMER_COMMAND_SIZE = 96 };

typedef struct {
  const char* kind; /* for tools; a released one keeps its spelling */
  const char* title;
  int solver;          /* an index in the profile's solvers, or -1 for the whole run */
  long long component; /* or -1 */
  double t;            /* or NaN */
  double share;        /* of the run that the evidence covers */
  double ceiling;      /* the most that the advice can speed the run up; infinite if unknown */
  char evidence[SUNTIMER_SENTENCE_SIZE], advice[SUNTIMER_SENTENCE_SIZE];
  char command[SUNTIMER_COMMAND_SIZE]; /* follows the advice; may be empty */
  char cure[SUNTIMER_COMMAND_SIZE];    /* a name for --solver; may be empty */
} sunTimerFinding;

typedef struct {
  sunTimerFinding items[SUNTIMER_MAX_FINDINGS]; /* causes first, and then the weightiest */
  int count;
} sunTimerFindings;

void sunTimerFind(const sunTimerProfile* profile, const sunTimerSummary* summary,
                  const sunTimerBalance* ranks, sunTimerFindings* findings);

/* The name of a failure's flag and what it means; both are NULL if it is not known. */
sunTimerTerm sunTimerExplainFlag(const sunTimerProfile* profile, const sunTimerFailure* failure);

#endif
