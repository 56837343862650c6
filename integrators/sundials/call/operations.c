#include "operations.h"

#include "layouts.h"

/* What each library defines. A process has a copy in each package, of which it uses the first. Once
 * this is full, the oldest give way. */
enum { MAX_LIBRARIES = 32 };
static sunTimerOperations own[MAX_LIBRARIES];
static unsigned learned; /* shared */

void sunTimerOperationsLearn(sunTimerFinder find, const void* library) {
  sunTimerOperations found = {.dense = {.setup = find(library, "SUNLinSolSetup_Dense")},
                              .lapack = {.setup = find(library, "SUNLinSolSetup_LapackDense")}};
  if (!found.dense.setup && !found.lapack.setup && !find(library, "N_VLinearSum_Serial")) return;
#define FIND(name, place) found.vector.name = find(library, "N_V" #name "_Serial");
  SUNTIMER_VECTOR_OPERATIONS(FIND)
#undef FIND
  found.dense.solve = find(library, "SUNLinSolSolve_Dense");
  found.lapack.solve = find(library, "SUNLinSolSolve_LapackDense");
  own[learned % MAX_LIBRARIES] = found;
  __atomic_store_n(&learned, learned + 1, __ATOMIC_RELEASE);
}

static int ownCount(void) {
  const unsigned count = __atomic_load_n(&learned, __ATOMIC_ACQUIRE);
  return count < MAX_LIBRARIES ? (int)count : MAX_LIBRARIES;
}

/* The place of a function among some operations, or NULL. */
static sunTimerCallback* placeOf(sunTimerCallback function, sunTimerCallback* operations,
                                 sunTimerSlots slots) {
  for (int slot = slots.first; function && slot <= slots.last; slot++) {
    if (operations[slot] == function) return &operations[slot];
  }
  return NULL;
}

int sunTimerReplaceVectorOperations(void* vector, const sunTimerVectorOperations* ours) {
  const sunTimerSlots sum_slots = SUNTIMER_LINEAR_SUM_SLOTS;
  sunTimerCallback* operations = ((sunTimerCallback**)vector)[1];
  if (placeOf(ours->LinearSum, operations, sum_slots)) return 1;
  for (int i = 0; i < ownCount(); i++) {
    const sunTimerVectorOperations* serial = &own[i].vector;
    sunTimerCallback* first = placeOf(serial->LinearSum, operations, sum_slots);
    if (!first) continue;
#define REPLACE(name, place)                                                                       \
  if (!first[place] || first[place] == serial->name) first[place] = ours->name;
    SUNTIMER_VECTOR_OPERATIONS(REPLACE)
#undef REPLACE
    return 1;
  }
  return 0;
}

/* The place of a solver's setup, which its solve follows; NULL unless both are `theirs`. */
static sunTimerCallback* setupOf(const sunTimerDenseOperations* theirs,
                                 sunTimerCallback* operations) {
  const sunTimerSlots setup_slots = {.first = 7, .last = 8}; /* release 7.5 has added one before */
  sunTimerCallback* setup = placeOf(theirs->setup, operations, setup_slots);
  return setup && setup[1] == theirs->solve ? setup : NULL;
}

static void replace(sunTimerCallback* setup, const sunTimerDenseOperations* ours) {
  setup[0] = ours->setup;
  setup[1] = ours->solve;
}

void sunTimerReplaceDenseOperations(const sunTimerFunctions* functions, void* solver,
                                    long long most_for_lapack, const sunTimerOperations* ours) {
  sunTimerCallback* operations = ((sunTimerCallback**)solver)[sunTimerSolverOperations(functions)];
  for (int i = 0; i < ownCount(); i++) {
    sunTimerCallback* dense = setupOf(&own[i].dense, operations);
    sunTimerCallback* lapack = setupOf(&own[i].lapack, operations);
    if (dense) replace(dense, &ours->dense);
    if (lapack && sunTimerIndexAt(functions, sunTimerContentOf(solver), 0) <= most_for_lapack)
      replace(lapack, &ours->lapack);
  }
}
