/* Which changes are worth a run, given what the runs so far have shown. */
#ifndef SUNTIMER_TUNE_PROPOSALS_H
#define SUNTIMER_TUNE_PROPOSALS_H

#include "problem.h"

enum { MAX_PROPOSALS = 96 };

typedef struct {
  const Problem* problem;
  const Behaviour* base; /* the run whose name would be changed */
} Evidence;

typedef struct {
  const char* change;                     /* as changedName takes it */
  int (*suits)(const Evidence* evidence); /* NULL for all */
  /* An earlier change that must have done well, and whose run is then the base. With NULL the base
   * is the fastest run that the change suits. */
  const char* after;
} Proposal;

/* Changes for speed, and changes for a program that fails. The findings' cures come before them.
 * Each table is in the order of trying, and ends with a row that has no change. */
extern const Proposal proposals[], remedies[];

/* This one comes last, and is tried on several runs. */
extern const Proposal kernels;

int isSuited(const Proposal* proposal, const Evidence* evidence);

/* Whether the change only names the solver that the run had. */
int changesNothing(const char* change, const Behaviour* run);

#endif
