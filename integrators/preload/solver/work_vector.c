/* Clones vectors through the solver's own SUNDIALS. */
#include "work_vector.h"

#include "sundials/call/layouts.h"

int makeWorkVector(const Solver* solver, void* like, WorkVector* made) {
  const sunTimerFunctions* functions = solver->functions;
  WorkVector work = {.destroy = functions->N_VDestroy};
  if (functions->N_VClone && work.destroy && sunTimerLocalData(functions, like, &work.length))
    work.vector = functions->N_VClone(like);
  if (work.vector) work.data = sunTimerLocalData(functions, work.vector, &work.length);
  if (!work.data) freeWorkVector(&work);
  *made = work;
  return work.data ? 0 : -1;
}

void freeWorkVector(WorkVector* work) {
  if (work->vector) work->destroy(work->vector);
  *work = (WorkVector){0};
}
