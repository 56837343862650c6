/* Why a solve failed, and what to try. These hold however short the run. */
#include <math.h>

#include "failure.h"
#include "newton.h"
#include "rules.h"

/* A solver steps back from a NaN, so a few do no harm unless it then gives up. */
static int nonFiniteMatters(const sunTimerCase* c) {
  const double events = (double)SUNTIMER_SIGN(c, NON_FINITE_STEP)->count +
                        (double)SUNTIMER_SIGN(c, NON_FINITE_RESULT)->count;
  const int rejects = SUNTIMER_REJECTED(c, CONVERGENCE) + SUNTIMER_REJECTED(c, ERROR_TEST) > 0;
  if (!rejects) return events > 0 || SUNTIMER_HAS(c, NON_FINITE_STATE);
  if (!c->failure) return events >= 100 && events >= 0.05 * sunTimerCounterOf(c, "steps");
  return sunTimerTroubleOf(c->failure) != SUNTIMER_TROUBLE_CALLBACK && events >= 3;
}

static int overflow(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* huge = SUNTIMER_SIGN(c, HUGE_STATE);
  if (huge->count < (nonFiniteMatters(c) ? 1 : 10)) return 0; /* a few may be trial values */
  f->t = huge->t;
  sunTimerSay(f->evidence, "The solver's values of %s grew to %.1g", SUNTIMER_BLAMED(c, f, huge),
              huge->value);
  if (!isnan(f->t)) sunTimerSay(f->evidence, ", from about t = %.6g", f->t);
  sunTimerSay(f->evidence, ". Such growth ends in an overflow.");
  if (c->names.family == SUNTIMER_KINSOL) {
    sunTimerSay(f->advice, "The iteration diverges. Try KIN_LINESEARCH, or a better first guess.");
    return 1;
  }
  sunTimerSay(f->advice,
              "If the model's own solution grows without bound, no setting helps. Otherwise the "
              "solver has left it: %s, which also keeps a small component from turning negative.",
              c->names.family == SUNTIMER_ARKODE ? "shorten a fixed step, or tighten the tolerances"
                                                 : "tighten the tolerances");
  return 1;
}

static int nonFinite(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* result = SUNTIMER_SIGN(c, NON_FINITE_RESULT);
  if (!nonFiniteMatters(c)) return 0;
  if (!result->count) {
    const int in_step = SUNTIMER_HAS(c, NON_FINITE_STEP);
    f->t = in_step ? SUNTIMER_SIGN(c, NON_FINITE_STEP)->t : SUNTIMER_SIGN(c, NON_FINITE_STATE)->t;
    sunTimerSay(f->evidence, "The solution held NaN or an infinity");
    if (!isnan(f->t)) sunTimerSay(f->evidence, " by t = %.6g", f->t);
    sunTimerSay(f->evidence, ", and no call that was looked at made it from finite values.");
    sunTimerSay(f->advice, "Check the initial values, the function and any Jacobian or "
                           "preconditioner. With feenableexcept(FE_INVALID | FE_OVERFLOW), a "
                           "debugger stops where it arises.");
    return 1;
  }
  f->t = result->t;
  sunTimerSay(f->evidence, "Given finite values, the function returned %s in its entry for %s",
              isnan(result->value) ? "NaN" : "an infinity", SUNTIMER_BLAMED(c, f, result));
  if (!isnan(f->t)) sunTimerSay(f->evidence, ", first at t = %.6g", f->t);
  sunTimerSay(f->evidence, ".");
  sunTimerSay(f->advice,
              "Look in that equation for a root, logarithm, power or division whose argument "
              "leaves its range, and define the model there. If only trial values stray, return 1 "
              "from the function, so that the solver tries a shorter step");
  if (c->names.family != SUNTIMER_ARKODE) {
    sunTimerSay(f->advice, ", or bound their signs with %sSetConstraints", c->names.prefix);
  }
  sunTimerSay(f->advice, ".");
  return 1;
}

