/* The program's errno and floating-point flags, kept from arithmetic that may overflow or trap. */
#ifndef SUNTIMER_PROGRAM_STATE_H
#define SUNTIMER_PROGRAM_STATE_H

#include <errno.h>
#include <fenv.h>

/* MinGW's fesetenv restores only the x87 unit. */
#if defined(__MINGW32__) && defined(__SSE__)
#include <xmmintrin.h>
#define SUNTIMER_KEEPS_SSE_APART
#endif

typedef struct {
  int error;
  fenv_t environment;
#ifdef SUNTIMER_KEEPS_SSE_APART
  unsigned sse;
#endif
} sunTimerProgramState;

/* Saves errno, the flags and the traps, and turns the traps off. */
static inline void sunTimerKeep(sunTimerProgramState* saved) {
  saved->error = errno;
#ifdef SUNTIMER_KEEPS_SSE_APART
  saved->sse = _mm_getcsr();
  _mm_setcsr(saved->sse | _MM_MASK_MASK);
#endif
  (void)feholdexcept(&saved->environment);
}

static inline void sunTimerRestore(const sunTimerProgramState* saved) {
  (void)fesetenv(&saved->environment);
#ifdef SUNTIMER_KEEPS_SSE_APART
  _mm_setcsr(saved->sse);
#endif
  errno = saved->error;
}

#endif
