/* What each process of a round says about itself, in a file that all of them map. stress.py reads
 * it as rows of 64-bit numbers, so the order of the members counts. */
#ifndef SUNTIMER_STRESS_TALLY_H
#define SUNTIMER_STRESS_TALLY_H

#include <atomic>
#include <cstdint>

struct Tally {
  std::atomic<int64_t> pid;
  std::atomic<int64_t> calls;      /* of the right-hand side */
  std::atomic<int64_t> steps;      /* as SUNDIALS counts them, of the solves that were wound up */
  std::atomic<int64_t> late_calls; /* by threads that ran on while the process was ending */
  std::atomic<int64_t> cut;        /* threads that may have been solving at the end */
  std::atomic<int64_t> killed;     /* a signal from outside ended it */
  std::atomic<int64_t> lost;       /* it could not write at its end: SIGKILL, or a full disk */
  std::atomic<int64_t> status;     /* the wait status that it means to end with */
};

enum { MAX_PROCESSES = 32 };

#endif
