#include "agreement.h"

#include <stdint.h>

void sunTimerRanksSum(sunTimerRanks ranks, sunTimerReal* values, int count) {
  if (ranks.vector && count > 0) {
    ranks.functions->N_VDotProdMultiAllReduce(count, ranks.vector, values);
  }
}

sunTimerSparseStatus sunTimerRanksAgree(sunTimerRanks ranks, sunTimerSparseStatus status) {
  enum { FAILURES, FATAL_ONES, COUNTS };
  const int is_fatal = status != SPARSE_OK && status != SPARSE_RECOVERABLE;
  sunTimerReal counts[COUNTS] = {[FAILURES] = status ? 1 : 0, [FATAL_ONES] = is_fatal ? 1 : 0};
  sunTimerRanksSum(ranks, counts, COUNTS);
  if (counts[FATAL_ONES] > 0) return is_fatal ? status : SPARSE_FAILED;
  return counts[FAILURES] > 0 ? SPARSE_RECOVERABLE : SPARSE_OK;
}

/* Each bit of a hash must be set on all ranks or on none. */
int sunTimerRanksShare(sunTimerRanks ranks, const char* text) {
  enum { BITS = 32 };
  uint32_t hash = 2166136261U;
  for (; *text; text++) hash = (hash ^ (unsigned char)*text) * 16777619U;
  sunTimerReal counts[BITS + 1] = {[BITS] = 1};
  for (int bit = 0; bit < BITS; bit++) counts[bit] = (sunTimerReal)(hash >> bit & 1);
  sunTimerRanksSum(ranks, counts, BITS + 1);
  for (int bit = 0; bit < BITS; bit++) {
    if (counts[bit] != 0 && counts[bit] != counts[BITS]) return 0;
  }
  return 1;
}
