/* Why a solve failed, and what to try. These hold however short the run. */
#include <math.h>

#include "failure.h"
#include "rules.h"

/* Of the late retries of a step, so many and so large a share must have kept their error. */
static const long long least_persistent = 2;
static const double persistent_share = 0.5;
/* The function is the cause if it refuses in this share of the steps, and more than all else. */
static const double refused_share = 0.1;

static int minStep(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* limit = SUNTIMER_SIGN(c, FAILED_AT_MIN_STEP);
  if (!c->names.adaptive || !sunTimerFailsInStep(c) || !limit->count) return 0;
  sunTimerSayFailure(c, f);
  sunTimerSay(f->evidence,
              " The solver needed a shorter step there, but the program allows none below %.3g.",
              limit->value);
  sunTimerAdvise(c, f,
                 "Set the smallest step to 0{ with %sSetMinStep, or leave that call out}. A fast "
                 "event needs only a few very short steps. If the solve still fails, its report "
                 "has the cause behind this one.",
                 c->names.prefix);
  sunTimerCure(c, f, "own:min_step=0");
  return 1;
}

/* An index belongs to the equations, so it shows from the first steps on. */
static int highIndex(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* persistent = SUNTIMER_SIGN(c, PERSISTENT_ERROR);
  const double retries = (double)SUNTIMER_SIGN(c, REPEATED_REJECTION)->count;
  if (c->names.family != SUNTIMER_IDA || !sunTimerFailsInStep(c) || sunTimerEndsUnderWay(c))
    return 0;
  if (persistent->count < least_persistent ||
      (double)persistent->count < persistent_share * retries)
    return 0;
  sunTimerSayFailure(c, f);
  sunTimerSay(f->evidence,
              " Shorter steps did not shrink the error of %s. That fits algebraic equations that "
              "cannot be solved for their own variables (an index above 1), and also values that "
              "do not satisfy them, at the start or after a jump.",
              SUNTIMER_BLAMED(c, f, persistent));
  sunTimerAdvise(c, f,
                 "To decide, have the solver compute consistent values at the start and after each "
                 "jump{: mark the algebraic variables with IDASetId, and call IDACalcIC with "
                 "IDA_YA_YDP_INIT}. If the solve still fails, or that does, the index is too high: "
                 "differentiate the constraints until each algebraic variable can be solved for. "
                 "At index 2, it may be enough to leave those out of the error test{ with "
                 "IDASetSuppressAlg}.");
  if (SUNTIMER_HAS(c, ALGEBRAIC)) sunTimerCure(c, f, "own:suppress_alg=1");
  if (sunTimerHasTrouble(c, SUNTIMER_TROUBLE_CONVERGENCE)) sunTimerSuspectOwnJacobian(c, f);
  return 1;
}

static int newtonStepLimit(const sunTimerCase* c, sunTimerFinding* f) {
  if (!sunTimerHasTrouble(c, SUNTIMER_TROUBLE_NEWTON_STEP)) return 0;
  sunTimerSayFailure(c, f);
  sunTimerSay(f->evidence, " Five steps in a row were cut to the largest Newton step");
  if (c->failure->h > 0) sunTimerSay(f->evidence, ", a scaled length of %.3g", c->failure->h);
  sunTimerSay(f->evidence, ". Unless it is set, that is 1000 times the length of the first guess, "
                           "and at least 1.");
  sunTimerAdvise(c, f,
                 "If the solution lies far away, raise that limit{ with KINSetMaxNewtonStep}, or "
                 "start from a guess of the solution's size.");
  if (sunTimerIs(c->solver->method, "line search")) {
    sunTimerAdvise(c, f,
                   " If the iterates then grow without end, the equations may have no solution.");
  } else {
    sunTimerSay(f->evidence, " An iteration that diverges ends like this too.");
    sunTimerAdvise(
        c, f,
        " A run with a line search{ (KIN_LINESEARCH)} decides: each of its steps lowers the "
        "residual, so it fails like this only if the limit is too short.");
    sunTimerSuspectOwnJacobian(c, f);
  }
  return 1;
}

