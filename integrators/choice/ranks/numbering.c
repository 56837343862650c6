/* Ranks that still share a range of numbers each draw a place in it. Those that drew the same place
 * share a smaller range, and draw again. */
#include "numbering.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Ranks that are together after the first of these have equal values, and need their clocks. */
enum { DRAWS_BY_VALUES = 32, MOST_DRAWS = 10000 };

static uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
  return hash ^ hash >> 32;
}

static uint64_t hashOf(const sunTimerReal* values, int length) {
  uint64_t hash = mix(1, (uint64_t)length);
  for (int i = 0; i < length; i++) {
    const double value = (double)values[i];
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    hash = mix(hash, bits);
  }
  return hash;
}

static int hasSharedPlace(const sunTimerReal* takers, int count) {
  for (int place = 0; place < count; place++) {
    if (takers[place] > 1) return 1;
  }
  return 0;
}

sunTimerSparseStatus sunTimerNumberRanks(sunTimerRanks ranks, const sunTimerReal* values,
                                         int length, sunTimerRankNumber* number) {
  sunTimerReal total = 1;
  sunTimerRanksSum(ranks, &total, 1);
  const int count = (int)total;
  sunTimerReal* takers = sunTimerSparseArray((size_t)count, sizeof *takers);
  const sunTimerSparseStatus status =
      sunTimerRanksAgree(ranks, takers ? SPARSE_OK : SPARSE_NO_MEMORY);
  uint64_t random = hashOf(values, length);
  int first = 0, size = count, is_shared = 1;
  for (int draw = 0; takers && !status && is_shared && draw < MOST_DRAWS; draw++) {
    random = mix(random, (uint64_t)draw);
    if (draw >= DRAWS_BY_VALUES) random = mix(mix(random, (uint64_t)clock()), (uintptr_t)takers);
    const int place = first + (int)(random % (uint64_t)size);
    memset(takers, 0, (size_t)count * sizeof *takers);
    takers[place] = 1;
    sunTimerRanksSum(ranks, takers, count);
    const int range = first;
    for (int before = range; before < place; before++) first += (int)takers[before];
    size = (int)takers[place];
    is_shared = hasSharedPlace(takers, count);
  }
  free(takers);
  if (status) return status;
  if (is_shared) return SPARSE_FAILED;
  *number = (sunTimerRankNumber){.own = first, .count = count};
  return SPARSE_OK;
}
