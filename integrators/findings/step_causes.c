/* Why a solver takes far more steps than its accuracy needs. No bound on the gain is known. */
#include <math.h>
#include <string.h>

#include "failure.h"
#include "rules.h"

/* Shares of the watched attempts. A cause must show in most of them, or in many where it hides in
 * the rest: a jump or noise shows only in the one component that is followed. */
static const double mostly = 0.5, nearly_always = 0.9, seldom = 0.25;
static const double jump_share = 0.2, noise_share = 0.3;
static const double rest_share = 0.3; /* the way to the steady state takes the other steps */
/* Round-off that also fails the iteration hides in those attempts, whose errors are not seen. */
static const double hidden_round_off_share = 0.1, iteration_failure_rate = 0.05;
/* SUNDIALS' differences have an increment of sqrt(rtol), and so a noise of the round-off over that.
 * Below this rtol, the power 2/3 of the round-off, the noise is above rtol itself. */
static const double noisy_differences_rtol = 4e-11;
/* This tolerance is far above their noise. Leaving them out of the error test is no cure, since the
 * iteration of each step still tests them. */
static const double quiet_differences_rtol = 1e-6;
/* Rejections in a step. Noise causes at least the first rate. On a smooth model the error test
 * fails in a fifth of the steps at most, and the order is 3 or more in far more than a tenth. */
static const double noise_rejection_rate = 0.02, stalled_rejection_rate = 0.3;
static const double stalled_high_order = 0.1;
/* Steps that noise bounds grow with the tolerance. This takes them past any that a run can afford.
 */
static const double above_noise_factor = 1e4;

static int chatter(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* jump = SUNTIMER_SIGN(c, JUMP);
  const char* prefix = c->names.prefix;
  /* A step that follows a failure at the switch has a small error, and may show nothing. */
  const double telling = 1 - SUNTIMER_SEEN(c, SMALL_ERROR);
  const double share = SUNTIMER_SEEN(c, JUMP) + SUNTIMER_SEEN(c, CROSSING);
  if (!sunTimerStepsMatter(c) || share < jump_share * fmax(telling, mostly)) return 0;
  if (jump->count < SUNTIMER_SIGN(c, CROSSING)->count) return 0;
  f->t = jump->t;
  sunTimerSay(
      f->evidence,
      "From t = %.4g on, the function's entry for %s jumps back and forth by %.3g, however "
      "close the states are. The solver took %s steps and rejected %s.",
      f->t, SUNTIMER_BLAMED(c, f, jump), jump->value, SUNTIMER_SHOWN(c, c->steps),
      SUNTIMER_SHOWN(c, SUNTIMER_REJECTED(c, CONVERGENCE) + SUNTIMER_REJECTED(c, ERROR_TEST)));
  sunTimerAdvise(c, f,
                 "Smooth the switch in that equation, as with tanh over a narrow range. Or give it "
                 "hysteresis, find its crossings as events{ with %sRootInit}, and restart at each{ "
                 "with %s}. If it switches at known times, stop at them{ with %sSetStopTime}.",
                 prefix, c->names.reinit, prefix);
  return 1;
}

