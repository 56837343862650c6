/* What a name says about how an integrator steps: its method, nonlinear solver, table, settings and
 * tolerances. Some of that acts as the integrator is created, so this record is kept from then. */
#ifndef SUNTIMER_PRELOAD_NAMED_H
#define SUNTIMER_PRELOAD_NAMED_H

#include "choice/name/spec.h"
#include "preload/alter/hook.h"

/* The function that ARKStep gets in place of the program's one or two. */
typedef struct {
  sunTimerCallback thunk; /* NULL while ARKStep has the program's own */
  sunTimerCallback explicit_part, implicit_part;
  unsigned terms; /* those of the two that the program wants to count */
  void* work;     /* a vector for the second of them, or NULL */
  long resizes;   /* the solver's count when that was made */
} WholeFunction;

/* A nonlinear solver that we have given the integrator. */
typedef struct {
  void* object; /* or NULL */
  long resizes; /* the solver's count when it was made */
} OurNonlinear;

typedef struct {
  sunTimerSpec asked;
  Solver* solver;
  int has_other_method; /* than the program has asked for */
  WholeFunction whole;
  int iteration; /* that the integrator is to use; CHOICE_UNSET for the program's */
  OurNonlinear nonlinear[NONLINEAR_ROLES];
  int (*free_nonlinear)(void* object); /* these two outlive the solver's record */
  void (*free_vector)(void* vector);
  int has_named_tables; /* by the name's `table` or `order` */
  int has_given_order;  /* under `implicit`, the program has chosen another than the default */
} Named;

/* NULL where the integrator has no name, or none that is valid. */
static inline Named* namedOf(const Solver* solver) { return solver->hook_data[HOOK_NAMED]; }

/* Whether ARKStep treats something implicitly that the program's Jacobian knows nothing of. */
static inline int hasWiderImplicitPart(const Solver* solver) {
  const Named* named = namedOf(solver);
  return named && named->whole.thunk && named->asked.treatment == CHOICE_IMPLICIT;
}

#endif
