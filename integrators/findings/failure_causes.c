/* Why a solve failed, and what to try. These hold however short the run. */
#include <math.h>

#include "flags.h"
#include "newton.h"
#include "rules.h"

static sunTimerTrouble troubleOf(const sunTimerCase* c) {
  const sunTimerFlag* flag = sunTimerFlagOf(c->failure);
  return flag ? flag->trouble : SUNTIMER_TROUBLE_OTHER;
}

/* Starts the evidence with the failure. */
static void sayFailure(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerFlag* flag = sunTimerFlagOf(c->failure);
  f->t = c->failure->t;
  sunTimerSay(f->evidence, "%s failed", c->failure->entry);
  if (flag) sunTimerSay(f->evidence, " with %s", flag->name);
  if (!isnan(f->t)) sunTimerSay(f->evidence, " at t = %.6g", f->t);
  sunTimerSay(f->evidence, ".");
}

static void suspectOwnJacobian(const sunTimerCase* c, sunTimerFinding* f) {
  if (!sunTimerOwnJacobian(c) || c->profile->jacobian_check.verdict) return;
  sunTimerSay(f->advice, " A wrong %s fails like this too.", sunTimerOwnJacobian(c));
  sunTimerOfferCheck(c, f);
}

/* A solver steps back from a NaN, so a few do no harm unless it then gives up. */
static int nonFiniteMatters(const sunTimerCase* c) {
  const double events = (double)SUNTIMER_SIGN(c, NON_FINITE_STEP)->count +
                        (double)SUNTIMER_SIGN(c, NON_FINITE_RESULT)->count;
  const int rejects = SUNTIMER_REJECTED(c, CONVERGENCE) + SUNTIMER_REJECTED(c, ERROR_TEST) > 0;
  if (!rejects) return events > 0 || SUNTIMER_HAS(c, NON_FINITE_STATE);
  if (!c->failure) return events >= 100 && events >= 0.05 * sunTimerCounterOf(c, "steps");
  return troubleOf(c) != SUNTIMER_TROUBLE_CALLBACK && events >= 3;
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
  const sunTimerTrouble trouble = troubleOf(c);
  if (trouble != SUNTIMER_TROUBLE_ERROR_TEST && trouble != SUNTIMER_TROUBLE_CONVERGENCE) return 0;
  if (persistent->count < 2 || persistent->count < SUNTIMER_SIGN(c, REPEATED_REJECTION)->count / 2)
    return 0;
  sayFailure(c, f);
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
  if (trouble == SUNTIMER_TROUBLE_CONVERGENCE) suspectOwnJacobian(c, f);
  return 1;
}

static int newtonStepLimit(const sunTimerCase* c, sunTimerFinding* f) {
  if (!c->failure || troubleOf(c) != SUNTIMER_TROUBLE_NEWTON_STEP) return 0;
  sayFailure(c, f);
  sunTimerSay(f->evidence, " Five steps in a row were cut to the largest Newton step");
  if (c->failure->h > 0) sunTimerSay(f->evidence, ", a scaled length of %.3g", c->failure->h);
  sunTimerSay(f->evidence, ". Unless it is set, that is 1000 times the length of the first guess, "
                           "and at least 1.");
  sunTimerSay(f->advice,
              "Raise it with KINSetMaxNewtonStep, or start from a guess of the solution's size. If "
              "the iterates then grow without end, the equations may have no solution.");
  return 1;
}

const sunTimerRule sunTimerFailureCauses[] = {
    {.kind = "wrong_jacobian", .title = "Wrong Jacobian", .applies = sunTimerCheckedWrong},
    {.kind = "non_finite", .title = "Values that are not finite", .applies = nonFinite},
    {.kind = "high_index", .title = "High index, or inconsistent values", .applies = highIndex},
    {.kind = "newton_step_limit",
     .title = "Largest Newton step too short",
     .applies = newtonStepLimit},
    {0}};

