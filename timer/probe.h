/* The probes that the patches put into SUNDIALS. Not a public interface.
 *
 * `mem` points to a solver's private struct, which ends in the member `void* suntimer` and starts
 * out zeroed. `timer` is a name from profile/builtin.h. With the option off, each macro is the bare
 * call or nothing.
 *
 *   SUNTIMER_CALL(mem, timer, call)           times a call that gives an int
 *   SUNTIMER_CALL_IF(mem, test, timer, call)  the same, only where `test` holds
 *   SUNTIMER_CALL_ALONE(timer, call)          the same where no solver is at hand; slower
 *   SUNTIMER_CALL_POINTER(timer, call)        as _ALONE, for a call that gives a pointer
 *
 *   SUNTIMER_ENTRY(name, type, mem, package, steps)  right after an entry point's opening brace
 *   SUNTIMER_ENTRY_END                               right before its closing brace
 *     `name` is a string, and `mem` a void* to a `type`, or NULL. `package` points to a
 *     sunTimerPackage, or is NULL where the function only calls other entry points. `steps` says
 *     whether its time belongs on the timeline.
 *
 * A solver's counters are taken as their change across its entry point. An entry point inside
 * another one of the same object leaves them to the outer one.
 *
 *   SUNTIMER_RECOUNT(mem, call)   around an int call that zeroes counters inside an entry point
 *
 * Steps. These are void expressions, and do nothing outside an entry point with `steps`.
 *
 *   SUNTIMER_RECORDING(mem)             whether the ones below would record, to skip dear work
 *   SUNTIMER_ATTEMPT(mem)               an attempt at a step begins
 *   SUNTIMER_REJECT(mem, cause)         it failed; `cause` is a sunTimerCause
 *   SUNTIMER_BLAME(mem, index)          this component had the largest weighted error
 *   SUNTIMER_STEP(mem, t, h, order)     it succeeded, and led from t - h to t
 *   SUNTIMER_RESTART(mem)               outside any entry point: the next step starts afresh
 *
 *   SUNTIMER_FAIL(mem, code)   the entry point is about to return this failure; `mem` may be NULL
 */
#ifndef SUNTIMER_PROBE_H
#define SUNTIMER_PROBE_H

#include <sundials/sundials_config.h>

#ifdef SUNDIALS_USE_INSTRUMENTATION

#include "profile/builtin.h"

enum { SUNTIMER_MAX_COUNTERS = 40 };

/* A solver's configuration when it is entered. Strings are literals. A number that does not apply,
 * or that has been given before and is dear to find again, stays at its preset of -1. */
typedef struct {
  const char *method, *linear_solver, *preconditioner; /* preset to "none" */
  double unknowns, rtol, atol_min, atol_max, krylov_dimension;
  double t; /* where the next step will begin; preset to 0 */
} sunTimerSetup;

/* How to read one package's solvers. Both functions run at every entry, so they are cheap. They
 * must cope with a solver that is not yet initialized, never communicate, and change nothing. */
typedef struct {
  const char* name;
  const char* const* counter_names;
  int counter_count;
  void (*describe)(void* mem, sunTimerSetup* setup);
  void (*count)(void* mem, long* counters); /* fills all counter_count of them */
} sunTimerPackage;

#include "record/fast_path.h"

#else

#define SUNTIMER_CALL(mem, timer, call) call
#define SUNTIMER_CALL_IF(mem, test, timer, call) call
#define SUNTIMER_CALL_ALONE(timer, call) call
#define SUNTIMER_CALL_POINTER(timer, call) call
#define SUNTIMER_ENTRY(name, type, mem, package, steps)
#define SUNTIMER_ENTRY_END
#define SUNTIMER_RECOUNT(mem, call) call
#define SUNTIMER_RECORDING(mem) 0
#define SUNTIMER_ATTEMPT(mem) ((void)0)
#define SUNTIMER_REJECT(mem, cause) ((void)0)
#define SUNTIMER_BLAME(mem, index) ((void)0)
#define SUNTIMER_STEP(mem, t, h, order) ((void)0)
#define SUNTIMER_RESTART(mem) ((void)0)
#define SUNTIMER_FAIL(mem, code) ((void)0)

#endif
#endif
