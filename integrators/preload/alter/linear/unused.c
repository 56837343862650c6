#include "unused.h"

#include <string.h>

#include "notes/notes.h"

static void noteIf(int is_unused, const char* name) {
  if (is_unused) sunTimerNoteUnusedCallback(name);
}

/* Only those count that the program's own set-up would call. */
void noteUnusedCallbacks(const Given* given, const sunTimerPlan* plan) {
  const Callbacks* callbacks = &given->callbacks;
  noteIf(callbacks->linear_system != NULL, "linear_system");
  noteIf(callbacks->jacobian && !callbacks->linear_system && !plan->jacobian && !plan->imported,
         "jacobian");
  noteIf(given->is_iterative && callbacks->jtimes && !plan->times, "jtimes");
  if (plan->spec.method->kind == CHOICE_OWN) return;
  const int has_preconditioner = callbacks->preconditioner_setup ||
                                 callbacks->preconditioner_solve ||
                                 given->built_in.part == PART_BBD_PRECONDITIONER;
  noteIf(has_preconditioner && plan->spec.preconditioner->kind != CHOICE_PRE_USER,
         "preconditioner");
  noteIf(given->is_iterative && !callbacks->jtimes && given->kept[KEPT_JTIMES_FUNCTION].word &&
             plan->spec.method->kind != CHOICE_KRYLOV,
         "jtimes_function");
  noteIf(given->name && strcmp(given->name, "custom") == 0, "linear_solver");
}

void noteUnusedSolver(const Given* given) {
  const sunTimerPlan none = {
      .spec = sunTimerSpecPlain(sunTimerMethodFind("dense"), sunTimerPreconditionerFind("none"))};
  noteUnusedCallbacks(given, &none);
}

void noteUnusedMassCallbacks(const Solver* solver) {
  const sunTimerFunctions* functions = solver->functions;
  const int id = functions->SUNLinSolGetID(solver->given_mass.solver);
  noteIf(solver->given_mass.preconditioner != NULL, "mass_preconditioner");
  noteIf(strcmp(sunTimerLinearSolverName(id, functions->release), "custom") == 0, "mass_solver");
}