static int highIndex(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* persistent = SUNTIMER_SIGN(c, PERSISTENT_ERROR);
  if (!c->failure || c->names.family != SUNTIMER_IDA) return 0;
  const sunTimerTrouble trouble = sunTimerTroubleOf(c->failure);
  if (trouble != SUNTIMER_TROUBLE_ERROR_TEST && trouble != SUNTIMER_TROUBLE_CONVERGENCE) return 0;
  if (persistent->count < 2 || persistent->count < SUNTIMER_SIGN(c, REPEATED_REJECTION)->count / 2)
    return 0;
  sunTimerSayFailure(c, f);
  sunTimerSay(
      f->evidence,
      " Shorter steps did not shrink the error of %s. That fits an index above 1, and "
      "also values that do not satisfy the algebraic equations, at the start or after a jump.",
      SUNTIMER_BLAMED(c, f, persistent));
  sunTimerSay(f->advice,
              "To decide, mark the algebraic variables with IDASetId, and call IDACalcIC with "
              "IDA_YA_YDP_INIT at the start and after each jump. If it succeeds and the solve "
              "still fails, or if it fails too, the index is too high: differentiate the "
              "constraints until each algebraic variable can be solved for. At index 2, "
              "IDASetSuppressAlg may be enough.");
  if (trouble == SUNTIMER_TROUBLE_CONVERGENCE) sunTimerSuspectOwnJacobian(c, f);
  return 1;
}

static int newtonStepLimit(const sunTimerCase* c, sunTimerFinding* f) {
  if (!c->failure || sunTimerTroubleOf(c->failure) != SUNTIMER_TROUBLE_NEWTON_STEP) return 0;
  sunTimerSayFailure(c, f);
  sunTimerSay(f->evidence, " Five steps in a row were cut to the largest Newton step");
  if (c->failure->h > 0) sunTimerSay(f->evidence, ", a scaled length of %.3g", c->failure->h);
  sunTimerSay(f->evidence, ". Unless it is set, that is 1000 times the length of the first guess, "
                           "and at least 1.");
  sunTimerSay(f->advice,
              "If the solution lies far away, raise it with KINSetMaxNewtonStep, or start from a "
              "guess of the solution's size.");
  if (sunTimerIs(c->solver->method, "line search")) {
    sunTimerSay(f->advice,
                " If the iterates then grow without end, the equations may have no solution.");
  } else {
    sunTimerSay(f->evidence, " An iteration that diverges ends like this too.");
    sunTimerSay(f->advice, " A run with KIN_LINESEARCH decides: each of its steps lowers the "
                           "residual, so it fails like this only if the limit is too short.");
    sunTimerSuspectOwnJacobian(c, f);
  }
  return 1;
}

static int refusedAttempts(const sunTimerCase* c, sunTimerFinding* f) {
  const double refused = SUNTIMER_REJECTED(c, CALLBACK);
  if (!c->failure || sunTimerTroubleOf(c->failure) != SUNTIMER_TROUBLE_WORK) return 0;
  if (refused < 0.1 * sunTimerStepsOf(c) ||
      refused <= SUNTIMER_REJECTED(c, CONVERGENCE) + SUNTIMER_REJECTED(c, ERROR_TEST)) {
    return 0;
  }
  sunTimerSayFailure(c, f);
  sunTimerSay(f->evidence, " The function returned a positive value in %s attempts at a step.",
              SUNTIMER_COUNT(sunTimerPerRank(c, refused)));
  sunTimerSay(f->advice,
              "Each time the solver tries a shorter step, which cannot help where the solution "
              "itself reaches the values that are refused. Define the model there, or stop "
              "before them with %sRootInit.",
              c->names.prefix);
  return 1;
}

const sunTimerRule sunTimerFailureCauses[] = {
    {.kind = "wrong_jacobian", .title = "Wrong Jacobian", .applies = sunTimerCheckedWrong},
    {.kind = "non_finite", .title = "Values grow without bound", .applies = overflow},
    {.kind = "non_finite", .title = "Values that are not finite", .applies = nonFinite},
    {.kind = "high_index", .title = "High index, or inconsistent values", .applies = highIndex},
    {.kind = "newton_step_limit",
     .title = "Newton steps stay at their limit",
     .applies = newtonStepLimit},
    {.kind = "failed_solve",
     .title = "The function refuses its arguments",
     .applies = refusedAttempts},
    {0}};
