/* The floating-point environment, which is the program's. */
#ifndef SUNTIMER_FLOATING_POINT_H
#define SUNTIMER_FLOATING_POINT_H

#include <fenv.h>

/* MinGW's fesetenv restores only the x87 unit. */
#if defined(__MINGW32__) && defined(__SSE__)
#include <xmmintrin.h>
#define SUNTIMER_KEEPS_SSE_APART
#endif

typedef struct {
  fenv_t environment;
#ifdef SUNTIMER_KEEPS_SSE_APART
  unsigned sse;
#endif
} sunTimerFloatingPoint;

/* Saves the flags and the traps, and turns the traps off. */
static inline void sunTimerHoldFloatingPoint(sunTimerFloatingPoint* saved) {
#ifdef SUNTIMER_KEEPS_SSE_APART
  saved->sse = _mm_getcsr();
  _mm_setcsr(saved->sse | _MM_MASK_MASK);
#endif
  (void)feholdexcept(&saved->environment);
}

static inline void sunTimerRestoreFloatingPoint(const sunTimerFloatingPoint* saved) {
  (void)fesetenv(&saved->environment);
#ifdef SUNTIMER_KEEPS_SSE_APART
  _mm_setcsr(saved->sse);
#endif
}

#endif
