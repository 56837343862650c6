/* Solves on eight OpenMP threads, for test_threads.py. Member i solves 2 (i + 1) times. */
#include "decay.h"

enum { THREADS = 8 };

int main(void) {
  static Decay decays[THREADS];
  for (int round = 0; round < 2; round++) {
#pragma omp parallel for num_threads(THREADS) schedule(static, 1)
    for (int i = 0; i < THREADS; i++) SUNDIALS_TIMED_FUNCTION(11, decaySolve(&decays[i], i + 1));
  }
  for (int i = 0; i < THREADS; i++) decayPrint(&decays[i]);
  return checkResult();
}
