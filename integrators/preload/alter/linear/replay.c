#include "replay.h"

#include "preload/solver/wrapper.h"
#include "sundials/call/layouts.h"

unsigned settingsToHold(const sunTimerPlan* plan) {
  const sunTimerSpec* spec = &plan->spec;
  const int is_krylov = spec->method->kind == CHOICE_KRYLOV;
  unsigned held = SETTING_LINEAR_SYSTEM | SETTING_BUILT_IN_PARTS;
  if (!plan->jacobian) held |= SETTING_JACOBIAN;
  if (!is_krylov || spec->jacobian == CHOICE_JACOBIAN_DQ) held |= SETTING_JTIMES;
  if (!is_krylov || plan->times) held |= SETTING_JTIMES_FUNCTION;
  if (is_krylov) held |= SETTING_SOLUTION_SCALING;
  if (spec->preconditioner->kind != CHOICE_PRE_USER) held |= SETTING_PRECONDITIONER;
  return held;
}

static long long larger(long long a, long long b) { return a > b ? a : b; }

int replayBuiltIn(const Solver* solver, const sunTimerPlan* plan) {
  const BuiltInPreconditioner* given = &solver->given.built_in;
  const sunTimerSpec* spec = &plan->spec;
  if (spec->preconditioner->kind != CHOICE_PRE_USER || !given->part) return 0;
  const long long upper = spec->mu == CHOICE_UNSET ? given->upper : spec->mu;
  const long long lower = spec->ml == CHOICE_UNSET ? given->lower : spec->ml;
  if (given->part == PART_BAND_PRECONDITIONER)
    return solver->functions->BandPrecInit(solver->mem, given->length, upper, lower);
  /* Only entries that the differences reach can be kept. */
  return solver->functions->BBDPrecInit(
      solver->mem, given->length, larger(given->difference_upper, spec->mu),
      larger(given->difference_lower, spec->ml), upper, lower, given->increment,
      given->local_function, given->communicate);
}

static void replayKrylov(const Solver* solver, const sunTimerAttachment* attachment) {
  const sunTimerFunctions* functions = solver->functions;
  const sunTimerGmresContent* given =
      sunTimerGmresContentOf(functions, solver->given.linear_solver);
  sunTimerGmresContent* ours = sunTimerGmresContentOf(functions, attachment->solver);
  if (!given || !ours) return;
  ours->gram_schmidt = given->gram_schmidt;
  ours->restarts = given->restarts;
}

int replaySettings(const Solver* solver, const sunTimerAttachment* attachment) {
  typedef int (*Setter)(void* mem, Word word, double real); /* it reads one of the two */
  static const unsigned settings[KEPT_COUNT] = {[KEPT_SOLUTION_SCALING] = SETTING_SOLUTION_SCALING,
                                                [KEPT_JTIMES_FUNCTION] = SETTING_JTIMES_FUNCTION};
  const unsigned held = settingsToHold(&attachment->plan);
  replayKrylov(solver, attachment);
  int flag = 0;
  for (int i = 0; i < KEPT_COUNT && !flag; i++) {
    const KeptCall* kept = &solver->given.kept[i];
    if (kept->setter && !(settings[i] & held))
      flag = ((Setter)kept->setter)(solver->mem, kept->word, kept->real);
  }
  return flag;
}