static void adviseOnSteps(const sunTimerCase* c, sunTimerFinding* f, sunTimerTrouble trouble) {
  const char* prefix = c->names.prefix;
  if (trouble == SUNTIMER_TROUBLE_WORK) {
    sunTimerSay(f->advice,
                "Raise the limit with %sSetMaxNumSteps. If the solve is then slow, its "
                "report has more steps to judge by.",
                prefix);
  } else if (!c->names.adaptive) {
    sunTimerSay(f->advice, "Try a shorter step.");
  } else if (trouble == SUNTIMER_TROUBLE_ACCURACY) {
    sunTimerSay(f->advice,
                "Loosen the tolerances with %sSStolerances, and give a component that "
                "can be 0 an absolute tolerance above 0.",
                prefix);
  } else {
    sunTimerSay(f->advice,
                "Look at what the model does there. If it jumps, stop at the jump with "
                "%sSetStopTime or %sRootInit, and go on with %s. If the solution grows without "
                "bound, no setting helps.",
                prefix, prefix, c->names.reinit);
  }
}

static void advise(const sunTimerCase* c, sunTimerFinding* f, sunTimerTrouble trouble) {
  switch (trouble) {
  case SUNTIMER_TROUBLE_WORK:
  case SUNTIMER_TROUBLE_ACCURACY:
  case SUNTIMER_TROUBLE_ERROR_TEST:
  case SUNTIMER_TROUBLE_CONVERGENCE: adviseOnSteps(c, f, trouble); break;
  case SUNTIMER_TROUBLE_LINEAR:
    sunTimerSay(f->advice, "Look for a singular Jacobian, such as one with an unknown in no "
                           "equation, and for a Jacobian or preconditioner function that fails.");
    break;
  case SUNTIMER_TROUBLE_CALLBACK:
    sunTimerSay(f->advice, "Find out why that function refuses its arguments. A positive value "
                           "asks for a shorter step, and a negative one ends the solve.");
    break;
  case SUNTIMER_TROUBLE_CONSTRAINTS:
    sunTimerSay(f->advice, "Check that the model itself keeps the constraints, and that the "
                           "constrained components have small absolute tolerances.");
    break;
  case SUNTIMER_TROUBLE_INITIAL_VALUES:
    sunTimerSay(f->advice, "Give IDACalcIC a better guess, and check the marks given to IDASetId.");
    break;
  case SUNTIMER_TROUBLE_ITERATION:
    sunTimerSay(f->advice, "Try a better first guess, and scaling vectors that bring unknowns and "
                           "residuals near 1. KINSetNumMaxIters allows more iterations.");
    if (!sunTimerIs(c->solver->linear_solver, "none")) {
      sunTimerSay(f->advice, " KINSetMaxSetupCalls with 1 gives each a fresh Jacobian.");
    }
    break;
  default: sunTimerSay(f->advice, "SUNDIALS' own error message names the call or value at fault.");
  }
}

static int anyFailure(const sunTimerCase* c, sunTimerFinding* f) {
  if (!c->failure) return 0;
  const sunTimerTrouble trouble = troubleOf(c);
  const int of_newton = trouble == SUNTIMER_TROUBLE_CONVERGENCE ||
                        trouble == SUNTIMER_TROUBLE_ITERATION || trouble == SUNTIMER_TROUBLE_LINEAR;
  sayFailure(c, f);
  const sunTimerSign* retried = SUNTIMER_SIGN(c, REPEATED_REJECTION);
  const sunTimerSign* limiting = SUNTIMER_SIGN(c, FEW_LIMIT);
  if ((of_newton || trouble == SUNTIMER_TROUBLE_ERROR_TEST) && sunTimerBlamesOne(retried)) {
    sunTimerSay(f->evidence, " In steps that were tried again and again, %s had the largest error.",
                SUNTIMER_BLAMED(c, f, retried));
  } else if (trouble == SUNTIMER_TROUBLE_WORK && sunTimerBlamesOne(limiting)) {
    sunTimerSay(f->evidence, " The error of %s bounded the steps most often.",
                SUNTIMER_BLAMED(c, f, limiting));
  }
  advise(c, f, trouble);
  if (of_newton) suspectOwnJacobian(c, f);
  return 1;
}

const sunTimerRule sunTimerAnyFailure[] = {
    {.kind = "failed_solve", .title = "A solve failed", .applies = anyFailure}, {0}};
