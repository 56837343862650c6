/* A solver clones all its vectors from the one that it starts from, with that one's operations. */
#include "kernels.h"

#include "choice/publish.h"
#include "operations.h"
#include "preload/alter/asked.h"
#include "preload/alter/refusal.h"
#include "preload/alter/state.h"

/* From about 300 unknowns on, an optimized LAPACK is faster than our LU. */
enum { MOST_IN_PLACE_OF_LAPACK = 256 };

static int replaceVectorOperations(const Library* library, void* vector) {
  if (library->build.real_bytes != sizeof(double)) return 0;
  const sunTimerOperations* ours = kernelOperations(library->build.index_bytes);
  return sunTimerReplaceVectorOperations(vector, &ours->vector);
}

static void beforeStart(const Library* library, const char* used_name, void* state) {
  sunTimerSpec asked;
  if (state && changeAsked(used_name, &asked) && asked.kernels == CHOICE_KERNELS_SIMD)
    replaceVectorOperations(library, state);
}

static void beforeEntry(Solver* solver, const EntryCall* call, void** data) {
  (void)data;
  const Change* change = changeOf(solver);
  if (!change || change->asked.kernels != CHOICE_KERNELS_SIMD || solver->is_refused) return;
  if (call->y && !replaceVectorOperations(solver->library, call->y)) {
    refuseChoice(solver, &change->asked, "the kernels are for serial vectors of doubles");
  } else if (call->y && solver->linear_solver) {
    sunTimerReplaceDenseOperations(solver->functions, solver->linear_solver,
                                   MOST_IN_PLACE_OF_LAPACK,
                                   kernelOperations(solver->library->build.index_bytes));
  }
}

const Hooks kernelHooks = {
    .is_active = sunTimerIsSolverAsked, .before_start = beforeStart, .before_entry = beforeEntry};
