/* Describes a failed solve, and advises on one that has no known cause. */
#include "failure.h"

#include <math.h>

#include "profile/dearest.h"
#include "rules.h"

/* In steps that would double the time: no run takes the first number, and at the second a step is a
 * few hundred round-offs of t. */
static const double crawling = 1e7, stuck = 1e13;
/* A solver raises its order to 3 only where the solution is smooth and its errors behave. */
static const double high_order_share = 0.1;
/* Rejections in a step. A high index causes more, all the way. */
static const double easy_rejection_rate = 0.25;
/* A hundred times the steps of the failed call leave room, and still end a solve that crawls. */
static const double room_for_steps = 100, least_steps_in_call = 1000, most_steps_in_call = 1e9;
enum { MANY_ITERATIONS = 2000 }; /* ten times KINSOL's default */

/* A failure with no solver tells its family by the name of its entry point. */
static const char* packageOf(const sunTimerProfile* profile, const sunTimerFailure* failure) {
  if (failure->solver >= 0) return profile->solvers[failure->solver].package;
  return sunTimerPackageOfFunction(failure->entry);
}

static const sunTimerFlag* flagOf(const sunTimerProfile* profile, const sunTimerFailure* failure) {
  return sunTimerFlagFind(packageOf(profile, failure), sunTimerReleaseOfRun(profile),
                          failure->flag);
}

sunTimerTerm sunTimerExplainFlag(const sunTimerProfile* profile, const sunTimerFailure* failure) {
  const sunTimerFlag* flag = flagOf(profile, failure);
  return (sunTimerTerm){.name = flag ? flag->name : NULL,
                        .description = flag ? flag->meaning : NULL};
}

sunTimerTrouble sunTimerTroubleOf(const sunTimerProfile* profile, const sunTimerFailure* failure) {
  const sunTimerFlag* flag = flagOf(profile, failure);
  return flag ? flag->trouble : SUNTIMER_TROUBLE_OTHER;
}

static double stepsToDoubleTime(const sunTimerFailure* failure) {
  return fabs(failure->t / failure->h);
}

int sunTimerIsStuck(const sunTimerFailure* failure) { return stepsToDoubleTime(failure) > stuck; }

int sunTimerHasTrouble(const sunTimerCase* c, sunTimerTrouble trouble) {
  return c->failure && sunTimerTroubleOf(c->profile, c->failure) == trouble;
}

int sunTimerFailsInStep(const sunTimerCase* c) {
  return sunTimerHasTrouble(c, SUNTIMER_TROUBLE_ERROR_TEST) ||
         sunTimerHasTrouble(c, SUNTIMER_TROUBLE_CONVERGENCE);
}

int sunTimerFailsInIteration(const sunTimerCase* c) {
  return sunTimerHasTrouble(c, SUNTIMER_TROUBLE_CONVERGENCE) ||
         sunTimerHasTrouble(c, SUNTIMER_TROUBLE_ITERATION) ||
         sunTimerHasTrouble(c, SUNTIMER_TROUBLE_LINEAR);
}

/* Whether the failure lies in a burst of attempts that followed easy steps. */
static int endsInBurst(const sunTimerCase* c) {
  sunTimerDearest dearest;
  if (!sunTimerFindDearest(&c->solver->timeline, &dearest) || !dearest.burst) return 0;
  const sunTimerInterval *burst = &dearest.part, *whole = &dearest.whole;
  const double other_rejections = (double)(whole->rejections - burst->rejections);
  return other_rejections < easy_rejection_rate * (double)(whole->steps - burst->steps) &&
         c->failure->t >= burst->t_begin &&
         c->failure->t - burst->t_end <= burst->t_end - burst->t_begin;
}

int sunTimerEndsUnderWay(const sunTimerCase* c) {
  const int fails_in_step = sunTimerFailsInStep(c);
  if (!fails_in_step && !sunTimerHasTrouble(c, SUNTIMER_TROUBLE_WORK)) return 0;
  return (SUNTIMER_SEEN(c, HIGH_ORDER) > high_order_share || endsInBurst(c)) &&
         stepsToDoubleTime(c->failure) > (fails_in_step ? crawling : stuck);
}

