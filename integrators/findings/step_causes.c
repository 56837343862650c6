/* Why a solver takes far more steps than its accuracy needs. No bound on the gain is known. */
#include <math.h>
#include <string.h>

#include "failure.h"
#include "newton.h"
#include "rules.h"
#include "stiff_problem.h"

static int chatter(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* jump = SUNTIMER_SIGN(c, JUMP);
  const char* prefix = c->names.prefix;
  /* A step that follows a failure at the switch has a small error, and may show nothing. */
  const double telling = 1 - SUNTIMER_SEEN(c, SMALL_ERROR);
  const double share = SUNTIMER_SEEN(c, JUMP) + SUNTIMER_SEEN(c, CROSSING);
  if (!sunTimerStepsMatter(c) || share < 0.2 * fmax(telling, 0.5)) return 0;
  if (jump->count < SUNTIMER_SIGN(c, CROSSING)->count) return 0;
  f->t = jump->t;
  sunTimerSay(f->evidence,
              "From t = %.4g on, the function's entry for %s jumps back and forth by %.3g, however "
              "close the states are. The solver took %s steps and rejected %s.",
              f->t, SUNTIMER_BLAMED(c, f, jump), jump->value,
              SUNTIMER_COUNT(sunTimerPerRank(c, sunTimerStepsOf(c))),
              SUNTIMER_COUNT(sunTimerPerRank(c, SUNTIMER_REJECTED(c, CONVERGENCE) +
                                                    SUNTIMER_REJECTED(c, ERROR_TEST))));
  sunTimerSay(f->advice,
              "Smooth the switch in that equation, as with tanh over a narrow range. Or give it "
              "hysteresis, find its crossings with %sRootInit, and go on from each with %s. If it "
              "switches at known times, stop at them with %sSetStopTime.",
              prefix, c->names.reinit, prefix);
  return 1;
}

static int repeatedJumps(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* crossing = SUNTIMER_SIGN(c, CROSSING);
  const char* prefix = c->names.prefix;
  if (!sunTimerStepsMatter(c) || SUNTIMER_SEEN(c, CROSSING) < 0.2) return 0;
  f->t = crossing->t;
  sunTimerSayInSteps(c, f, SUNTIMER_SEEN(c, CROSSING));
  sunTimerSay(f->evidence,
              "the solver was near a jump of about %.2g in the function's entry for %s. It finds "
              "each jump by rejected attempts.",
              crossing->value, SUNTIMER_BLAMED(c, f, crossing));
  sunTimerSay(f->advice,
              "Stop at each jump with %sSetStopTime, or find it with %sRootInit. Switch the model "
              "only then, and go on with %s.",
              prefix, prefix, c->names.reinit);
  return 1;
}

/* Whether another stepper drives this one, and so sets its stop times. */
static int isInnerStepper(const sunTimerCase* c) {
  const sunTimerPath* paths = c->summary->paths;
  for (int i = 1; i < c->summary->path_count; i++) {
    if (paths[i].solver != c->index) continue;
    for (int above = paths[i].parent; above > 0; above = paths[above].parent) {
      if (paths[above].builtin == SUNTIMER_BUILTIN_FEVAL) break;
      if (paths[above].entry && strstr(paths[above].name, "Evolve")) return 1;
    }
  }
  return 0;
}

static int stepLimit(const sunTimerCase* c, sunTimerFinding* f) {
  const double at_max = SUNTIMER_SEEN(c, AT_MAX_STEP);
  const double at_stop = isInnerStepper(c) ? 0 : SUNTIMER_SEEN(c, AT_STOP_TIME);
  const double small = SUNTIMER_SEEN(c, SMALL_ERROR);
  /* Where the error could not be seen, nearly every step must be at the limit. */
  const int is_held = at_max >= 0.9 && SUNTIMER_SEEN(c, SMOOTH) < 0.25;
  if (!sunTimerStepsMatter(c) || !(is_held || (at_max + at_stop >= 0.5 && small >= 0.5))) return 0;
  if (at_max >= at_stop) {
    sunTimerSayInSteps(c, f, at_max);
    sunTimerSay(f->evidence, "the size was the largest allowed, %.3g.",
                SUNTIMER_SIGN(c, AT_MAX_STEP)->value);
    sunTimerSay(f->advice,
                "Raise the value given to %sSetMaxStep, or leave that call out. If it keeps "
                "steps from passing over an event, stop at the event with %sSetStopTime.",
                c->names.prefix, c->names.prefix);
  } else {
    sunTimerSayInSteps(c, f, at_stop);
    sunTimerSay(f->evidence, "a stop time ended the step, after %.3g or so.",
                SUNTIMER_SIGN(c, AT_STOP_TIME)->value);
    sunTimerSay(f->advice,
                "Call %sSetStopTime only where the model jumps. For output the solver needs no "
                "stop: it steps past the time and interpolates.",
                c->names.prefix);
  }
  if (small >= 0.5) {
    sunTimerSay(f->evidence, " In %.0f%% the error was below a hundredth of the tolerance.",
                sunTimerPercent(small));
  }
  return 1;
}

