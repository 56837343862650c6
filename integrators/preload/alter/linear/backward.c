#include "backward.h"

#include "notes/notes.h"
#include "offer.h"
#include "preload/alter/driver.h"
#include "preload/alter/state.h"
#include "preload/alter/stepping/iteration.h"

void backwardAfterCreate(const Solver* forward) {
  if (!forward || forward->library->shows_own_calls || programChooses()) return;
  const Change* change = changeOf(forward);
  if (change && change->asked.method &&
      (change->asked.method->kind != CHOICE_OWN || sunTimerSpecNamesStepping(&change->asked)))
    sunTimerNoteLeftAlone("a backward problem: this SUNDIALS hides its own calls");
}

/* Its user data is the forward problem's integrator. */
int backwardFollowsForward(const Solver* solver) {
  const Solver* forward = solver->is_backward ? solverFind(solver->user_data) : NULL;
  return forward && (hasChangeableSolver(forward) || lacksLinearSolver(forward));
}
