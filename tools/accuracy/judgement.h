/* Whether a run did the reference's work, and is about as accurate as the program's own solver. */
#ifndef SUNTIMER_JUDGEMENT_H
#define SUNTIMER_JUDGEMENT_H

#include "distance.h"
#include "printed.h"

/* What the user has said. All zeros is nothing. */
typedef struct {
  ResultPatterns patterns; /* of --result */
  double accepted_error;   /* of --accuracy */
} Demands;

/* All that a run has to show. */
typedef struct {
  Solution solution;
  Printed printed;
} Answer;

/* How an answer differs from the reference's. */
typedef struct {
  Distance distance;
  double printed_errors[MAX_RESULT_GROUPS];
  int has_same_numbers; /* as many printed ones */
  const char* gap;      /* why its solves could not all be compared; or NULL */
  size_t failed_count;  /* of its solves */
  double rtol;          /* the loosest */
  int is_loosened;      /* its tolerances were wider than the program's; the caller sets this */
} Difference;

typedef struct {
  int is_judged, is_same_work, is_accurate; /* each is 0 unless those before it are 1 */
  double solution_error;                    /* in tolerances; or NaN */
  double relative_error;                    /* of the solution, where that decides; or NaN */
  double result_error;                      /* relative; NaN without --result */
  double limit;      /* on the second of these if there is one, else on the first; or NaN */
  char quantity[48]; /* which comes nearest to its limit, or is furthest beyond it */
  char remark[512];  /* why it is not accurate; or "" */
} Judgement;

Difference differenceFrom(const Answer* reference, const Answer* answer);

/* Why the reference cannot serve, given how the program's own solver differs from it: a newly
 * allocated clause, or NULL. */
char* whyUnfit(const Demands* demands, const Difference* own);

/* For a reference that can serve. */
Judgement judge(const Demands* demands, const Difference* own, const Difference* difference);

/* One that is not judged, for this cause. `difference` may be NULL. */
Judgement unjudged(const Difference* difference, const char* cause);

void freeAnswer(Answer* answer);

#endif