static int repeatedJumps(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* crossing = SUNTIMER_SIGN(c, CROSSING);
  const char* prefix = c->names.prefix;
  if (!sunTimerStepsMatter(c) || SUNTIMER_SEEN(c, CROSSING) < jump_share) return 0;
  f->t = crossing->t;
  sunTimerSayInSteps(c, f, SUNTIMER_SEEN(c, CROSSING));
  sunTimerSay(f->evidence,
              "the solver was near a jump of about %.2g in the function's entry for %s. It finds "
              "each jump by rejected attempts.",
              crossing->value, SUNTIMER_BLAMED(c, f, crossing));
  sunTimerAdvise(c, f,
                 "Stop at each jump{ with %sSetStopTime}, or find it as an event{ with "
                 "%sRootInit}. Switch the model only then, and restart the solver{ with %s}.",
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
  const int is_held = at_max >= nearly_always && SUNTIMER_SEEN(c, SMOOTH) < seldom;
  if (!sunTimerStepsMatter(c) || !(is_held || (at_max + at_stop >= mostly && small >= mostly)))
    return 0;
  if (at_max >= at_stop) {
    sunTimerSayInSteps(c, f, at_max);
    sunTimerSay(f->evidence, "the size was the largest allowed, %.3g.",
                SUNTIMER_SIGN(c, AT_MAX_STEP)->value);
    sunTimerAdvise(
        c, f,
        "Raise the largest step{ that is given to %sSetMaxStep}, or set none. If it keeps "
        "steps from passing over an event, stop at the event instead{, with %sSetStopTime}.",
        c->names.prefix, c->names.prefix);
    sunTimerCure(c, f, "own:max_step=0");
  } else {
    sunTimerSayInSteps(c, f, at_stop);
    sunTimerSay(f->evidence, "a stop time ended the step, after %.3g or so.",
                SUNTIMER_SIGN(c, AT_STOP_TIME)->value);
    sunTimerAdvise(c, f,
                   "Set a stop time{ (%sSetStopTime)} only where the model jumps. For output the "
                   "solver needs no stop: it steps past the time and interpolates.",
                   c->names.prefix);
  }
  if (small >= mostly) {
    sunTimerSay(f->evidence, " In %.0f%% the error was below a hundredth of the tolerance.",
                sunTimerPercent(small));
  }
  return 1;
}

/* At a steady state the steps grow until round-off bounds them, and the time then only creeps. */
static int pastSteadyState(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* rest = SUNTIMER_SIGN(c, AT_REST);
  if (!sunTimerStepsMatter(c) || SUNTIMER_SEEN(c, AT_REST) < rest_share) return 0;
  if (sunTimerIs(c->solver->linear_solver, "none")) return 0; /* stiffness bounds those steps */
  const sunTimerTimeline* timeline = &c->solver->timeline;
  f->t = rest->value;
  sunTimerSayInSteps(c, f, SUNTIMER_SEEN(c, AT_REST));
  sunTimerSay(f->evidence, "the solution no longer changed. It came to rest at about t = %.1g",
              rest->value);
  if (timeline->count)
    sunTimerSay(f->evidence, ", and the solver went on to %.3g",
                timeline->intervals[timeline->count - 1].t_end);
  sunTimerSay(f->evidence, ". Round-off then bounds the steps, and may break the solve.");
  sunTimerAdvise(c, f,
                 "End the solve earlier. If the program waits for the rates of change to fall "
                 "below a threshold, raise that: where fast flows balance, round-off keeps their "
                 "net rate above 0. If something is still to happen later, loosen the tolerances.");
  return 1;
}

/* The solution's own error is often small then, since its steps are far shorter than it needs. A
 * smooth error of the sensitivities would let the order rise, and the iteration converge. */
static int sensitivityNoise(const sunTimerCase* c, sunTimerFinding* f) {
  const double rejected = SUNTIMER_REJECTED(c, ERROR_TEST) + SUNTIMER_REJECTED(c, CONVERGENCE);
  const int is_rough = SUNTIMER_SEEN(c, HIGH_ORDER) < mostly ||
                       SUNTIMER_REJECTED(c, CONVERGENCE) >= noise_rejection_rate * c->steps;
  if (!sunTimerStepsMatter(c) || !(sunTimerCounterOf(c, "sensitivity_dq_rhs_evals") > 0)) return 0;
  const int error_is_small = SUNTIMER_SEEN(c, SMALL_ERROR) >= mostly;
  const double rtol = sunTimerSettingOf(c, "rtol");
  if (!error_is_small && !(rtol > 0 && rtol < noisy_differences_rtol)) return 0;
  if (!is_rough || rejected < noise_rejection_rate * c->steps) return 0;
  sunTimerSay(f->evidence,
              "%s attempts were rejected in %s steps%s. The sensitivities are estimated by "
              "differences, which lose a third of the digits or more, and their tolerance seems to "
              "lie below that noise.",
              SUNTIMER_SHOWN(c, rejected), SUNTIMER_SHOWN(c, c->steps),
              error_is_small ? ", though the solution's own error was mostly tiny" : "");
  sunTimerAdvise(c, f,
                 "Loosen the tolerances of the sensitivities{ with %sSensSStolerances, or give "
                 "%sSensInit a function that computes them exactly}.",
                 c->names.prefix, c->names.prefix);
  if (rtol > 0) {
    const double factor = fmax(above_noise_factor, quiet_differences_rtol / rtol);
    sunTimerCure(c, f, "own:sensitivity_tolerance=1e%.0f",
                 fmin(log10(factor), SUNTIMER_MOST_LOOSENING_POWER));
  }
  return 1;
}

static int roundOffFailsIteration(const sunTimerCase* c) {
  return SUNTIMER_SEEN(c, ROUND_OFF) >= hidden_round_off_share &&
         SUNTIMER_REJECTED(c, CONVERGENCE) >= iteration_failure_rate * c->steps;
}

/* The solver's own errors look like noise too: an iteration that fails, or the stages of a
 * Runge-Kutta step in a stiff component. So noise above round-off counts only without those. */
static int tightTolerance(const sunTimerCase* c, sunTimerFinding* f) {
  const int is_round_off = SUNTIMER_SEEN(c, ROUND_OFF) >= noise_share || roundOffFailsIteration(c);
  const sunTimerSign* noise = is_round_off ? SUNTIMER_SIGN(c, ROUND_OFF) : SUNTIMER_SIGN(c, NOISE);
  const double rejected = SUNTIMER_REJECTED(c, ERROR_TEST);
  const int is_noise =
      SUNTIMER_SEEN(c, NOISE) >= noise_share && SUNTIMER_SEEN(c, SMOOTH) < noise_share &&
      !sunTimerIsPreconditioned(c) && sunTimerIs(c->solver->method, "BDF") &&
      rejected > SUNTIMER_REJECTED(c, CONVERGENCE) && rejected >= noise_rejection_rate * c->steps;
  if (!sunTimerStepsMatter(c) || !(is_round_off || is_noise)) return 0;
  f->t = noise->t;
  sunTimerSayInSteps(c, f, is_round_off ? SUNTIMER_SEEN(c, ROUND_OFF) : SUNTIMER_SEEN(c, NOISE));
  sunTimerSay(f->evidence, "the largest error was %s in %s%s, whose tolerance is %.2g.",
              is_round_off ? "round-off" : "noise",
              sunTimerBlamesOne(noise) ? "" : "components such as ", SUNTIMER_BLAMED(c, f, noise),
              noise->value);
  sunTimerAdvise(
      c, f,
      "Raise the tolerance above the noise{ with %sSVtolerances}: the absolute one for a "
      "component near 0, and else the relative one. Where terms cancel, the noise has "
      "the size of the terms, not of their sum.",
      c->names.prefix);
  sunTimerCureByLooserTolerances(c, f, above_noise_factor);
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
  if (!sunTimerStepsMatter(c) || c->names.family != SUNTIMER_IDA || share < mostly) return 0;
  sunTimerSayInSteps(c, f, share);
  sunTimerSay(f->evidence, "%s had the largest error, and %s.", SUNTIMER_BLAMED(c, f, sign),
              is_marked
                  ? "no differential variable had a thousandth of it. It is marked as algebraic"
                  : "most others had under a thousandth of it. It seems algebraic: its "
                    "derivative has next to no weight in the residual");
  sunTimerAdvise(c, f,
                 "Leave the algebraic variables out of the error test{: %s IDASetSuppressAlg}. The "
                 "steps then follow the differential variables, and output "
                 "of the algebraic ones is right only at the ends of steps.",
                 is_marked ? "call" : "mark them with IDASetId, and call");
  if (is_marked) sunTimerCure(c, f, "own:suppress_alg=1");
  return 1;
}

/* The error of a variable of index 2 or 3 does not fall with the step as IDA's rules assume. */
static int stalledAtLowOrder(const sunTimerCase* c, sunTimerFinding* f) {
  const double rejected = SUNTIMER_REJECTED(c, ERROR_TEST);
  const sunTimerSign worst = sunTimerLimitingComponent(c);
  if (!sunTimerStepsMatter(c) || c->names.family != SUNTIMER_IDA || !SUNTIMER_HAS(c, WATCHED))
    return 0;
  if (c->failure && sunTimerIsStuck(c->failure)) return 0;
  if (rejected < stalled_rejection_rate * c->steps ||
      SUNTIMER_SEEN(c, HIGH_ORDER) > stalled_high_order)
    return 0;
  sunTimerSay(f->evidence,
              "The order stayed below 3, and the error test failed %s times in %s steps",
              SUNTIMER_SHOWN(c, rejected), SUNTIMER_SHOWN(c, c->steps));
  if (sunTimerBlamesOne(&worst))
    sunTimerSay(f->evidence, ", most often in %s", SUNTIMER_BLAMED(c, f, &worst));
  sunTimerSay(f->evidence, ". That fits algebraic equations that cannot be solved for their own "
                           "variables (an index above 1), and also a residual that is not smooth.");
  if (SUNTIMER_HAS(c, ALGEBRAIC)) sunTimerCure(c, f, "own:suppress_alg=1");
  sunTimerAdvise(
      c, f,
      "Leave the algebraic variables out of the error test{ with IDASetId and IDASetSuppressAlg}, "
      "which may be enough at index 2. If it is not, differentiate the constraints until each "
      "algebraic variable can be solved for. If the index is 1, look for jumps or noise.");
  return 1;
}

static int stabilityLimit(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* ringing = SUNTIMER_SIGN(c, RINGING);
  if (!sunTimerStepsMatter(c) || !sunTimerIs(c->solver->method, "BDF")) return 0;
  if (SUNTIMER_SEEN(c, RINGING) < mostly || SUNTIMER_SEEN(c, HIGH_ORDER) < mostly) return 0;
  f->t = ringing->t;
  sunTimerSayInSteps(c, f, SUNTIMER_SEEN(c, RINGING));
  sunTimerSay(f->evidence,
              "%s rang at about the size of its tolerance, with a period near %.2g, mostly at "
              "orders 3 to 5. Those orders keep a weakly damped fast mode alive. A small fast "
              "forcing looks the same.",
              SUNTIMER_BLAMED(c, f, ringing), ringing->value);
  sunTimerAdvise(c, f,
                 "Limit the order to 2{ with %sSetMaxOrd%s}. If that saves no steps, the ringing "
                 "is the model's own.",
                 c->names.prefix,
                 c->names.family == SUNTIMER_CVODE ? ", or try CVodeSetStabLimDet" : "");
  sunTimerCure(c, f, "own:maxord=2");
  return 1;
}

const sunTimerRule sunTimerStepCauses[] = {
    {"chatter", "A switch chatters", chatter, 0, 0},
    {"step_limit", "A limit bounds the steps, not accuracy", stepLimit, 0, 0},
    {"rough_choice", "The chosen solver may be too rough", sunTimerSuspectChoice, 0, 0},
    {"inexact_linear_solves", "Poor linear solves bound the steps", sunTimerKrylovBoundsSteps, 0,
     0},
    {"sensitivity_noise", "Sensitivities are tested below their noise", sensitivityNoise, 0, 0},
    {"past_steady_state", "The solver steps on past a steady state", pastSteadyState, 0, 0},
    {"tight_tolerance", "A tolerance below the noise", tightTolerance, 0, 0},
    {"failed_solve", "The solution ends or jumps", sunTimerSolutionEnds, 0, 0},
    {"wrong_jacobian", "The Jacobian may be wrong", sunTimerSuspectJacobian, 0, 0},
    {"stiff_problem", "Stiff problem on a non-stiff method", sunTimerStiffByMode, 0, 0},
    {"steep_nonlinearity", "Steep nonlinearity", sunTimerSteepNonlinearity, 0, 0},
    {"inexact_linear_solves", "The preconditioner may do harm", sunTimerHarmfulPreconditioner, 0,
     0},
    {"stability_limit", "BDF's stability bounds the steps", stabilityLimit, 0, 0},
    {"loose_newton", "Each step is solved too loosely", sunTimerLooseNewton, 0, 0},
    {"algebraic_error_test", "An algebraic variable bounds the steps", algebraicErrorTest, 0, 0},
    {"high_index", "The index may be too high", stalledAtLowOrder, 0, 0},
    {"chatter", "The function jumps often", repeatedJumps, 0, 0},
    {0}};
