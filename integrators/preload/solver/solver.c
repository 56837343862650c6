/* Finds records by the address of SUNDIALS' object. There is no lock, so no fork, signal or
 * cancelled thread can leave one taken. */
#include "solver.h"

#include <stdlib.h>

#include "preload/loader/thunks.h"

enum { BUCKET_BITS = 14 };

typedef struct Slot {
  const void* key; /* shared; NULL while the slot is free */
  struct Slot* next;
  Solver solver; /* last, since the caller's bytes follow it */
} Slot;

__thread Position position;
static __thread Slot* last_found;
static Slot* buckets[1 << BUCKET_BITS];

static unsigned kinds_created; /* shared */

unsigned solverKindsCreated(void) { return __atomic_load_n(&kinds_created, __ATOMIC_RELAXED); }

static Slot** bucketOf(const void* mem) {
  return &buckets[(uintptr_t)mem * 0x9E3779B97F4A7C15U >> (64 - BUCKET_BITS)];
}

static int holds(const Slot* slot, const void* mem) {
  return __atomic_load_n(&slot->key, __ATOMIC_ACQUIRE) == mem;
}

Solver* solverFind(const void* mem) {
  if (!mem) return NULL;
  if (last_found && holds(last_found, mem)) return &last_found->solver;
  Slot* slot = __atomic_load_n(bucketOf(mem), __ATOMIC_ACQUIRE);
  while (slot && !holds(slot, mem)) slot = slot->next;
  if (!slot) return NULL;
  last_found = slot;
  return &slot->solver;
}

static Slot* claimSlot(const void* mem, size_t size) {
  Slot** bucket = bucketOf(mem);
  Slot* first = __atomic_load_n(bucket, __ATOMIC_ACQUIRE);
  for (Slot* slot = first; slot; slot = slot->next) {
    const void* none = NULL;
    if (holds(slot, NULL) &&
        __atomic_compare_exchange_n(&slot->key, &none, mem, 0, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
      return slot;
  }
  Slot* slot = calloc(1, offsetof(Slot, solver) + size);
  if (!slot) return NULL;
  slot->key = mem;
  slot->next = first;
  while (!__atomic_compare_exchange_n(bucket, &slot->next, slot, 0, __ATOMIC_RELEASE,
                                      __ATOMIC_ACQUIRE)) {
  }
  return slot;
}

static Tolerances defaultTolerances(const Library* library, sunTimerFamily family) {
  Tolerances tolerances = {.rtol = -1, .atol_min = -1};
  if (family == SUNTIMER_ARKODE && !library->entries_only) {
    tolerances.rtol = SUNTIMER_ARKODE_RTOL;
    tolerances.atol_min = SUNTIMER_ARKODE_ATOL;
  } else if (family == SUNTIMER_KINSOL && !library->entries_only) {
    tolerances.atol_min = SUNTIMER_KINSOL_FUNCTION_TOLERANCE;
  }
  tolerances.atol_max = tolerances.atol_min;
  return tolerances;
}

Solver* solverCreate(void* mem, Library* library, sunTimerKind kind, size_t size) {
  /* The last object at this address may have gone unseen, with its library. */
  Solver* stale = solverFind(mem);
  if (stale) solverRelease(stale);
  const sunTimerFunctions* functions = libraryFunctions(library, kind);
  Slot* slot = functions ? claimSlot(mem, size) : NULL;
  if (!slot) return NULL;
  if (!(solverKindsCreated() >> kind & 1))
    __atomic_fetch_or(&kinds_created, 1U << kind, __ATOMIC_RELAXED);
  const sunTimerFamily family = functions->family;
  slot->solver = (Solver){.mem = mem,
                          .functions = functions,
                          .library = library,
                          .package = library->packages[family],
                          .method = family == SUNTIMER_IDA ? "BDF" : sunTimerKinds[kind].name,
                          .unknowns = -1,
                          .tolerances = defaultTolerances(library, family)};
  return &slot->solver;
}

void solverRelease(Solver* solver) {
  Slot* slot = (Slot*)((char*)solver - offsetof(Slot, solver));
  if (position.solver == solver) position.solver = NULL;
  for (int i = 0; i < MAX_BOUND; i++) {
    if (solver->bound[i].thunk) releaseOwned(solver->bound[i].thunk);
  }
  free(solver->tolerances.atols);
  free(solver->sensitivities.unperturbed);
  free(solver->sensitivities.parameter_sizes);
  free(solver->sensitivities.atols);
  free(solver->differential);
  free(solver->roots.directions);
  free(solver->conditions.constraints);
  solver->parts = 0; /* so that a pointer that was left behind reads none of those */
  solver->differential = NULL;
  __atomic_store_n(&slot->key, NULL, __ATOMIC_RELEASE);
}
