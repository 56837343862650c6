/* Reads a clock, for the programs whose stacks are sampled. */
#ifndef SUNTIMER_TESTS_STACKS_SECONDS_H
#define SUNTIMER_TESTS_STACKS_SECONDS_H

#include <time.h>

static inline double secondsOn(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

#endif
