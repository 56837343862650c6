/* ARKODE's steppers with a fixed step size: the multirate MRIStep and the symplectic SPRKStep. */
#include <arkode/arkode_arkstep.h>
#include <arkode/arkode_mristep.h>
#include <sundials/sundials_timer.h>

#include "fixtures/ode.h"
#include "fixtures/truth.h"

#if HAS_SPRKSTEP
#include <arkode/arkode_sprkstep.h>
#endif

#define SLOW "/" EVOLVE("MRIStep")
#define FAST SLOW "//" EVOLVE("ARKStep")

enum { STEPS = 16 };

/* The fast part is an ARKStep solver, which runs inside the slow one's entry point. */
static void solveMultirate(int implicit) {
  const Setup explicit_setup = {.linear_solver = "none", .method = "ARKStep explicit"};
  Model fast_model = modelDefault(), slow_model = modelDefault();
  slow_model.parameters[DIFFUSION] = slow_model.parameters[DECAY] = SUN_RCONST(0.1);
  Solver* fast = solverCreate(tested, &explicit_setup, &fast_model);
  /* Only lends its vector and its linear solver. */
  Solver* parts = solverCreate(tested, &(Setup){.linear_solver = "dense"}, &slow_model);
  MRIStepInnerStepper inner;
  long explicit_evals, implicit_evals;
  MUST(ARKStepCreateMRIStepInnerStepper(fast->mem, &inner));
  void* slow = MRIStepCreate(implicit ? NULL : odeRhs, implicit ? odeRhs : NULL, 0, parts->y, inner,
                             parts->context);
  MUST(MRIStepSetUserData(slow, &slow_model));
  MUST(MRIStepSetFixedStep(slow, SUN_RCONST(1.0) / STEPS));
  MUST(MRIStepSStolerances(slow, parts->setup.rtol, parts->setup.atol));
  if (implicit) MUST(MRIStepSetLinearSolver(slow, parts->linear_solver, parts->matrix));
  SUNTimer_Reset();
  nowTrying(implicit ? "implicit" : "explicit");
  MUST(MRIStepEvolve(slow, 1, parts->y, &parts->t, ARK_NORMAL));
  MUST(MRIStepGetNumRhsEvals(slow, &explicit_evals, &implicit_evals));
  const Counters fast_counters = solverCounters(fast);
  MRIStepFree(&slow);
  MRIStepInnerStepper_Free(&inner);
  solverFree(parts);
  solverFree(fast);

  runRead();
  const json_t *outer = solverWith("method", "MRIStep"),
               *nested = solverWith("method", "ARKStep explicit");
  assert_string_equal(text(outer, "linear_solver"), implicit ? "dense" : "none");
  assert_same(rhsCalls(), slow_model.calls[CALL_RHS] + fast_model.calls[CALL_RHS]);
  assert_same(calls("LS_SETUP"), slow_model.calls[CALL_LINEAR_SETUP]);
  assert_same(callsAt(SLOW), 1);
  assert_at_most(STEPS, callsAt(FAST));
  assert_near(seconds(EVOLVE("MRIStep")), secondsAt(SLOW), 1e-9);
  assert_same(counter(outer, "steps"), STEPS);
  assert_same(counter(outer, "rhs_evals"), explicit_evals + implicit_evals);
  assertCounters(nested, fast_counters);
  assertTimeline(outer, secondsAt(SLOW));
  assertTimeline(nested, secondsAt(FAST));
  /* MRIStep sets the fast solver to each stage's start. That is no restart that a user could avoid.
   */
  assert_same(number(json_object_get(nested, "restarts"), "count"), 0);
}

static void multirate(void** state) {
  solveMultirate(0);
  solveMultirate(1);
}

static void symplectic(void** state) {
#if HAS_SPRKSTEP
  Model model = modelDefault();
  model.parameters[DIFFUSION] = 1;
  Solver* parts =
      solverCreate(tested, &(Setup){.linear_solver = "none", .method = "ERKStep"}, &model);
  void* mem = SPRKStepCreate(odeRhs, odeRest, 0, parts->y, parts->context);
  long forces, velocities;
  MUST(SPRKStepSetUserData(mem, &model));
  MUST(SPRKStepSetFixedStep(mem, SUN_RCONST(1.0) / STEPS));
  MUST(SPRKStepEvolve(mem, 1, parts->y, &parts->t, ARK_NORMAL));
  MUST(SPRKStepGetNumRhsEvals(mem, &forces, &velocities));
  SPRKStepFree(&mem);
  solverFree(parts);

  runRead();
  const json_t* solver = solverWith("method", "SPRKStep");
  assertCallbacks(&model);
  assert_same(counter(solver, "steps"), STEPS);
  assert_same(counter(solver, "rhs_evals"), forces + velocities);
  assertTimeline(solver, seconds(EVOLVE("SPRKStep")));
#else
  skip();
#endif
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(multirate), TEST(symplectic)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
