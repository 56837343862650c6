/* What the patched lines of SUNDIALS' packages use beyond the probes themselves.
 *
 * A package's private header defines SUNTIMER_OWN(name), which gives a symbol a name of that
 * package's own. The symbols are defined in its <package>_timer.c. */
#ifndef SUNTIMER_HOOKS_H
#define SUNTIMER_HOOKS_H

#define SUNTIMER_NO_CLASSIC_NAMES
#include "../probe.h"

#ifdef SUNDIALS_USE_INSTRUMENTATION

#include <sundials/sundials_linearsolver.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define SUNTIMER_PRIVATE extern __attribute__((visibility("hidden")))
#else
#define SUNTIMER_PRIVATE extern
#endif

/* Any function, for comparing addresses. */
typedef void (*sunTimerFunction)(void);

#ifdef SUNTIMER_OWN
SUNTIMER_PRIVATE const sunTimerPackage SUNTIMER_OWN(Package);
/* The package's *LsATimes, timed. */
SUNTIMER_PRIVATE int SUNTIMER_OWN(ATimes)(void* mem, N_Vector v, N_Vector z);
/* Blames the component whose weighted error, times `scale`, is largest and above 1. */
SUNTIMER_PRIVATE void SUNTIMER_OWN(Blame)(void* mem, double scale);
/* KINSOL: `mem`, after it has been told the strategy that KINSol is about to store in it. */
SUNTIMER_PRIVATE void* SUNTIMER_OWN(WithStrategy)(void* mem, int strategy);
/* ARKODE: the method's order, and the solver behind an MRIStepInnerStepper or a SUNStepper. */
SUNTIMER_PRIVATE int SUNTIMER_OWN(Order)(void* mem);
SUNTIMER_PRIVATE void* SUNTIMER_OWN(InnerSolver)(void* stepper);
SUNTIMER_PRIVATE void* SUNTIMER_OWN(StepperSolver)(void* stepper);
/* Tells the recorder that the entry point of `mem`, which may be NULL, fails with this code. */
SUNTIMER_PRIVATE void SUNTIMER_OWN(Fail)(void* mem, int code);

static __inline int sunTimerResult(void* mem, int code, int least_success) {
  if (code < least_success) SUNTIMER_OWN(Fail)(mem, code);
  return code;
}
#endif

/* Around what an entry point returns. An error message may name another code, or be missing.
 * "Too much work", which is -1, is left to the entry points that know when a solve resumes. */
#define SUNTIMER_RESULT(mem, code) sunTimerResult(mem, code, 0)
#define SUNTIMER_OUTER_RESULT(mem, code) sunTimerResult(mem, code, -1)

#define SUNTIMER_DIRECT(solver) (SUNLinSolGetType(solver) == SUNLINEARSOLVER_DIRECT)
#define SUNTIMER_TIMED_ATIMES(function) SUNTIMER_OWN(ATimes)
#define SUNTIMER_CLEAR(counter) ((void)((counter) = 0))
/* Zeroes a counter that is about to be set afresh, and keeps its count so far. */
#define SUNTIMER_FORGET(mem, counter)                                                              \
  ((counter) ? (void)SUNTIMER_RECOUNT(mem, (int)((counter) = 0)) : (void)0)
#define SUNTIMER_BLAME_WORST(mem, test, scale)                                                     \
  ((test) && SUNTIMER_RECORDING(mem) ? SUNTIMER_OWN(Blame)(mem, (double)(scale)) : (void)0)

/* Shows a file's static function to the package's glue, which tells modules apart by it. */
#define SUNTIMER_EXPOSED(name) SUNTIMER_PRIVATE const sunTimerFunction SUNTIMER_OWN(name)
#define SUNTIMER_EXPOSE(name, function)                                                            \
  SUNTIMER_EXPOSED(name);                                                                          \
  const sunTimerFunction SUNTIMER_OWN(name) = (sunTimerFunction)(function)
#define SUNTIMER_IS(function, name) ((sunTimerFunction)(function) == SUNTIMER_OWN(name))

/* The cause of a failed nonlinear solve, from each package's flag. */
#define SUNTIMER_CAUSE_OF(constraints, callback)                                                   \
  ((constraints) ? SUNTIMER_CAUSE_CONSTRAINTS                                                      \
   : (callback)  ? SUNTIMER_CAUSE_CALLBACK                                                         \
                 : SUNTIMER_CAUSE_CONVERGENCE)
#define SUNTIMER_CVODE_CAUSE(flag)                                                                 \
  SUNTIMER_CAUSE_OF((flag) == CONSTR_RECVR || (flag) == CV_CONSTR_FAIL,                            \
                    (flag) == RHSFUNC_RECVR || (flag) == CV_RHSFUNC_FAIL)
#define SUNTIMER_CVODES_CAUSE(flag)                                                                \
  ((flag) == QRHSFUNC_RECVR || (flag) == SRHSFUNC_RECVR || (flag) == QSRHSFUNC_RECVR ||            \
           (flag) == CV_QRHSFUNC_FAIL || (flag) == CV_SRHSFUNC_FAIL || (flag) == CV_QSRHSFUNC_FAIL \
       ? SUNTIMER_CAUSE_CALLBACK                                                                   \
       : SUNTIMER_CVODE_CAUSE(flag))
#define SUNTIMER_IDA_CAUSE(flag)                                                                   \
  SUNTIMER_CAUSE_OF((flag) == IDA_CONSTR_RECVR || (flag) == IDA_CONSTR_FAIL,                       \
                    (flag) == IDA_RES_RECVR || (flag) == IDA_RES_FAIL)
#define SUNTIMER_IDAS_CAUSE(flag)                                                                  \
  ((flag) == IDA_QRHS_RECVR || (flag) == IDA_SRES_RECVR || (flag) == IDA_QSRHS_RECVR ||            \
           (flag) == IDA_QRHS_FAIL || (flag) == IDA_SRES_FAIL || (flag) == IDA_QSRHS_FAIL          \
       ? SUNTIMER_CAUSE_CALLBACK                                                                   \
       : SUNTIMER_IDA_CAUSE(flag))
#define SUNTIMER_ARKODE_CAUSE(flag)                                                                \
  SUNTIMER_CAUSE_OF(0, (flag) == RHSFUNC_RECVR || (flag) == ARK_RHSFUNC_FAIL)

#else

#define SUNTIMER_RESULT(mem, code) code
#define SUNTIMER_OUTER_RESULT(mem, code) code
#define SUNTIMER_TIMED_ATIMES(function) function
#define SUNTIMER_CLEAR(counter) ((void)0)
#define SUNTIMER_FORGET(mem, counter) ((void)0)
#define SUNTIMER_BLAME_WORST(mem, test, scale) ((void)0)

#endif
#endif
