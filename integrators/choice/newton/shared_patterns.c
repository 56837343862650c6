/* Each place is filled once, and what it points to never changes, so readers need no lock. */
#include "shared_patterns.h"

#include <stdlib.h>
#include <string.h>

#include "choice/host.h"
#include "system/atomic.h"

/* Together they hold at most about 30 MB. Programs have few integrators with a larger pattern. */
enum { MOST_PATTERNS = 32, MOST_ENTRIES = 1 << 16 };

struct sunTimerSharedPattern {
  const struct sunTimerProblem* problem;
  sunTimerCallback function;
  sunTimerSparse entries;
  void* results[SHARED_RESULTS];
};

static void* patterns[MOST_PATTERNS];

/* Neighbouring cells tend to be alike. */
static CHOICE_THREAD_LOCAL sunTimerSharedPattern* latest;

/* Returns whether the place was still empty. */
static int fillOnce(void** place, void* value) {
#ifdef _MSC_VER
  return _InterlockedCompareExchangePointer(place, value, NULL) == NULL;
#else
  void* empty = NULL;
  return __atomic_compare_exchange_n(place, &empty, value, 0, __ATOMIC_RELEASE, __ATOMIC_RELAXED);
#endif
}

static int isFor(const sunTimerSharedPattern* shared, const sunTimerOffer* offer) {
  return shared && shared->problem == offer->problem && shared->function == offer->function &&
         shared->entries.column_count == offer->length;
}

static int areEqual(const sunTimerSparse* a, const sunTimerSparse* b) {
  return memcmp(a->start, b->start, ((size_t)a->column_count + 1) * sizeof *a->start) == 0 &&
         memcmp(a->rows, b->rows, (size_t)sunTimerSparseCount(a) * sizeof *a->rows) == 0;
}

/* With `pattern`, one that is equal to it. */
static sunTimerSharedPattern* search(const sunTimerOffer* offer, const sunTimerSparse* pattern) {
  for (int i = 0; i < MOST_PATTERNS; i++) {
    sunTimerSharedPattern* shared = SUNTIMER_LOAD(patterns[i]);
    if (isFor(shared, offer) && (!pattern || areEqual(&shared->entries, pattern))) return shared;
  }
  return NULL;
}

static sunTimerSharedPattern* keep(const sunTimerOffer* offer, const sunTimerSparse* pattern) {
  const int n = pattern->column_count;
  const int count = sunTimerSparseCount(pattern);
  if (count > MOST_ENTRIES || n > MOST_ENTRIES) return NULL;
  sunTimerSharedPattern* shared = calloc(1, sizeof *shared);
  if (shared && sunTimerSparseCreate(&shared->entries, n, n, count, 0) == SPARSE_OK) {
    shared->problem = offer->problem;
    shared->function = offer->function;
    memcpy(shared->entries.start, pattern->start, ((size_t)n + 1) * sizeof *pattern->start);
    memcpy(shared->entries.rows, pattern->rows, (size_t)count * sizeof *pattern->rows);
    for (int i = 0; i < MOST_PATTERNS; i++) {
      if (fillOnce(&patterns[i], shared)) return shared;
    }
    sunTimerSparseFree(&shared->entries);
  }
  free(shared);
  return NULL;
}

sunTimerSharedPattern* sunTimerSharedFind(const sunTimerOffer* offer) {
  return isFor(latest, offer) ? latest : search(offer, NULL);
}

sunTimerSharedPattern* sunTimerSharedAdd(const sunTimerOffer* offer,
                                         const sunTimerSparse* pattern) {
  latest = search(offer, pattern);
  if (!latest) latest = keep(offer, pattern);
  return latest;
}

const sunTimerSparse* sunTimerSharedEntries(const sunTimerSharedPattern* shared) {
  return &shared->entries;
}

int sunTimerSharedRecall(const sunTimerSharedPattern* shared, sunTimerSharedResult which,
                         void* result, size_t bytes) {
  const void* known = shared ? SUNTIMER_LOAD(shared->results[which]) : NULL;
  if (known) memcpy(result, known, bytes);
  return known != NULL;
}

void sunTimerSharedRemember(sunTimerSharedPattern* shared, sunTimerSharedResult which,
                            const void* result, size_t bytes) {
  void* copy = shared ? malloc(bytes) : NULL;
  if (!copy) return;
  memcpy(copy, result, bytes);
  if (!fillOnce(&shared->results[which], copy)) free(copy);
}