/* A fixed-point iteration has no residual, and full Newton steps do not depend on its scale. */
static int unscaledResidual(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* uneven = SUNTIMER_SIGN(c, UNEVEN_RESIDUALS);
  const int heeds_scale = sunTimerIs(c->solver->method, "line search") || sunTimerIsKrylov(c);
  if (!sunTimerHasTrouble(c, SUNTIMER_TROUBLE_ITERATION) || !uneven->count || !heeds_scale)
    return 0;
  sunTimerSayFailure(c, f);
  sunTimerSay(f->evidence,
              " In the end, the equation for %s was off by %.1g times as much as others that did "
              "not hold either. The solver judges progress by all of them together, so it heeded "
              "only the largest. A first guess that is far off can end like this too.",
              SUNTIMER_BLAMED(c, f, uneven), uneven->value);
  sunTimerAdvise(c, f,
                 "Divide each equation by the size of its terms{, or pass the inverses of those "
                 "sizes as the last argument of KINSol}. If the solve still fails, look for a "
                 "better first guess.");
  return 1;
}

static int refusedAttempts(const sunTimerCase* c, sunTimerFinding* f) {
  const double refused = SUNTIMER_REJECTED(c, CALLBACK);
  if (!sunTimerHasTrouble(c, SUNTIMER_TROUBLE_WORK)) return 0;
  if (refused < refused_share * c->steps ||
      refused <= SUNTIMER_REJECTED(c, CONVERGENCE) + SUNTIMER_REJECTED(c, ERROR_TEST)) {
    return 0;
  }
  sunTimerSayFailure(c, f);
  sunTimerSay(f->evidence, " The function returned a positive value in %s attempts at a step.",
              SUNTIMER_SHOWN(c, refused));
  sunTimerAdvise(c, f,
                 "Each time the solver tries a shorter step, which cannot help where the solution "
                 "itself reaches the values that are refused. Define the model there, or stop "
                 "before them with an event{ (%sRootInit)}.",
                 c->names.prefix);
  return 1;
}

static int stoppedShort(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* stopped = SUNTIMER_SIGN(c, STOPPED_SHORT);
  if (!sunTimerStoppedShort(c)) return 0;
  f->t = stopped->t;
  sunTimerSay(f->evidence,
              "The program asked for t = %.6g one step at a time, and stopped asking at t = %.6g, "
              "after %s steps. The solver reported no failure, and so round a number suggests a "
              "limit of the program's own.",
              SUNTIMER_SIGN(c, LONG_APPROACH)->value, stopped->t, SUNTIMER_COUNT(stopped->value));
  sunTimerAdvise(c, f,
                 "If so many steps are needed, raise that limit in the program or its library, "
                 "where it often has a name like max_steps; no setting of SUNDIALS lifts it. Or "
                 "ask for the result in several shorter spans.");
  return 1;
}

const sunTimerRule sunTimerFailureCauses[] = {
    {"wrong_jacobian", "Wrong Jacobian", sunTimerCheckedWrong, 0, 0},
    {"non_finite", "Values grow without bound", sunTimerOverflow, 0, 0},
    {"non_finite", "Values that are not finite", sunTimerNonFiniteEarly, 0, 0},
    {"min_step", "The smallest step is too large", minStep, 0, 0},
    {"inexact_linear_solves", "Poor linear solves stop the solver", sunTimerKrylovEndsSolve, 0, 0},
    {"high_index", "High index, or inconsistent values", highIndex, 0, 0},
    {"newton_step_limit", "Newton steps stay at their limit", newtonStepLimit, 0, 0},
    {"unscaled_residual", "The equations differ greatly in size", unscaledResidual, 0, 0},
    {"failed_solve", "The function refuses its arguments", refusedAttempts, 0, 0},
    {0}};

const sunTimerRule sunTimerEndings[] = {
    {"non_finite", "Values that are not finite", sunTimerNonFinite, 0, 0},
    {"stopped_short", "The program gave up before its end", stoppedShort, 0, 0},
    {0}};
