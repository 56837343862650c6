/* ARKStep with a mass matrix, whose work must not mix with that for the Newton systems. */
#include <arkode/arkode_arkstep.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_pcg.h>

#include "fixtures/truth.h"

/* The mass matrix is 2 I. */
static int mass(sunrealtype t, SUNMatrix M, void* model, N_Vector work1, N_Vector work2,
                N_Vector work3) {
  N_VConst(0, work1);
  modelMatrix(model, 2, 0, work1, M);
  return modelVisit(model, CALL_MASS);
}

static int massTimes(N_Vector v, N_Vector Mv, sunrealtype t, void* model) {
  N_VScale(2, v, Mv);
  return modelVisit(model, CALL_MASS_TIMES);
}

static int massPreSetup(sunrealtype t, void* model) {
  return modelVisit(model, CALL_MASS_PRE_SETUP);
}

static int massPreSolve(sunrealtype t, N_Vector r, N_Vector z, sunrealtype delta, int side,
                        void* model) {
  N_VScale(1, r, z);
  return modelVisit(model, CALL_MASS_PRE_SOLVE);
}

/* Solves, frees the solver, and checks what both kinds of mass solver have in common. */
static void solveWithMass(Solver* solver) {
  const long* n = solver->model->calls;
  long solves, products;
  assert_at_most(0, solverAdvance(solver, 1));
  MUST(ARKStepGetNumMassSolves(solver->mem, &solves));
  MUST(ARKStepGetNumMassMult(solver->mem, &products));
  freeAndCheck(solver);
  assert_at_most(1, solves);
  assert_at_most(1, calls("MASS_SETUP"));
  assert_same(calls("MASS_SOLVE"), solves);
  assert_same(calls("MASS_TIMES"), products);
  assert_same(calls("LS_SETUP"), n[CALL_LINEAR_SETUP]);
  assert_same(callsAt("MASS_SETUP/MASS_GENERATION"), n[CALL_MASS]);
  assert_same(callsAt("MASS_SETUP/MASS_PRE_SETUP"), n[CALL_MASS_PRE_SETUP]);
  assert_same(callsAt("MASS_SOLVE/MASS_PRE_SOLVE"), n[CALL_MASS_PRE_SOLVE]);
}

static void direct(void** state) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &(Setup){.linear_solver = "dense", .analytic = 1}, &model);
  SUNMatrix M = SUNMatClone(solver->matrix);
  SUNLinearSolver mass_solver = SUNLinSol_Dense(solver->y, M, solver->context);
  MUST(ARKStepSetMassLinearSolver(solver->mem, mass_solver, M, 1));
  MUST(ARKStepSetMassFn(solver->mem, mass));
  solveWithMass(solver);
  assert_at_most(2, model.calls[CALL_MASS]);
  assert_same(calls("JACOBIAN_FACTORIZATION"), model.calls[CALL_LINEAR_SETUP]);
  SUNLinSolFree(mass_solver);
  SUNMatDestroy(M);
}

static void iterative(void** state) {
  const Setup setup = {.linear_solver = "spgmr", .preconditioner = "user", .analytic = 1};
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &setup, &model);
  SUNLinearSolver mass_solver = SUNLinSol_PCG(solver->y, SUN_PREC_LEFT, 5, solver->context);
  MUST(ARKStepSetMassLinearSolver(solver->mem, mass_solver, NULL, 1));
  MUST(ARKStepSetMassTimes(solver->mem, NULL, massTimes, &model));
  MUST(ARKStepSetMassPreconditioner(solver->mem, massPreSetup, massPreSolve));
  solveWithMass(solver);
  assert_at_most(1, model.calls[CALL_MASS_PRE_SOLVE]);
  assert_same(calls("MASS_TIMES"), model.calls[CALL_MASS_TIMES]);
  SUNLinSolFree(mass_solver);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(direct), TEST(iterative)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
