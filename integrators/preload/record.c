/* Finds records by the address of SUNDIALS' object. There is no lock, so no fork, signal or
 * cancelled thread can leave one taken. */
#include "record.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKET_BITS = 14 };

typedef struct Slot {
  Record record;
  const void* key; /* shared; NULL while the slot is free */
  struct Slot* next;
} Slot;

__thread Position position;
static __thread Slot* last_found;
static Slot* buckets[1 << BUCKET_BITS];

static Slot** bucketOf(const void* mem) {
  return &buckets[(uintptr_t)mem * 0x9E3779B97F4A7C15U >> (64 - BUCKET_BITS)];
}

static int holds(const Slot* slot, const void* mem) {
  return __atomic_load_n(&slot->key, __ATOMIC_ACQUIRE) == mem;
}

Record* recordFind(const void* mem) {
  if (!mem) return NULL;
  if (last_found && holds(last_found, mem)) return &last_found->record;
  Slot* slot = __atomic_load_n(bucketOf(mem), __ATOMIC_ACQUIRE);
  while (slot && !holds(slot, mem)) slot = slot->next;
  if (!slot) return NULL;
  last_found = slot;
  return &slot->record;
}

static Slot* claimSlot(const void* mem) {
  Slot** bucket = bucketOf(mem);
  Slot* first = __atomic_load_n(bucket, __ATOMIC_ACQUIRE);
  for (Slot* slot = first; slot; slot = slot->next) {
    const void* none = NULL;
    if (holds(slot, NULL) &&
        __atomic_compare_exchange_n(&slot->key, &none, mem, 0, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
      return slot;
  }
  const int saved = errno;
  Slot* slot = calloc(1, sizeof *slot);
  errno = saved;
  if (!slot) return NULL;
  slot->key = mem;
  slot->next = first;
  while (!__atomic_compare_exchange_n(bucket, &slot->next, slot, 0, __ATOMIC_RELEASE,
                                      __ATOMIC_ACQUIRE)) {
  }
  return slot;
}

Record* recordCreate(void* mem) {
  /* The last object at this address may have gone unseen, with its library. */
  Record* stale = recordFind(mem);
  if (stale) recordRelease(stale);
  Slot* slot = claimSlot(mem);
  if (!slot) return NULL;
  slot->record.solver.mem = mem;
  return &slot->record;
}

void recordRelease(Record* record) {
  if (position.record == record) position.record = NULL;
  free(record->solver.tolerances.atols);
  free(record->sensitivities.unperturbed);
  free(record->differential);
  memset(record, 0, sizeof *record);
  __atomic_store_n(&((Slot*)record)->key, NULL, __ATOMIC_RELEASE);
}

Solver* preloadCurrentSolver(void) { return position.record ? &position.record->solver : NULL; }
