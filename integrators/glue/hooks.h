/* What the patched lines of SUNDIALS' packages use beyond the probes themselves.
 *
 * A package's private header defines three macros and then includes this file:
 *   SUNTIMER_OWN(name)       a symbol of that package's own, defined in its <package>_timer.c
 *   SUNTIMER_SOLVER_STRUCT   the tag of its solvers' struct, which ends in SUNTIMER_MEMBERS
 *   SUNTIMER_SOLVER          what its functions call the pointer to that struct */
#ifndef SUNTIMER_HOOKS_H
#define SUNTIMER_HOOKS_H

#define SUNTIMER_NO_CLASSIC_NAMES
#include "../probe.h"

/* Time a call for the solver at hand: always, or only where `test` holds. */
#define SUNTIMED(timer, call) SUNTIMER_CALL(SUNTIMER_SOLVER, timer, call)
#define SUNTIMED_IF(test, timer, call) SUNTIMER_CALL_IF(SUNTIMER_SOLVER, test, timer, call)

#ifdef SUNDIALS_USE_INSTRUMENTATION

#include <sundials/sundials_linearsolver.h>

#include "wrap.h"

/* What was learnt about a linear solver while it was certain to exist. It is the user's, who may
 * free it before a call that only interpolates. */
typedef struct {
  SUNLinearSolver solver;
  const char* name;
  int krylov_dimension;                    /* or -1 */
  int applies_preconditioner;              /* as far as is known */
  const int *maxl_member, *pretype_member; /* in one of SUNDIALS' own Krylov solvers, or NULL */
} sunTimerLinear;

#define SUNTIMER_MEMBERS                                                                           \
  SUNTIMER_MEMBER                                                                                  \
  SUNATimesFn suntimer_atimes;                                                                     \
  sunTimerApproach suntimer_approach;                                                              \
  int suntimer_skips_calls;                                                                        \
  sunTimerWrapping suntimer_wrapping;                                                              \
  sunTimerLinear suntimer_linear;

#ifdef SUNTIMER_OWN
SUNTIMER_PRIVATE const sunTimerPackage SUNTIMER_OWN(Package);
/* Learns about a linear solver that is being attached. */
SUNTIMER_PRIVATE void SUNTIMER_OWN(Attach)(sunTimerLinear* linear, SUNLinearSolver solver);
/* Times the product that a Krylov solver calls back for. */
SUNTIMER_PRIVATE int SUNTIMER_OWN(ATimes)(void* mem, N_Vector v, N_Vector z);
/* Blames the component whose weighted error, times `scale`, is largest and above 1. */
SUNTIMER_PRIVATE void SUNTIMER_OWN(Blame)(void* mem, double scale);
/* KINSOL: `mem`, after it has been told the strategy that KINSol is about to store in it. */
SUNTIMER_PRIVATE void* SUNTIMER_OWN(WithStrategy)(void* mem, int strategy);
/* ARKODE: the method's order, and the solver behind an MRIStepInnerStepper or a SUNStepper. */
SUNTIMER_PRIVATE int SUNTIMER_OWN(Order)(void* mem);
SUNTIMER_PRIVATE void* SUNTIMER_OWN(InnerSolver)(void* stepper);
SUNTIMER_PRIVATE void* SUNTIMER_OWN(StepperSolver)(void* stepper);
#endif

#define SUNTIMER_WITH_STRATEGY SUNTIMER_OWN(WithStrategy)
#define SUNTIMER_ORDER SUNTIMER_OWN(Order)
#define SUNTIMER_INNER SUNTIMER_OWN(InnerSolver)
#define SUNTIMER_BEHIND SUNTIMER_OWN(StepperSolver)

#define SUNTIMER_ATTACH(mem, solver) SUNTIMER_OWN(Attach)(&(mem)->suntimer_linear, solver)
/* What the linear solver is given in place of the package's *LsATimes. */
#define SUNTIMER_TIMED_ATIMES(mem, function)                                                       \
  ((mem)->suntimer_atimes = (function), SUNTIMER_OWN(ATimes))
#define SUNTIMER_DIRECT(solver) ((solver)->ops->gettype(solver) == SUNLINEARSOLVER_DIRECT)

#define SUNTIMER_CLEAR(counter) ((void)((counter) = 0))
/* Around an assignment that zeroes counters; keeps their counts so far. */
#define SUNTIMER_ZEROING(mem, assignment) ((void)SUNTIMER_RECOUNT(mem, (int)(assignment)))
/* Before a counter is set afresh. */
#define SUNTIMER_FORGET(mem, counter) ((counter) ? SUNTIMER_ZEROING(mem, (counter) = 0) : (void)0)

#define SUNTIMER_RESTART_IF(mem, test) ((test) ? SUNTIMER_RESTART(mem) : (void)0)
#define SUNTIMER_BLAME_WORST(mem, test, scale)                                                     \
  ((test) && SUNTIMER_RECORDING(mem) ? SUNTIMER_OWN(Blame)(mem, (double)(scale)) : (void)0)