void sunTimerSayFailure(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerFlag* flag = flagOf(c->profile, c->failure);
  f->t = c->failure->t;
  sunTimerSay(f->evidence, "%s failed", c->failure->entry);
  if (flag) sunTimerSay(f->evidence, " with %s", flag->name);
  if (!isnan(f->t)) sunTimerSay(f->evidence, " at t = %.6g", f->t);
  sunTimerSay(f->evidence, ".");
}

void sunTimerSuspectOwnJacobian(const sunTimerCase* c, sunTimerFinding* f) {
  if (!sunTimerOwnJacobian(c) || c->profile->jacobian_check.verdict) return;
  sunTimerAdvise(c, f, " A wrong %s fails like this too.", sunTimerOwnJacobian(c));
  sunTimerOfferCheck(c, f);
}

static void adviseOnJumps(const sunTimerCase* c, sunTimerFinding* f) {
  sunTimerAdvise(c, f,
                 "Look at what the model does there. If it jumps, stop at the jump{ with "
                 "%sSetStopTime or %sRootInit}, and restart the solver{ with %s}. If the solution "
                 "grows without bound, no setting helps.",
                 c->names.prefix, c->names.prefix, c->names.reinit);
}

static void cureByMoreSteps(const sunTimerCase* c, sunTimerFinding* f) {
  const double steps = fmax(least_steps_in_call, c->steps / c->failed_calls);
  sunTimerCure(c, f, "own:max_num_steps=%.0f",
               fmin(pow(10, ceil(log10(room_for_steps * steps))), most_steps_in_call));
}

/* More steps help only if they get somewhere. */
static void adviseOnWork(const sunTimerCase* c, sunTimerFinding* f) {
  if (sunTimerIsStuck(c->failure)) {
    sunTimerSay(f->evidence, " The step had shrunk to the round-off of t, so the solver is stuck.");
    adviseOnJumps(c, f);
    return;
  }
  f->title = "The solver ran out of steps";
  if (stepsToDoubleTime(c->failure) > crawling) {
    sunTimerSay(f->evidence, " The step had shrunk to %.2g.", fabs(c->failure->h));
    adviseOnJumps(c, f);
    sunTimerAdvise(c, f,
                   " If it only turns sharply, raise the limit on steps{ with %sSetMaxNumSteps}.",
                   c->names.prefix);
  } else {
    if (sunTimerLooksSmooth(c))
      sunTimerSay(f->evidence, " The steps look healthy: the solution is smooth, and needs them.");
    sunTimerAdvise(
        c, f,
        "Raise the limit on the steps of one call{ with %sSetMaxNumSteps}. If the solve is "
        "then slow, its report has more steps to judge by.",
        c->names.prefix);
  }
  cureByMoreSteps(c, f);
}

static void adviseOnSteps(const sunTimerCase* c, sunTimerFinding* f, sunTimerTrouble trouble) {
  if (c->names.adaptive) {
    adviseOnJumps(c, f);
  } else {
    sunTimerAdvise(c, f, "Try a shorter step.");
  }
  if (trouble == SUNTIMER_TROUBLE_CONVERGENCE && c->names.family == SUNTIMER_IDA) {
    sunTimerAdvise(c, f, " An unknown that is in no equation has the same result.");
  }
}

static void adviseOnIteration(const sunTimerCase* c, sunTimerFinding* f) {
  const int has_jacobian = !sunTimerIs(c->solver->linear_solver, "none");
  sunTimerAdvise(c, f,
                 "Try a better first guess, and scale the unknowns and the equations to be "
                 "near 1. Or allow more iterations{ with KINSetNumMaxIters}");
  if (has_jacobian)
    sunTimerAdvise(c, f, ", and give each a fresh Jacobian{ by KINSetMaxSetupCalls with 1}");
  sunTimerAdvise(c, f, ".");
  sunTimerCure(c, f, "own:num_max_iters=%d%s", MANY_ITERATIONS,
               has_jacobian ? ":max_setup_calls=1" : "");
}

