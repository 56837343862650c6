/* The hooks that show a solver's attempts and function calls to its watch (timer/notes/evidence/).
 *
 *   SUNTIMED_FEVAL(function, (arguments))   times a call of the problem's function
 *   SUNTIMER_SOLVED(mem, converged)         an attempt has a result, which is yet to be tested
 *   SUNTIMER_RETURNING(mem, kind, ...)      an entry point is about to return
 *
 * A solver keeps its own copy of whether calls are wanted, which is cheaper to ask. */
#ifndef SUNTIMER_EVIDENCE_H
#define SUNTIMER_EVIDENCE_H

#define SUNTIMED_FEVAL(function, arguments)                                                        \
  SUNTIMER_CALL_FEVAL(SUNTIMER_SOLVER, function, arguments)

#ifdef SUNDIALS_USE_INSTRUMENTATION

#include "../notes/evidence/watch.h"

/* clang-format off */
#define SUNTIMER_CALL_FEVAL(mem, function, arguments) \
  (SUNTIMER_LIKELY((mem)->suntimer_skips_calls) ? SUNTIMER_CALL(mem, FEVAL, function arguments) : \
   SUNTIMER_OWN(CloseWatched)(mem, (SUNTIMER_OWN(OpenWatched)(mem), function arguments), \
                           (sunTimerFunction)(function), SUNTIMER_OPERANDS arguments))

/* The time, the state and the result among a function's arguments, which their number tells. */
#define SUNTIMER_OPERANDS(...) SUNTIMER_EXPANDED(SUNTIMER_SIXTH(__VA_ARGS__, \
  SUNTIMER_OF_RESIDUAL, SUNTIMER_OF_SLOPE, SUNTIMER_OF_SYSTEM, 0)(__VA_ARGS__))
#define SUNTIMER_SIXTH(first, second, third, fourth, fifth, sixth, ...) sixth
#define SUNTIMER_OF_RESIDUAL(t, state, slope, result, data) (double)(t), state, result
#define SUNTIMER_OF_SLOPE(t, state, result, data) (double)(t), state, result
#define SUNTIMER_OF_SYSTEM(state, result, data) 0, state, result

#define SUNTIMER_SOLVED(mem, converged) do { \
    sunTimerWatch* const suntimer_watch = SUNTIMER_WATCH(mem); \
    if (SUNTIMER_LIKELY(suntimer_watch) && \
        SUNTIMER_UNLIKELY(sunTimerWatchWantsAttempt(suntimer_watch, converged))) \
      SUNTIMER_OWN(WatchAttempt)(mem, converged); \
  } while (0)

#define SUNTIMER_RETURNING(mem, kind, target, flag) \
  ((SUNTIMER_ENTRY_##kind == SUNTIMER_ENTRY_STEPS || SUNTIMER_ENTRY_##kind == SUNTIMER_ENTRY_SOLVE) \
   && SUNTIMER_UNLIKELY(sunTimerWatchWantsReturn(&(mem)->suntimer_approach, (double)(target), flag)) \
   ? SUNTIMER_OWN(WatchReturn)(mem, flag) : (void)0)
/* clang-format on */

#ifdef SUNTIMER_OWN
SUNTIMER_PRIVATE void SUNTIMER_OWN(WatchAttempt)(void* mem, int converged);
SUNTIMER_PRIVATE void SUNTIMER_OWN(WatchReturn)(void* mem, int flag);
/* Around a call that may be wanted. The second returns `flag`, which `function` has returned. */
SUNTIMER_PRIVATE void SUNTIMER_OWN(OpenWatched)(void* mem);
SUNTIMER_PRIVATE int SUNTIMER_OWN(CloseWatched)(void* mem, int flag, sunTimerFunction function,
                                                double t, N_Vector state, N_Vector result);
#endif

#else

#define SUNTIMER_CALL_FEVAL(mem, function, arguments) function arguments
#define SUNTIMER_SOLVED(mem, converged) ((void)0)

#endif
#endif