/* An error test failed; `of_state` is false for one of quadratures or sensitivities. */
#define SUNTIMER_REJECT_ERROR(mem, of_state, scale)                                                \
  do {                                                                                             \
    SUNTIMER_REJECT(mem, SUNTIMER_CAUSE_ERROR_TEST);                                               \
    SUNTIMER_BLAME_WORST(mem, of_state, scale);                                                    \
  } while (0)

/* Shows a file's static function to the package's glue, which tells modules apart by it. */
#define SUNTIMER_EXPOSED(name) SUNTIMER_PRIVATE const sunTimerFunction SUNTIMER_OWN(name)
#define SUNTIMER_EXPOSE(name, function)                                                            \
  SUNTIMER_EXPOSED(name);                                                                          \
  const sunTimerFunction SUNTIMER_OWN(name) = (sunTimerFunction)(function)
#define SUNTIMER_IS(function, name)                                                                \
  SUNTIMER_UNLIKELY((function) && (sunTimerFunction)(function) == SUNTIMER_OWN(name))

#define SUNTIMER_SINCE(major, minor)                                                               \
  (SUNDIALS_VERSION_MAJOR * 100 + SUNDIALS_VERSION_MINOR >= 100 * (major) + (minor))

/* The cause of a failed nonlinear solve, from each package's flag. From 7.6 constraints are checked
 * after that solve, and have a hook of their own. */
#if SUNTIMER_SINCE(7, 6)
#define SUNTIMER_BEFORE_7_6(test) 0
#else
#define SUNTIMER_BEFORE_7_6(test) (test)
#endif
#define SUNTIMER_CAUSE_OF(constraints, callback)                                                   \
  ((constraints) ? SUNTIMER_CAUSE_CONSTRAINTS                                                      \
   : (callback)  ? SUNTIMER_CAUSE_CALLBACK                                                         \
                 : SUNTIMER_CAUSE_CONVERGENCE)
#define SUNTIMER_CVODE_CAUSE(flag)                                                                 \
  SUNTIMER_CAUSE_OF(SUNTIMER_BEFORE_7_6((flag) == CONSTR_RECVR || (flag) == CV_CONSTR_FAIL),       \
                    (flag) == RHSFUNC_RECVR || (flag) == CV_RHSFUNC_FAIL)
#define SUNTIMER_CVODES_CAUSE(flag)                                                                \
  ((flag) == QRHSFUNC_RECVR || (flag) == SRHSFUNC_RECVR || (flag) == QSRHSFUNC_RECVR ||            \
           (flag) == CV_QRHSFUNC_FAIL || (flag) == CV_SRHSFUNC_FAIL || (flag) == CV_QSRHSFUNC_FAIL \
       ? SUNTIMER_CAUSE_CALLBACK                                                                   \
       : SUNTIMER_CVODE_CAUSE(flag))
#define SUNTIMER_IDA_CAUSE(flag)                                                                   \
  SUNTIMER_CAUSE_OF(SUNTIMER_BEFORE_7_6((flag) == IDA_CONSTR_RECVR || (flag) == IDA_CONSTR_FAIL),  \
                    (flag) == IDA_RES_RECVR || (flag) == IDA_RES_FAIL)
#define SUNTIMER_IDAS_CAUSE(flag)                                                                  \
  ((flag) == IDA_QRHS_RECVR || (flag) == IDA_SRES_RECVR || (flag) == IDA_QSRHS_RECVR ||            \
           (flag) == IDA_QRHS_FAIL || (flag) == IDA_SRES_FAIL || (flag) == IDA_QSRHS_FAIL          \
       ? SUNTIMER_CAUSE_CALLBACK                                                                   \
       : SUNTIMER_IDA_CAUSE(flag))
#define SUNTIMER_ARKODE_CAUSE(flag)                                                                \
  SUNTIMER_CAUSE_OF(0, (flag) == RHSFUNC_RECVR || (flag) == ARK_RHSFUNC_FAIL)

#else

#define SUNTIMER_WRAP(kind, target, function, ...)
#define SUNTIMER_WRAP_FOR(solver, kind, target, function, ...)
#define SUNTIMER_ATTACH(mem, solver) ((void)0)
#define SUNTIMER_TIMED_ATIMES(mem, function) function
#define SUNTIMER_CLEAR(counter) ((void)0)
#define SUNTIMER_ZEROING(mem, assignment) assignment
#define SUNTIMER_FORGET(mem, counter) ((void)0)
#define SUNTIMER_RESTART_IF(mem, test) ((void)0)
#define SUNTIMER_BLAME_WORST(mem, test, scale) ((void)0)
#define SUNTIMER_REJECT_ERROR(mem, of_state, scale) ((void)0)

#endif

#include "evidence.h"

#endif