static void advise(const sunTimerCase* c, sunTimerFinding* f, sunTimerTrouble trouble) {
  switch (trouble) {
  case SUNTIMER_TROUBLE_WORK: adviseOnWork(c, f); break;
  case SUNTIMER_TROUBLE_ERROR_TEST:
  case SUNTIMER_TROUBLE_CONVERGENCE: adviseOnSteps(c, f, trouble); break;
  case SUNTIMER_TROUBLE_LINEAR:
    sunTimerAdvise(c, f,
                   "Look for a singular Jacobian, such as one with an unknown in no "
                   "equation, and for a Jacobian or preconditioner function that fails.");
    break;
  case SUNTIMER_TROUBLE_CALLBACK:
    sunTimerAdvise(c, f,
                   "Find out why that function refuses its arguments.{ A positive value "
                   "asks for a shorter step, and a negative one ends the solve.}");
    break;
  case SUNTIMER_TROUBLE_CONSTRAINTS:
    sunTimerAdvise(c, f,
                   "Check that the model itself keeps the constraints, and that the "
                   "constrained components have small absolute tolerances.");
    break;
  case SUNTIMER_TROUBLE_INITIAL_VALUES:
    sunTimerAdvise(c, f,
                   "Give a better guess of the initial values{ to IDACalcIC}, and check which "
                   "variables are marked as algebraic{ with IDASetId}.");
    break;
  case SUNTIMER_TROUBLE_ITERATION: adviseOnIteration(c, f); break;
  default: sunTimerAdvise(c, f, "SUNDIALS' own error message names the call or value at fault.");
  }
}

static void blameComponent(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* retried = SUNTIMER_SIGN(c, REPEATED_REJECTION);
  const sunTimerSign* limiting = SUNTIMER_SIGN(c, FEW_LIMIT);
  const int fails_in_step =
      sunTimerFailsInStep(c) || sunTimerHasTrouble(c, SUNTIMER_TROUBLE_LINEAR);
  if (fails_in_step && sunTimerBlamesOne(retried)) {
    sunTimerSay(f->evidence, " In steps that were tried again and again, %s had the largest error.",
                SUNTIMER_BLAMED(c, f, retried));
  } else if (sunTimerHasTrouble(c, SUNTIMER_TROUBLE_WORK) && sunTimerBlamesOne(limiting)) {
    sunTimerSay(f->evidence, " The error of %s bounded the steps most often.",
                SUNTIMER_BLAMED(c, f, limiting));
  }
}

/* An ordinary differential equation always has a next state, but algebraic equations may not. */
int sunTimerSolutionEnds(const sunTimerCase* c, sunTimerFinding* f) {
  if (c->names.family != SUNTIMER_IDA || !sunTimerEndsUnderWay(c)) return 0;
  sunTimerSayFailure(c, f);
  sunTimerSay(
      f->evidence,
      " The solve went well until then, and its steps shrank to %.2g as it neared that time.",
      fabs(c->failure->h));
  if (sunTimerIsStuck(c->failure))
    sunTimerSay(f->evidence, " That is the round-off of t, so the solver is stuck.");
  blameComponent(c, f);
  sunTimerSay(f->evidence,
              " Either the equations have no solution beyond it, as when more is demanded than the "
              "system can deliver or a store runs empty; or a variable jumps there.");
  sunTimerAdvise(
      c, f,
      "Plot the solution up to that time. If it turns ever steeper, it ends there and no "
      "setting helps: demand less, or stop before with an event{ (IDARootInit)}. If it "
      "stays calm, the model jumps: stop there, and restart from consistent values{ "
      "with IDAReInit and IDACalcIC}.");
  if (sunTimerHasTrouble(c, SUNTIMER_TROUBLE_CONVERGENCE)) sunTimerSuspectOwnJacobian(c, f);
  return 1;
}

static int anyFailure(const sunTimerCase* c, sunTimerFinding* f) {
  if (!c->failure) return 0;
  sunTimerSayFailure(c, f);
  if (c->failure->h < 0 && c->names.adaptive)
    sunTimerSay(f->evidence, " It was running backwards in time, in which a decay is a growth.");
  blameComponent(c, f);
  advise(c, f, sunTimerTroubleOf(c->profile, c->failure));
  if (sunTimerFailsInIteration(c)) sunTimerSuspectOwnJacobian(c, f);
  return 1;
}

const sunTimerRule sunTimerAnyFailure[] = {{"failed_solve", "A solve failed", anyFailure, 0, 0},
                                           {0}};
