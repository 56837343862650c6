/* What a change of solver keeps about one integrator. */
#ifndef SUNTIMER_PRELOAD_STATE_H
#define SUNTIMER_PRELOAD_STATE_H

#include "choice/attachment.h"
#include "hook.h"
#include "sundials/call/layouts.h"

/* All that the program may change that a plan depends on. It has no padding, so that two can be
 * compared as bytes. */
typedef struct {
  Callbacks callbacks;
  long long attachments, built_ins, unknowns, block_length, is_picard;
  GivenMass mass;
  const void* unseen_call;
  int dimension, preconditioning, gram_schmidt, restarts; /* of its Krylov solver */
} Basis;

typedef struct {
  sunTimerSpec asked;
  Basis basis;                    /* of the last plan */
  sunTimerAttachment* attachment; /* the last that took the place of its linear solver; or NULL */
  unsigned held_settings;         /* LinearSettings that do not fit what is in place */
  long linear_solver_changes;     /* the solver's counts after the last entry point began */
  long starts, initializations;
  int is_labelled;    /* the run has got its name */
  int is_provisional; /* the last plan was made between two steps, when not all of it can apply */
  /* SUNDIALS' GetJac, once the program has called it and may have kept the matrix. */
  int (*get_jacobian)(void* mem, void** matrix);
  int is_plain_own;  /* the name is `own`, with no option */
  int is_left_alone; /* the name does not fit this solver */
  int has_attached;  /* now or earlier, so the program's solves have gone another way */
  int was_set_up;    /* KINSOL has solved on this basis, so a solve may skip its first setup */
} Change;

/* NULL before the solver's first entry point, and where no change is asked for. */
static inline Change* changeOf(const Solver* solver) { return solver->hook_data[HOOK_CHANGE]; }

/* What the integrator has in place of the program's linear solver, or NULL. */
static inline sunTimerAttachment* attachmentInPlace(const Solver* solver) {
  const Change* change = changeOf(solver);
  const int is_current = change && change->linear_solver_changes == solver->linear_solver_changes;
  return is_current ? change->attachment : NULL;
}

/* Whether the integrator will initialize its linear solver before its next step. KINSOL does so in
 * each solve. */
static inline int isStarting(const Solver* solver) {
  return solver->functions->family == SUNTIMER_KINSOL ||
         changeOf(solver)->initializations != solver->initializations;
}

#endif
