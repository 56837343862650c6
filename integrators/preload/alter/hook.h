/* Work that hangs on solvers, where a run asks for it. */
#ifndef SUNTIMER_PRELOAD_HOOK_H
#define SUNTIMER_PRELOAD_HOOK_H

#include "preload/solver/solver.h"

/* In the order in which they run; the first must see the program's own tolerances. Each has this
 * place in a solver's `hook_data`. */
enum {
  HOOK_SOLUTION,
  HOOK_TOLERANCE,
  HOOK_JACOBIAN_CHECK,
  HOOK_CHANGE,
  HOOK_KERNELS,
  HOOK_INTERPOLATION,
  HOOK_REPLAY,
  HOOK_NAMED
};

/* A call of CVode(F), IDASolve(F), IDACalcIC, an ARKODE Evolve or KINSol, at any depth. */
typedef struct {
  int is_nested;    /* inside another entry point of this thread */
  int stores_steps; /* it is CVodeF or IDASolveF */
  double tout;
  int task; /* the package's number: normal or one step; KINSOL's strategy; IDACalcIC's option */
  void *y, *yp; /* the vectors that get the result; NULL where the function has none */
  double* t;    /* where it puts the time reached; or NULL */
  int flag;     /* its result, once it has returned */
} EntryCall;

/* Any member but `is_active` may be NULL. `data` is the hook's own pointer for that solver. A hook
 * runs outside the entry point's timer. Its calls of the solver's functions are noted in the record
 * like the program's. */
typedef struct {
  int (*is_active)(void); /* asked once in a process, before its first solver */
  /* Around a call that sets the state: Init, ReInit, Reset, Resize, or a Create of ARKODE. */
  void (*before_start)(const Library* library, const char* used_name, void* state);
  void (*after_start)(Solver* solver, void** data);
  void (*before_entry)(Solver* solver, const EntryCall* call, void** data);
  void (*after_entry)(Solver* solver, const EntryCall* call, void** data);
  void (*after_free)(void* data); /* SUNDIALS' object is gone; its context is still alive */
} Hooks;

#endif
