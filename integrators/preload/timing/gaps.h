/* What preloaded probes cannot see. A run file lists only the gaps of the solvers that ran. */
#ifndef SUNTIMER_PRELOAD_GAPS_H
#define SUNTIMER_PRELOAD_GAPS_H

typedef enum {
  GAP_ALL_INSIDE = 1 << 0,    /* of an unknown major release */
  GAP_GENERIC_CALLS = 1 << 1, /* that bypass the loader */
  GAP_REJECTIONS = 1 << 2,
  GAP_LIMITING_COMPONENTS = 1 << 3,
  GAP_ORDER = 1 << 4,
  GAP_KLU_PHASES = 1 << 5,
  GAP_SENSITIVITY_RHS = 1 << 6, /* where that is SUNDIALS' own difference quotient */
  GAP_QUADRATURE_SENSITIVITY_RHS = 1 << 7,
  GAP_FEVAL_SENSITIVITY = 1 << 8,
  GAP_ADJOINT_REPLAY = 1 << 9,
  GAP_ADJOINT_SOLVERS = 1 << 10,
  GAP_INITIAL_CONDITIONS = 1 << 11,
  GAP_MASS_SETUP = 1 << 12,
  GAP_CALLBACKS = 1 << 13, /* past the last thunk */
  GAP_INNER_SOLVERS = 1 << 14,
  GAP_DENSE_OUTPUT = 1 << 15
} Gap;

/* Adds a set of gaps to the run's. Those that are there already cost one load. */
void noteGaps(unsigned gaps);

#endif
