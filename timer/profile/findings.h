/* Findings: why a run is slow, and what to try. docs/findings.md gives the rules. */
#ifndef SUNTIMER_FINDINGS_H
#define SUNTIMER_FINDINGS_H

#include "balance.h"

enum { SUNTIMER_MAX_FINDINGS = 3, SUNTIMER_SENTENCE_SIZE = 400 };

typedef struct {
  const char* title; /* names the rule */
  int solver;        /* an index in the profile's solvers, or -1 for the whole run */
  double share;      /* of the run that the evidence covers, by which findings are ranked */
  double ceiling;    /* the most that the advice can speed the run up; may be infinite */
  char evidence[SUNTIMER_SENTENCE_SIZE], gain[SUNTIMER_SENTENCE_SIZE];
  char advice[SUNTIMER_SENTENCE_SIZE];
  char sweep[53]; /* a list for `suntimer sweep --solver` that fits its line; may be empty */
} sunTimerFinding;

typedef struct {
  sunTimerFinding items[SUNTIMER_MAX_FINDINGS]; /* the weightiest first */
  int count;
} sunTimerFindings;

void sunTimerFind(const sunTimerProfile* profile, const sunTimerSummary* summary,
                  const sunTimerBalance* ranks, sunTimerFindings* findings);

#endif
