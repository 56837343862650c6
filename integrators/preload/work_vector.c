/* Clones vectors through the solver's own SUNDIALS. */
#include "work_vector.h"

int makeWorkVector(const Solver* solver, void* like, WorkVector* made) {
  void* (*clone)(void*) = (void* (*)(void*))preloadFunction(solver, "N_VClone");
  WorkVector work = {.destroy = (void (*)(void*))preloadFunction(solver, "N_VDestroy")};
  if (clone && work.destroy && preloadLocalData(solver, like, &work.length))
    work.vector = clone(like);
  if (work.vector) work.data = preloadLocalData(solver, work.vector, &work.length);
  if (!work.data) freeWorkVector(&work);
  *made = work;
  return work.data ? 0 : -1;
}

void freeWorkVector(WorkVector* work) {
  if (work->vector) work->destroy(work->vector);
  *work = (WorkVector){0};
}
