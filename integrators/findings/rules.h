/* The table of rules, and what a rule is given. */
#ifndef SUNTIMER_FINDINGS_RULES_H
#define SUNTIMER_FINDINGS_RULES_H

#include "write/findings.h"

/* How a package spells the advice. */
typedef struct {
  const char* name; /* also stands for the name with an S at its end */
  const char* prefix;
  const char* preconditioner; /* its own one that needs no code, or NULL */
  const char* reinit;
  const char* stiff_method;
  const char* choices[6]; /* worth a sweep, the likeliest first; ends with NULL */
} sunTimerSpelling;

/* What a rule looks at. */
typedef struct {
  const sunTimerProfile* profile;
  const sunTimerSummary* summary;
  const sunTimerBalance* ranks;
  double seconds;    /* of the threads that ran a solver: one that waits dilutes nothing */
  const char* whole; /* what to call those seconds */
  double longest;    /* of one of those threads */
  int index;         /* the rest is for rules about one solver */
  const sunTimerSolver* solver;
  const sunTimerSpelling* package;
  const char* prefix;
} sunTimerCase;

typedef enum {
  SUNTIMER_RULE_RUN,      /* about the whole run */
  SUNTIMER_RULE_SOLVER,   /* about one solver */
  SUNTIMER_RULE_SWEEP,    /* the same, and a sweep over linear solvers follows the advice */
  SUNTIMER_RULE_DIMENSION /* the same, with a larger Krylov dimension in the sweep */
} sunTimerRuleKind;

typedef struct {
  const char *name, *title;
  /* Whether the rule's own conditions hold. If so, it has filled in the finding. */
  int (*applies)(const sunTimerCase* c, sunTimerFinding* f);
  sunTimerRuleKind kind;
  double share, seconds; /* the least that the evidence must cover: of the run, and on each rank */
} sunTimerRule;

/* Ends with a NULL title. */
extern const sunTimerRule sunTimerRules[];

#endif
