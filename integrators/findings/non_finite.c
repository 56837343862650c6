/* NaN and infinities in the solution or its function. */
#include <math.h>

#include "failure.h"
#include "rules.h"

/* A solver steps back from a NaN. So one or two before a failure may be chance, and without a
 * failure they matter only if they cost a notable share of the steps. */
static const double events_before_failure = 3, many_events = 100, notable_share = 0.05;
static const long long huge_trial_values = 10; /* a few may be trials that the solver rejects */
/* After so many steps with NaN in less than this share, something else was wrong before. */
static const double long_solve = 5000, rare_share = 0.01;

static double eventsOf(const sunTimerCase* c) {
  return (double)SUNTIMER_SIGN(c, NON_FINITE_STEP)->count +
         (double)SUNTIMER_SIGN(c, NON_FINITE_RESULT)->count;
}

static int matters(const sunTimerCase* c) {
  const double events = eventsOf(c);
  const int rejects = SUNTIMER_REJECTED(c, CONVERGENCE) + SUNTIMER_REJECTED(c, ERROR_TEST) > 0;
  if (!rejects) return events > 0 || SUNTIMER_HAS(c, NON_FINITE_STATE);
  if (!c->failure) return events >= many_events && events >= notable_share * c->steps;
  return !sunTimerHasTrouble(c, SUNTIMER_TROUBLE_CALLBACK) && events >= events_before_failure;
}

int sunTimerOverflow(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* huge = SUNTIMER_SIGN(c, HUGE_STATE);
  if (huge->count < (matters(c) ? 1 : huge_trial_values)) return 0;
  f->t = huge->t;
  sunTimerSay(f->evidence, "The solver's values of %s grew to %.1g", SUNTIMER_BLAMED(c, f, huge),
              huge->value);
  if (!isnan(f->t)) sunTimerSay(f->evidence, ", from about t = %.6g", f->t);
  sunTimerSay(f->evidence, ". Such growth ends in an overflow.");
  if (c->names.family == SUNTIMER_KINSOL) {
    sunTimerAdvise(
        c, f,
        "The iteration diverges. Try a line search{ (KIN_LINESEARCH)}, or a better first guess.");
    return 1;
  }
  sunTimerAdvise(
      c, f,
      "If the model's own solution grows without bound, no setting helps. Otherwise the "
      "solver has left it: %s, which also keeps a small component from turning negative.",
      c->names.family == SUNTIMER_ARKODE ? "shorten a fixed step, or tighten the tolerances"
                                         : "tighten the tolerances");
  return 1;
}

int sunTimerNonFinite(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* result = SUNTIMER_SIGN(c, NON_FINITE_RESULT);
  if (!matters(c)) return 0;
  if (!result->count) {
    const int in_step = SUNTIMER_HAS(c, NON_FINITE_STEP);
    f->t = in_step ? SUNTIMER_SIGN(c, NON_FINITE_STEP)->t : SUNTIMER_SIGN(c, NON_FINITE_STATE)->t;
    sunTimerSay(f->evidence, "The solution held NaN or an infinity");
    if (!isnan(f->t)) sunTimerSay(f->evidence, " by t = %.6g", f->t);
    sunTimerSay(f->evidence, ", and no call that was looked at made it from finite values.");
    sunTimerAdvise(c, f,
                   "Check the initial values, the function and any Jacobian or "
                   "preconditioner.{ With feenableexcept(FE_INVALID | FE_OVERFLOW), a "
                   "debugger stops where it arises.}");
    return 1;
  }
  f->t = result->t;
  sunTimerSay(f->evidence, "Given finite values, the function returned %s in its entry for %s",
              isnan(result->value) ? "NaN" : "an infinity", SUNTIMER_BLAMED(c, f, result));
  if (!isnan(f->t)) sunTimerSay(f->evidence, ", first at t = %.6g", f->t);
  sunTimerSay(f->evidence, ".");
  sunTimerAdvise(
      c, f,
      "Look in that equation for a root, logarithm, power or division whose argument "
      "leaves its range, and define the model there.{ If only trial values stray, return 1 "
      "from the function, so that the solver tries a shorter step}");
  if (c->names.family != SUNTIMER_ARKODE)
    sunTimerAdvise(c, f, "{, or bound their signs with %sSetConstraints}", c->names.prefix);
  sunTimerAdvise(c, f, "{.}");
  return 1;
}

int sunTimerNonFiniteEarly(const sunTimerCase* c, sunTimerFinding* f) {
  const double failed = fmax(1, c->failed_calls);
  const int is_late =
      c->failure && c->steps / failed >= long_solve && eventsOf(c) < rare_share * c->steps;
  return !is_late && sunTimerNonFinite(c, f);
}
