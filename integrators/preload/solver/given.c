#include "given.h"

void noteGiven(Solver* solver, Call* call, const GivenCallbacks* callbacks) {
  const Wrapper* wrapper = call->binding->wrapper;
  Given* given = &solver->given;
  keepCallbacks(&given->callbacks, wrapper, callbacks);
  if (wrapper->kept) {
    given->kept[wrapper->kept] =
        (KeptCall){.setter = call->binding->target, .word = call->words[1], .real = call->reals[0]};
  }
  if (wrapper->given) wrapper->given(solver, call);
}

static void attach(Solver* solver, const char* name, void* linear_solver, void* matrix) {
  Given* given = &solver->given;
  *given = (Given){.name = name,
                   .linear_solver = linear_solver,
                   .matrix = matrix,
                   .callbacks = {.function = given->callbacks.function},
                   .user_data = solver->user_data,
                   .attachments = given->attachments + 1,
                   .unseen_call = given->unseen_call};
}

void givenLinearSolver(Solver* solver, Call* call) {
  const sunTimerFunctions* functions = solver->functions;
  void* linear_solver = pointerAt(call, 1);
  const int id = functions->SUNLinSolGetID(linear_solver);
  attach(solver, sunTimerLinearSolverName(id, functions->release), linear_solver,
         pointerAt(call, 2));
  solver->given.is_iterative = functions->SUNLinSolGetType(linear_solver) != SUNDIALS_DIRECT_SOLVER;
}

void givenDiagonalSolver(Solver* solver, Call* call) {
  (void)call;
  attach(solver, "diag", NULL, NULL);
}

/* A Jacobian takes the place of a function for the linear system. */
void givenJacobian(Solver* solver, Call* call) {
  (void)call;
  solver->given.callbacks.linear_system = NULL;
}

void givenPreconditioner(Solver* solver, Call* call) {
  (void)call;
  solver->given.built_in.part = 0;
}

static long long indexAt(const Solver* solver, Call* call, int word) {
  return sunTimerIndexValue(solver->functions, (sunTimerIndex)*wordAt(call, word));
}

static void setBuiltIn(Given* given, BuiltInPreconditioner built_in) {
  built_in.count = given->built_in.count + 1;
  given->built_in = built_in;
  given->callbacks.preconditioner_setup = NULL;
  given->callbacks.preconditioner_solve = NULL;
}

void givenBandPreconditioner(Solver* solver, Call* call) {
  setBuiltIn(&solver->given, (BuiltInPreconditioner){.part = PART_BAND_PRECONDITIONER,
                                                     .length = indexAt(solver, call, 1),
                                                     .upper = indexAt(solver, call, 2),
                                                     .lower = indexAt(solver, call, 3)});
}

void givenBbdPreconditioner(Solver* solver, Call* call) {
  setBuiltIn(&solver->given,
             (BuiltInPreconditioner){.part = PART_BBD_PRECONDITIONER,
                                     .length = indexAt(solver, call, 1),
                                     .difference_upper = indexAt(solver, call, 2),
                                     .difference_lower = indexAt(solver, call, 3),
                                     .upper = indexAt(solver, call, 4),
                                     .lower = indexAt(solver, call, 5),
                                     .increment = call->reals[0],
                                     .local_function = (sunTimerCallback)*wordAt(call, 6),
                                     .communicate = (sunTimerCallback)*wordAt(call, 7)});
}

void givenBbdRestart(Solver* solver, Call* call) {
  BuiltInPreconditioner* built_in = &solver->given.built_in;
  built_in->difference_upper = indexAt(solver, call, 1);
  built_in->difference_lower = indexAt(solver, call, 2);
  built_in->increment = call->reals[0];
}

void givenMassSolver(Solver* solver, Call* call) {
  void* mass_solver = pointerAt(call, 1);
  const int type = solver->functions->SUNLinSolGetType(mass_solver);
  solver->given_mass = (GivenMass){.attachments = solver->given_mass.attachments + 1,
                                   .solver = mass_solver,
                                   .matrix = pointerAt(call, 2),
                                   .varies = intAt(call, 3) != 0,
                                   .is_krylov = type == SUNDIALS_ITERATIVE_SOLVER};
}

void givenMassFunction(Solver* solver, Call* call) {
  solver->given_mass.function = readCallbacks(call).functions[0];
}

void givenMassTimes(Solver* solver, Call* call) {
  solver->given_mass.times_setup = (sunTimerCallback)*wordAt(call, 1);
  solver->given_mass.times = readCallbacks(call).functions[0];
  solver->given_mass.times_data = pointerAt(call, 3);
}

void givenMassPreconditioner(Solver* solver, Call* call) {
  solver->given_mass.preconditioner = readCallbacks(call).functions[1];
}

/* Such a function works through others, which pass us by in a library linked with -Bsymbolic. */
void givenUnseen(Solver* solver, Call* call) {
  if (!solver->library->shows_own_calls) solver->given.unseen_call = call->binding->wrapper->name;
}
