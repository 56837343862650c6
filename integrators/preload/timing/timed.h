/* What the preloaded probes keep for a solver, beside its record. */
#ifndef SUNTIMER_PRELOAD_TIMED_H
#define SUNTIMER_PRELOAD_TIMED_H

#include "notes/evidence/views.h"
#include "preload/solver/wrapper.h"
#include "probe.h"
#include "sundials/call/counters.h"

/* How the recorder sees one kind of solver of one library. Fixed once it is made. */
typedef struct TimedKind {
  sunTimerPackage package;
  sunTimerSite sites[SITE_COUNT];
  char main_name[32], dense_output_name[32];
  sunTimerCounters counters;
  unsigned traits; /* of its build, for the watch */
} TimedKind;

/* The steps of an open entry point, as far as they have been passed on. */
typedef struct {
  int takes_steps;
  int polls; /* attempts are found by a counter, since no nonlinear solve marks each */
  int is_open, solve_failed, callback_failed, has_correction; /* of the latest attempt */
  int order; /* of a method that has only one; -1 until it is needed */
  long steps;
  double t;
  const void* nonlinear_solver;  /* the state's; sensitivities may have another */
  const void* correction_vector; /* that it solves for */
  size_t length;

  /* What a step of CVODE or IDA does not read. */
  const double *correction, *weights;
  const void* known_vector; /* whose elements those are, until the solver is set up anew */
  long polled;
  double output_time;    /* that this call was asked for */
  double attempted_step; /* only where it `polls` */
  sunTimerRejections rejections;
  void* state; /* the vector that gets the result */
} Progress;

typedef struct {
  Solver solver; /* first, so that each converts to the other */

  /* What each timed call reads stands together. */
  SUNTIMER_MEMBER
  TimedKind* kind;                    /* NULL unless preloaded probes time it */
  int further_solves, solves_to_come; /* linear ones, in an iteration with sensitivities */
  int in_inferred_setup, in_difference_jacobian;
  Progress progress;
  sunTimerApproach approach;

  unsigned unset_parts; /* whose counters hold garbage until the solver has started */
  unsigned gaps;        /* what cannot be seen of it; see gaps.h */
  int has_run;
  int has_counts;        /* not all its counters were 0 when they were last read */
  int may_zero_counters; /* in its next entry point, as it starts */
  long root_calls;
  const void* function_result; /* the vector that KINSOL's own calls of its function fill */
  const char* preconditioner_name;
  int hides_klu_calls; /* it has KLU, and none of the calls into that library has been seen */
} TimedSolver;

/* Accepts NULL. */
static inline TimedSolver* timedOf(Solver* solver) { return (TimedSolver*)solver; }

/* That of the calling thread's position, or NULL. */
static inline TimedSolver* currentSolver(void) { return timedOf(position.solver); }

static inline int isArkode(const TimedSolver* timed) {
  return timed->solver.functions->family == SUNTIMER_ARKODE;
}

static inline sunTimerCounted countedOf(const TimedSolver* timed) {
  return (sunTimerCounted){.mem = timed->solver.mem,
                           .parts = timed->solver.parts & ~timed->unset_parts,
                           .root_calls = timed->root_calls};
}

static inline void readRejections(const TimedSolver* timed, sunTimerRejections* rejections) {
  const sunTimerCounted counted = countedOf(timed);
  sunTimerRejectionsRead(&timed->kind->counters, &counted, rejections);
}

#endif
