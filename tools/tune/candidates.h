/* Which solvers are worth a run, given what the runs so far have shown. */
#ifndef SUNTIMER_CANDIDATES_H
#define SUNTIMER_CANDIDATES_H

#include "findings/names.h"
#include "profile/profile.h"

enum { PROBLEM_WORD_SIZE = 32, PROBLEM_CHOICES_SIZE = 1024, MAX_PROPOSALS = 32 };

/* Of the integrator that took the most time. */
typedef struct {
  char package[PROBLEM_WORD_SIZE]; /* empty where none has a linear solver that can be changed */
  char linear_solver[PROBLEM_WORD_SIZE], preconditioner[PROBLEM_WORD_SIZE];
  char choices[PROBLEM_CHOICES_SIZE]; /* the possible names, between spaces; empty if not known */
  sunTimerNames names;
  int is_krylov;
  int has_jacobian; /* the program's own function for it, or with a Krylov solver for J*v */
  double unknowns;
  double nonzeros, band_width; /* of its Jacobian; 0 until a pattern was detected */
  int suspects_jacobian, has_stability_limit;
} Problem;

typedef struct {
  const char* name;
  const char* after;                    /* an earlier proposal that must have done well, or NULL */
  int (*suits)(const Problem* problem); /* NULL for all */
  int is_cure;                          /* its option, where that helps, goes on all later ones */
} Proposal;

/* In the order of trying. The last has no name. */
extern const Proposal proposals[];

/* From the run with the program's own solver. */
Problem describeProblem(const sunTimerProfile* profile);

/* Adds what any later run shows: a pattern, and findings that have a cure. */
void learnFromRun(Problem* problem, const sunTimerProfile* profile);

int isSuited(const Proposal* proposal, const Problem* problem);

#endif
