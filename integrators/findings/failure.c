/* Describes a failed solve, and advises on one that has no known cause. */
#include "failure.h"

#include <math.h>

#include "rules.h"

sunTimerTrouble sunTimerTroubleOf(const sunTimerFailure* failure) {
  const sunTimerFlag* flag = sunTimerFlagOf(failure);
  return flag ? flag->trouble : SUNTIMER_TROUBLE_OTHER;
}

static double stepsToDoubleTime(const sunTimerFailure* failure) {
  return fabs(failure->t / failure->h);
}

int sunTimerIsStuck(const sunTimerFailure* failure) { return stepsToDoubleTime(failure) > 1e13; }

void sunTimerSayFailure(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerFlag* flag = sunTimerFlagOf(c->failure);
  f->t = c->failure->t;
  sunTimerSay(f->evidence, "%s failed", c->failure->entry);
  if (flag) sunTimerSay(f->evidence, " with %s", flag->name);
  if (!isnan(f->t)) sunTimerSay(f->evidence, " at t = %.6g", f->t);
  sunTimerSay(f->evidence, ".");
}

void sunTimerSuspectOwnJacobian(const sunTimerCase* c, sunTimerFinding* f) {
  if (!sunTimerOwnJacobian(c) || c->profile->jacobian_check.verdict) return;
  sunTimerSay(f->advice, " A wrong %s fails like this too.", sunTimerOwnJacobian(c));
  sunTimerOfferCheck(c, f);
}

static void adviseOnJumps(const sunTimerCase* c, sunTimerFinding* f) {
  sunTimerSay(f->advice,
              "Look at what the model does there. If it jumps, stop at the jump with "
              "%sSetStopTime or %sRootInit, and go on with %s. If the solution grows without "
              "bound, no setting helps.",
              c->names.prefix, c->names.prefix, c->names.reinit);
}

/* More steps help only if they get somewhere. */
static void adviseOnWork(const sunTimerCase* c, sunTimerFinding* f) {
  if (sunTimerIsStuck(c->failure)) {
    sunTimerSay(f->evidence, " The step had shrunk to the round-off of t, so the solver is stuck.");
    adviseOnJumps(c, f);
  } else if (stepsToDoubleTime(c->failure) > 1e7) {
    sunTimerSay(f->evidence, " The step had shrunk to %.2g.", fabs(c->failure->h));
    adviseOnJumps(c, f);
    sunTimerSay(f->advice, " If it only turns sharply, raise the limit with %sSetMaxNumSteps.",
                c->names.prefix);
  } else {
    sunTimerSay(f->advice,
                "Raise the limit with %sSetMaxNumSteps. If the solve is then slow, its "
                "report has more steps to judge by.",
                c->names.prefix);
  }
}

static void adviseOnSteps(const sunTimerCase* c, sunTimerFinding* f, sunTimerTrouble trouble) {
  if (!c->names.adaptive) {
    sunTimerSay(f->advice, "Try a shorter step.");
  } else if (trouble == SUNTIMER_TROUBLE_ACCURACY) {
    sunTimerSay(f->advice,
                "Loosen the tolerances with %sSStolerances, and give a component that "
                "can be 0 an absolute tolerance above 0.",
                c->names.prefix);
  } else {
    adviseOnJumps(c, f);
    sunTimerSay(f->advice, " If h is a smallest step that the program has set, lower that.");
  }
  if (trouble == SUNTIMER_TROUBLE_CONVERGENCE && c->names.family == SUNTIMER_IDA) {
    sunTimerSay(f->advice, " An unknown that is in no equation makes the Jacobian singular, with "
                           "the same result.");
  }
}

static void advise(const sunTimerCase* c, sunTimerFinding* f, sunTimerTrouble trouble) {
  switch (trouble) {
  case SUNTIMER_TROUBLE_WORK: adviseOnWork(c, f); break;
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
  const sunTimerTrouble trouble = sunTimerTroubleOf(c->failure);
  const int of_newton = trouble == SUNTIMER_TROUBLE_CONVERGENCE ||
                        trouble == SUNTIMER_TROUBLE_ITERATION || trouble == SUNTIMER_TROUBLE_LINEAR;
  sunTimerSayFailure(c, f);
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
  if (of_newton) sunTimerSuspectOwnJacobian(c, f);
  return 1;
}

const sunTimerRule sunTimerAnyFailure[] = {
    {.kind = "failed_solve", .title = "A solve failed", .applies = anyFailure}, {0}};