/* The solver's own errors look like noise too: an iteration that fails, or the stages of a
 * Runge-Kutta step in a stiff component. So noise above round-off counts only without those. */
static int tightTolerance(const sunTimerCase* c, sunTimerFinding* f) {
  const int is_round_off = SUNTIMER_SEEN(c, ROUND_OFF) >= 0.3;
  const sunTimerSign* noise = is_round_off ? SUNTIMER_SIGN(c, ROUND_OFF) : SUNTIMER_SIGN(c, NOISE);
  const double rejected = SUNTIMER_REJECTED(c, ERROR_TEST);
  const int is_noise = SUNTIMER_SEEN(c, NOISE) >= 0.3 && SUNTIMER_SEEN(c, SMOOTH) < 0.3 &&
                       sunTimerIs(c->solver->method, "BDF") &&
                       rejected > SUNTIMER_REJECTED(c, CONVERGENCE) &&
                       rejected >= 0.02 * sunTimerStepsOf(c);
  if (!sunTimerStepsMatter(c) || !(is_round_off || is_noise)) return 0;
  f->t = noise->t;
  sunTimerSayInSteps(c, f, is_round_off ? SUNTIMER_SEEN(c, ROUND_OFF) : SUNTIMER_SEEN(c, NOISE));
  sunTimerSay(f->evidence, "the largest error was %s in %s%s, whose tolerance is %.2g.",
              is_round_off ? "round-off" : "noise",
              sunTimerBlamesOne(noise) ? "" : "components such as ", SUNTIMER_BLAMED(c, f, noise),
              noise->value);
  sunTimerSay(f->advice,
              "Raise the tolerance above the noise with %sSVtolerances: the absolute one for a "
              "component near 0, and else the relative one. Where terms cancel, the noise has "
              "the size of the terms, not of their sum.",
              c->names.prefix);
  if (sunTimerOwnJacobian(c) && sunTimerNewtonFails(c) && !c->profile->jacobian_check.verdict) {
    sunTimerSay(f->evidence, " Newton's method failed often too, which also fits a wrong %s.",
                sunTimerOwnJacobian(c));
    sunTimerOfferCheck(c, f);
  }
  return 1;
}

static int algebraicErrorTest(const sunTimerCase* c, sunTimerFinding* f) {
  const int is_marked = SUNTIMER_HAS(c, ALGEBRAIC);
  const sunTimerSign* sign =
      is_marked ? SUNTIMER_SIGN(c, ALGEBRAIC) : SUNTIMER_SIGN(c, LOOKS_ALGEBRAIC);
  const double share = SUNTIMER_SEEN(c, ALGEBRAIC) + SUNTIMER_SEEN(c, LOOKS_ALGEBRAIC);
  if (!sunTimerStepsMatter(c) || c->names.family != SUNTIMER_IDA || share < 0.5) return 0;
  sunTimerSayInSteps(c, f, share);
  sunTimerSay(f->evidence, "%s had the largest error, and %s.", SUNTIMER_BLAMED(c, f, sign),
              is_marked
                  ? "no differential variable had a thousandth of it. It is marked as algebraic"
                  : "most others had under a thousandth of it. It seems algebraic: its "
                    "derivative has next to no weight in the residual");
  sunTimerSay(f->advice,
              "%s IDASetSuppressAlg. The steps then follow the differential variables, and output "
              "of the algebraic ones is right only at the ends of steps.",
              is_marked ? "Call" : "Mark the algebraic variables with IDASetId, and call");
  return 1;
}

