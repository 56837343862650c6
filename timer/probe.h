/* The one interface between the recorder and both kinds of probe. Not a public interface.
 *
 * `mem` points to a struct that holds SUNTIMER_MEMBER and starts out zeroed: a solver's private
 * struct, or a record that stands for it. `timer` is a name from profile/builtin.h. With the option
 * off, each macro is the bare call or nothing.
 *
 * Entry points. `name` is a string literal, `package` points to a sunTimerPackage, and `kind` is a
 * sunTimerEntryKind without its prefix. `mem` is not NULL.
 *
 *   SUNTIMER_ENTER(name, mem, package, kind);  the last declaration of a block
 *   SUNTIMER_LEAVE(result)                     in the same block; gives `result`, an int
 *
 * Calls.
 *
 *   SUNTIMER_CALL(mem, timer, call)           times a call that gives an int
 *   SUNTIMER_CALL_IF(mem, test, timer, call)  the same, only where `test` holds
 *   SUNTIMER_CALL_ALONE(timer, call)          the same where no solver is at hand; slower
 *   SUNTIMER_CALL_POINTER(timer, call)        as _ALONE, for a call that gives a pointer
 *
 * Steps. These are expressions, and do nothing outside an entry point of the kind STEPS. A
 * step is filed at the next attempt or at the return, so each needs an attempt before it.
 *
 *   SUNTIMER_RECORDING(mem)             whether the ones below may record, to skip dear work
 *   SUNTIMER_ATTEMPT(mem)               an attempt at a step begins
 *   SUNTIMER_REJECT(mem, cause)         it failed; `cause` is a sunTimerCause
 *   SUNTIMER_BLAME(mem, index)          this component had the largest weighted error
 *   SUNTIMER_STEP(mem, t, h, order)     it succeeded, and led from t - h to t
 *   SUNTIMER_WATCH(mem)                 the solver's sunTimerWatch inside any entry point, or NULL
 *
 * Counters are taken as their change across an entry point. One inside another of the same solver
 * leaves them to the outer one. The last two macros read them if a jump has left the solver inside.
 *
 *   SUNTIMER_RECOUNT(mem, call)   around an int call that zeroes counters inside an entry point
 *   SUNTIMER_RESTART(mem)         before a solver is initialized anew, while its counters stand
 *   SUNTIMER_FREE(mem)            before any part of a solver is freed
 *
 * These functions need no solver.
 *
 *   SUNTimer_ProbePattern(pattern)       of the calling thread's open entry point, or else its next
 *   SUNTimer_ProbeJacobianCheck(check)   replaces the process's result so far
 *   SUNTimer_ProbeName(function, name)   `name` must last as long as the function
 *   SUNTimer_ProbeNameOf(function)       that name, or else "user"
 */
#ifndef SUNTIMER_PROBE_H
#define SUNTIMER_PROBE_H

#include <sundials/sundials_config.h>

#ifdef SUNDIALS_USE_INSTRUMENTATION

#include "api/fast_path.h"

/* clang-format off */
#define SUNTIMER_MEMBER sunTimerHandle suntimer;

#define SUNTIMER_ENTER(name, mem, package, kind) \
  static sunTimerSite suntimer_site = {name, package, SUNTIMER_ENTRY_##kind, 0}; \
  sunTimerEntry suntimer_entry; \
  SUNTimer_ProbeEnter(&suntimer_entry, &suntimer_site, &(mem)->suntimer, (mem), SUNTIMER_STACK(), \
                      SUNTIMER_CALLER())
#define SUNTIMER_LEAVE(result) SUNTimer_ProbeLeave(&suntimer_entry, (result))

#define SUNTIMER_CALL(mem, timer, call) \
  (sunTimerOpen(&(mem)->suntimer, SUNTIMER_BUILTIN_##timer), \
   sunTimerCloseWith(&(mem)->suntimer, SUNTIMER_BUILTIN_##timer, (call)))
#define SUNTIMER_CALL_IF(mem, test, timer, call) ((test) ? SUNTIMER_CALL(mem, timer, call) : (call))
#define SUNTIMER_CALL_ALONE(timer, call) \
  SUNTimer_ProbeClose(NULL, SUNTIMER_BUILTIN_##timer, \
                      (SUNTimer_ProbeOpen(NULL, SUNTIMER_BUILTIN_##timer), (call)))
#define SUNTIMER_CALL_POINTER(timer, call) \
  sunTimerCloseAloneWithPointer(SUNTIMER_BUILTIN_##timer, \
                                (SUNTimer_ProbeOpen(NULL, SUNTIMER_BUILTIN_##timer), (call)))

#define SUNTIMER_RECORDING(mem) SUNTIMER_LIKELY((mem)->suntimer.live)
#define SUNTIMER_IF_RECORDING(mem, action) (SUNTIMER_RECORDING(mem) ? (void)(action) : (void)0)
#define SUNTIMER_ATTEMPT(mem) SUNTIMER_IF_RECORDING(mem, sunTimerAttempt(&(mem)->suntimer))
#define SUNTIMER_REJECT(mem, cause) \
  SUNTIMER_IF_RECORDING(mem, SUNTimer_ProbeReject(&(mem)->suntimer, (cause)))
#define SUNTIMER_BLAME(mem, index) \
  SUNTIMER_IF_RECORDING(mem, SUNTimer_ProbeBlame(&(mem)->suntimer, (index)))
#define SUNTIMER_STEP(mem, t, h, order) \
  SUNTIMER_IF_RECORDING(mem, sunTimerStep(&(mem)->suntimer, (double)(t), (double)(h), (order)))
#define SUNTIMER_WATCH(mem) sunTimerWatchOf(&(mem)->suntimer)

#define SUNTIMER_RECOUNT(mem, call) \
  sunTimerZeroedWith(&(mem)->suntimer, \
                     (SUNTimer_ProbeEvent(&(mem)->suntimer, SUNTIMER_EVENT_ZEROING), (call)))
#define SUNTIMER_RESTART(mem) SUNTimer_ProbeEvent(&(mem)->suntimer, SUNTIMER_EVENT_RESTART)
#define SUNTIMER_FREE(mem) \
  SUNTIMER_IF_RECORDING(mem, SUNTimer_ProbeEvent(&(mem)->suntimer, SUNTIMER_EVENT_FREE))
/* clang-format on */

#else

#define SUNTIMER_MEMBER
#define SUNTIMER_ENTER(name, mem, package, kind)
#define SUNTIMER_LEAVE(result) result
#define SUNTIMER_CALL(mem, timer, call) call
#define SUNTIMER_CALL_IF(mem, test, timer, call) call
#define SUNTIMER_CALL_ALONE(timer, call) call
#define SUNTIMER_CALL_POINTER(timer, call) call
#define SUNTIMER_RECORDING(mem) 0
#define SUNTIMER_ATTEMPT(mem) ((void)0)
#define SUNTIMER_REJECT(mem, cause) ((void)0)
#define SUNTIMER_BLAME(mem, index) ((void)0)
#define SUNTIMER_STEP(mem, t, h, order) ((void)0)
#define SUNTIMER_RECOUNT(mem, call) call
#define SUNTIMER_RESTART(mem) ((void)0)
#define SUNTIMER_FREE(mem) ((void)0)
#define SUNTimer_ProbePattern(pattern) ((void)(pattern))
#define SUNTimer_ProbeJacobianCheck(check) ((void)(check))
#define SUNTimer_ProbeName(function, name) ((void)(function), (void)(name))

#endif
#endif
