/* The least that SUNTIMER_SAMPLE=32 can cost. cmake/variant appends this to a patched tree's
 * hooks.h for the kinds `treeless` and `floor`, whose reports are of no use.
 *
 * A probe only raises a count in the solver, and reads the clock where sampling must: around rare
 * calls, and in one step of 32. `floor` also goes without the timeline and the findings' evidence.
 */
#undef SUNTIMER_MEMBER
#define SUNTIMER_MEMBER                                                                            \
  sunTimerHandle suntimer;                                                                         \
  long long floor_calls[SUNTIMER_BUILTIN_COUNT];                                                   \
  sunTimerTicks floor_ticks[SUNTIMER_BUILTIN_COUNT];

#undef SUNTIMER_CALL
#define SUNTIMER_CALL(mem, timer, call)                                                            \
  __extension__({                                                                                  \
    int floor_result;                                                                              \
    (mem)->floor_calls[SUNTIMER_BUILTIN_##timer]++;                                                \
    if (sunTimerIsSampled(SUNTIMER_BUILTIN_##timer) && SUNTIMER_LIKELY((mem)->cv_nst % 32)) {      \
      floor_result = (call);                                                                       \
    } else {                                                                                       \
      const sunTimerTicks floor_start = sunTimerCounter();                                         \
      floor_result = (call);                                                                       \
      (mem)->floor_ticks[SUNTIMER_BUILTIN_##timer] += sunTimerCounter() - floor_start;             \
    }                                                                                              \
    floor_result;                                                                                  \
  })

#ifdef SUNTIMER_FLOOR
#undef SUNTIMER_RECORDING
#define SUNTIMER_RECORDING(mem) 0
#undef SUNTIMER_CALL_FEVAL
#define SUNTIMER_CALL_FEVAL(mem, function, arguments) SUNTIMER_CALL(mem, FEVAL, function arguments)
#undef SUNTIMER_SOLVED
#define SUNTIMER_SOLVED(mem, converged) ((void)0)
#endif