/* The error of a variable of index 2 or 3 does not fall with the step as IDA's rules assume. On a
 * healthy model, the error test fails in a fifth of the steps at most. */
static int stalledAtLowOrder(const sunTimerCase* c, sunTimerFinding* f) {
  const double rejected = SUNTIMER_REJECTED(c, ERROR_TEST), steps = sunTimerStepsOf(c);
  const sunTimerSign worst = sunTimerLimitingComponent(c);
  if (!sunTimerStepsMatter(c) || c->names.family != SUNTIMER_IDA || !SUNTIMER_HAS(c, SAMPLED))
    return 0;
  if (c->failure && sunTimerIsStuck(c->failure)) return 0;
  if (rejected < 0.3 * steps || SUNTIMER_SEEN(c, HIGH_ORDER) > 0.1) return 0;
  sunTimerSay(
      f->evidence, "The order stayed below 3, and the error test failed %s times in %s steps",
      SUNTIMER_COUNT(sunTimerPerRank(c, rejected)), SUNTIMER_COUNT(sunTimerPerRank(c, steps)));
  if (sunTimerBlamesOne(&worst))
    sunTimerSay(f->evidence, ", most often in %s", SUNTIMER_BLAMED(c, f, &worst));
  sunTimerSay(f->evidence, ". That fits an index above 1, and also a residual that is not smooth.");
  sunTimerSay(f->advice,
              "Mark the algebraic variables with IDASetId and call IDASetSuppressAlg, which may be "
              "enough at index 2. If it is not, differentiate the constraints until each "
              "algebraic variable can be solved for. If the index is 1, look for jumps or noise.");
  return 1;
}

static int stabilityLimit(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* ringing = SUNTIMER_SIGN(c, RINGING);
  if (!sunTimerStepsMatter(c) || !sunTimerIs(c->solver->method, "BDF")) return 0;
  if (SUNTIMER_SEEN(c, RINGING) < 0.5 || SUNTIMER_SEEN(c, HIGH_ORDER) < 0.5) return 0;
  f->t = ringing->t;
  sunTimerSayInSteps(c, f, SUNTIMER_SEEN(c, RINGING));
  sunTimerSay(f->evidence,
              "%s rang at about the size of its tolerance, with a period near %.2g, mostly at "
              "orders 3 to 5. Those orders keep a weakly damped fast mode alive. A small fast "
              "forcing looks the same.",
              SUNTIMER_BLAMED(c, f, ringing), ringing->value);
  sunTimerSay(f->advice,
              "Call %sSetMaxOrd with 2%s. If that saves no steps, the ringing is the model's own.",
              c->names.prefix,
              c->names.family == SUNTIMER_CVODE ? ", or try CVodeSetStabLimDet" : "");
  sunTimerOfferTune(c, f, "This tries order 2");
  return 1;
}

const sunTimerRule sunTimerStepCauses[] = {
    {.kind = "chatter", .title = "A switch chatters", .applies = chatter},
    {.kind = "step_limit", .title = "A limit bounds the steps, not accuracy", .applies = stepLimit},
    {.kind = "tight_tolerance", .title = "A tolerance below the noise", .applies = tightTolerance},
    {.kind = "wrong_jacobian",
     .title = "The Jacobian may be wrong",
     .applies = sunTimerSuspectJacobian},
    {.kind = "stiff_problem",
     .title = "Stiff problem on a non-stiff method",
     .applies = sunTimerStiffByMode},
    {.kind = "steep_nonlinearity",
     .title = "Steep nonlinearity",
     .applies = sunTimerSteepNonlinearity},
    {.kind = "stability_limit",
     .title = "BDF's stability bounds the steps",
     .applies = stabilityLimit},
    {.kind = "algebraic_error_test",
     .title = "An algebraic variable bounds the steps",
     .applies = algebraicErrorTest},
    {.kind = "high_index", .title = "The index may be too high", .applies = stalledAtLowOrder},
    {.kind = "chatter", .title = "The function jumps often", .applies = repeatedJumps},
    {0}};
