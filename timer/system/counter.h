/* The CPU's cycle counter, read inline. */
#ifndef SUNTIMER_COUNTER_H
#define SUNTIMER_COUNTER_H

#include <stdint.h>

/* Readings may wrap around, so only their differences have a meaning. */
typedef uint64_t sunTimerTicks;

#if defined(SUNTIMER_TEST_CLOCK)
#define SUNTIMER_COUNTER_NAME "test"
#define SUNTIMER_TEST_TICK (1.0 / 1048576)
extern sunTimerTicks sunTimerTestClock;
static inline sunTimerTicks sunTimerCounter(void) { return sunTimerTestClock; }
#elif defined(__GNUC__) && defined(__x86_64__) && defined(__linux__)
#define SUNTIMER_COUNTER_NAME "tsc"
static __inline sunTimerTicks sunTimerCounter(void) { return __builtin_ia32_rdtsc(); }
#elif defined(__GNUC__) && defined(__aarch64__) && !defined(_WIN32)
#define SUNTIMER_COUNTER_NAME "cntvct"
static __inline sunTimerTicks sunTimerCounter(void) {
  sunTimerTicks ticks;
  __asm__ __volatile__("mrs %0, cntvct_el0" : "=r"(ticks));
  return ticks;
}
#else
/* Nothing tells us here whether a counter can be trusted, so this one is never read. */
#define SUNTIMER_COUNTER_NAME ""
static __inline sunTimerTicks sunTimerCounter(void) { return 0; }
#endif

/* Whether `now` is at or past `deadline`. */
static __inline int sunTimerIsDue(sunTimerTicks now, sunTimerTicks deadline) {
  return (int64_t)(now - deadline) >= 0;
}

static __inline sunTimerTicks sunTimerLater(sunTimerTicks a, sunTimerTicks b) {
  return sunTimerIsDue(a, b) ? a : b;
}

/* The ticks from `start` to `now`, or 0 if the clock has stepped back. */
static __inline sunTimerTicks sunTimerSince(sunTimerTicks start, sunTimerTicks now) {
  return sunTimerIsDue(now, start) ? now - start : 0;
}

#endif
