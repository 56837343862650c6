/* Times an entry point with one line after its opening brace:
 *
 *   SUNTIMER_WRAP(kind, target, function, arguments...)              the solver comes first
 *   SUNTIMER_WRAP_FOR(solver, kind, target, function, arguments...)  `solver` finds it
 *
 * `target` is the time that the call asks for, or 0.
 *
 * The line enters the timer, calls the function again and returns its result. That second call
 * passes the line by and runs the body. So every `return` is seen, and error messages keep their
 * __func__ and __LINE__. The file ends in SUNTIMER_LOCAL_NAME(function). */
#ifndef SUNTIMER_WRAP_H
#define SUNTIMER_WRAP_H

#if defined(__GNUC__) && !defined(_WIN32)
#define SUNTIMER_PRIVATE extern __attribute__((visibility("hidden")))
#else
#define SUNTIMER_PRIVATE extern
#endif

/* On ELF a call by the public name may reach another library's function of that name. */
#if defined(__GNUC__) && defined(__ELF__)
#define SUNTIMER_SELF(function) SUNTIMER_OWN(Local_##function)
#define SUNTIMER_DECLARE_SELF(function)                                                            \
  SUNTIMER_PRIVATE __typeof__(function) SUNTIMER_SELF(function)
#define SUNTIMER_LOCAL_NAME(function)                                                              \
  SUNTIMER_DECLARE_SELF(function) __attribute__((alias(#function)))
#else
#define SUNTIMER_SELF(function) function
#define SUNTIMER_DECLARE_SELF(function) struct sunTimerUnused
#define SUNTIMER_LOCAL_NAME(function) struct sunTimerUnused
#endif

typedef struct {
  int second_call;     /* the next call of an entry point is the wrapper's own */
  int only_query;      /* the entry point being entered does not use the linear solver */
  int has_read_linear; /* the linear solver's settings, since that entry point began */
} sunTimerWrapping;

/* clang-format off */
#define SUNTIMER_FIRST(first, ...) first
#define SUNTIMER_EXPANDED(code) code /* makes MSVC's preprocessor part __VA_ARGS__ */
#define SUNTIMER_WRAP(kind, target, function, ...) \
  SUNTIMER_WRAP_FOR(SUNTIMER_EXPANDED(SUNTIMER_FIRST(__VA_ARGS__, 0)), kind, target, function, \
                    __VA_ARGS__)

#define SUNTIMER_WRAP_FOR(solver, kind, target, function, ...) { \
  SUNTIMER_DECLARE_SELF(function); \
  struct SUNTIMER_SOLVER_STRUCT* const suntimer_solver = (struct SUNTIMER_SOLVER_STRUCT*)(solver); \
  if (suntimer_solver && !suntimer_solver->suntimer_wrapping.second_call) { \
    suntimer_solver->suntimer_wrapping.only_query = SUNTIMER_ENTRY_##kind == SUNTIMER_ENTRY_QUERY; \
    suntimer_solver->suntimer_wrapping.has_read_linear = 0; \
    { \
      SUNTIMER_ENTER(#function, suntimer_solver, &SUNTIMER_OWN(Package), kind); \
      suntimer_solver->suntimer_wrapping.second_call = 1; \
      { \
        const int suntimer_flag = SUNTIMER_SELF(function)(__VA_ARGS__); \
        SUNTIMER_RETURNING(suntimer_solver, kind, target, suntimer_flag); \
        return SUNTIMER_LEAVE(suntimer_flag); \
      } \
    } \
  } \
  if (suntimer_solver) suntimer_solver->suntimer_wrapping.second_call = 0; \
}
/* clang-format on */

#endif
