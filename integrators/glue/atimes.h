/* Times the product that a Krylov solver calls back for: the package's *LsATimes.
 *
 *   SUNTIMER_TIMED_ATIMES(function)    what the linear solver is given in its place
 *   SUNTIMER_DEFINE_ATIMES(function);  defines that, at the end of the function's own file
 *
 * There the compiler can inline the function, which spares a call in each Krylov iteration. */
#ifndef SUNTIMER_ATIMES_H
#define SUNTIMER_ATIMES_H

#ifdef SUNDIALS_USE_INSTRUMENTATION

#ifdef __GNUC__
#define SUNTIMER_INLINES_CALLS __attribute__((flatten))
#else
#define SUNTIMER_INLINES_CALLS
#endif

#ifdef SUNTIMER_OWN
SUNTIMER_PRIVATE int SUNTIMER_OWN(ATimes)(void* mem, N_Vector v, N_Vector z);
/* Reads the linear solver's settings, now that it is known to be in use. */
SUNTIMER_PRIVATE SUNTIMER_COLD void SUNTIMER_OWN(RereadLinear)(void* mem);
#endif

#define SUNTIMER_TIMED_ATIMES(function) SUNTIMER_OWN(ATimes)

/* clang-format off */
#define SUNTIMER_DEFINE_ATIMES(function) \
  SUNTIMER_LOCAL_NAME(function); \
  SUNTIMER_INLINES_CALLS int SUNTIMER_OWN(ATimes)(void* solver, N_Vector v, N_Vector z) { \
    struct SUNTIMER_SOLVER_STRUCT* const mem = (struct SUNTIMER_SOLVER_STRUCT*)solver; \
    if (SUNTIMER_UNLIKELY(!mem->suntimer_wrapping.has_read_linear)) \
      SUNTIMER_OWN(RereadLinear)(mem); \
    return SUNTIMER_CALL(mem, ATIMES, SUNTIMER_SELF(function)(mem, v, z)); \
  } \
  struct sunTimerUnused
/* clang-format on */

#else

#define SUNTIMER_TIMED_ATIMES(function) function

#endif
#endif
