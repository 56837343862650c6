/* What a program has told its integrator, and other calls of its function must respect too. */
#ifndef SUNTIMER_SUNDIALS_CONDITIONS_H
#define SUNTIMER_SUNDIALS_CONDITIONS_H

#include "types.h"

typedef struct {
  sunTimerRealType* constraints;    /* a copy of SUNDIALS' vector of signs, or NULL */
  long long constraint_count;       /* its length, which a resize leaves behind */
  sunTimerCallback before_function; /* of ARKodeSetPreRhsFn, or NULL */
  int has_checkpoints;              /* an adjoint pass will repeat its steps */
  int is_linear;                    /* Newton's method takes one iteration, and tests nothing */
  int is_autonomous;     /* or may be; ARKODE then reuses a value that it may have deduced */
  void* unknown_scale;   /* KINSOL's vector u_scale, or NULL for ones */
  double function_error; /* of KINSetRelErrFunc; 0 for rounding */
} sunTimerConditions;

/* The constraints of a state of this length, or NULL. */
static inline const sunTimerRealType* sunTimerConstraintsOf(const sunTimerConditions* conditions,
                                                            long long length) {
  return conditions->constraint_count == length ? conditions->constraints : 0;
}

#endif
