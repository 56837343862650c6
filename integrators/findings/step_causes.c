/* Why a solver takes far more steps than its accuracy needs. No bound on the gain is known. */
#include <math.h>
#include <string.h>

#include "rules.h"

static double stepsOf(const sunTimerCase* c) { return sunTimerCounterOf(c, "steps"); }

/* Whether the steps are worth saving: they are many, or dear, or the solver gave up. */
static int stepsMatter(const sunTimerCase* c) {
  const double steps = sunTimerPerRank(c, stepsOf(c)), share = sunTimerSolverShare(c);
  if (!c->names.adaptive || steps < 200) return 0;
  return c->failure || (steps >= 5000 && share >= 0.01) ||
         (share >= 0.3 && share * c->seconds >= 0.25 * c->ranks->members);
}

/* Starts a sentence with the share of the steps that the samples stand for. */
static void sayInSteps(const sunTimerCase* c, sunTimerFinding* f, double share) {
  sunTimerSay(f->evidence, "In about %.0f%% of %s steps, ", sunTimerPercent(share),
              SUNTIMER_COUNT(sunTimerPerRank(c, stepsOf(c))));
}

/* A solver retries with a fresh Jacobian before it rejects a step for convergence, so those
 * rejections are the failures that a fresh one did not cure. A few in a hundred steps are usual
 * where the solution turns sharply; then the steps in between are bounded by a smooth error. */
static int newtonFails(const sunTimerCase* c) {
  const double failures = SUNTIMER_REJECTED(c, CONVERGENCE), rate = failures / stepsOf(c);
  const char* linear = c->solver->linear_solver;
  if (sunTimerIs(linear, "none") || sunTimerIs(linear, "diag")) return 0;
  if (sunTimerCounterOf(c, "linear_convergence_failures") > failures / 4) return 0;
  if (!stepsMatter(c) || sunTimerPerRank(c, failures) < 20) return 0;
  const int rough = SUNTIMER_HAS(c, SAMPLED) && SUNTIMER_SEEN(c, SMOOTH) < 0.5;
  return failures > SUNTIMER_REJECTED(c, ERROR_TEST) && rate >= (rough ? 0.005 : 0.1);
}

static void sayNewtonFails(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* failure = SUNTIMER_SIGN(c, NEWTON_FAILURE);
  sunTimerSay(f->evidence, "Newton's method failed %s times in %s steps, each time with a fresh %s",
              SUNTIMER_COUNT(sunTimerPerRank(c, SUNTIMER_REJECTED(c, CONVERGENCE))),
              SUNTIMER_COUNT(sunTimerPerRank(c, stepsOf(c))),
              SUNTIMER_TIMER(c, ATIMES).calls ? "J*v" : "Jacobian");
  if (sunTimerBlamesOne(failure)) {
    sunTimerSay(f->evidence, ", and most often in %s", SUNTIMER_BLAMED(c, f, failure));
  }
  sunTimerSay(f->evidence, ".");
}

static void adviseDifferences(const sunTimerCase* c, sunTimerFinding* f) {
  const char* setter = SUNTIMER_TIMER(c, LINEAR_SYSTEM).calls ? "SetLinSysFn"
                       : SUNTIMER_TIMER(c, ATIMES).calls      ? "SetJacTimes"
                                                              : "SetJacFn";
  if (strstr(c->solver->linear_solver, "klu") || strstr(c->solver->linear_solver, "superlu"))
    return;
  sunTimerSay(f->advice, " Without the call of %s%s, the solver uses differences instead.",
              c->names.prefix, setter);
}

static int checkedWrong(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerJacobianCheck* check = &c->profile->jacobian_check;
  const sunTimerMisfit* worst = check->entries;
  if (check->verdict != SUNTIMER_JACOBIAN_WRONG ||
      !sunTimerIs(check->package, c->solver->package) || !sunTimerOwnJacobian(c)) {
    return 0;
  }
  sunTimerSay(f->evidence, "The program's %s does not fit its function.", sunTimerOwnJacobian(c));
  if (check->entry_count) {
    f->component = worst->row;
    f->t = worst->t;
    sunTimerSay(f->evidence, " In row %lld", worst->row);
    if (worst->column >= 0) sunTimerSay(f->evidence, ", column %lld,", worst->column);
    sunTimerSay(f->evidence, " it gives %.6g, and differences give %.6g.", worst->given,
                worst->differences);
  }
  sunTimerSay(f->advice,
              "Correct the entries that the check lists. Row i, column j is the "
              "derivative of equation i by unknown j%s.",
              c->names.family == SUNTIMER_IDA ? ", plus cj times that by its slope" : "");
  adviseDifferences(c, f);
  return 1;
}

static int chatter(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* jump = SUNTIMER_SIGN(c, JUMP);
  const char* prefix = c->names.prefix;
  if (!stepsMatter(c) || SUNTIMER_SEEN(c, JUMP) < 0.2) return 0;
  f->t = jump->t;
  sunTimerSay(f->evidence,
              "From t = %.4g on, the function's entry for %s jumps back and forth by %.3g, however "
              "close the states are. The solver took %s steps and rejected %s.",
              f->t, SUNTIMER_BLAMED(c, f, jump), jump->value,
              SUNTIMER_COUNT(sunTimerPerRank(c, stepsOf(c))),
              SUNTIMER_COUNT(sunTimerPerRank(c, SUNTIMER_REJECTED(c, CONVERGENCE) +
                                                    SUNTIMER_REJECTED(c, ERROR_TEST))));
  sunTimerSay(f->advice,
              "Smooth the switch in that equation, as with tanh over a narrow range. Or give it "
              "hysteresis, find its crossings with %sRootInit, and go on from each with %s. If it "
              "switches at known times, stop at them with %sSetStopTime.",
              prefix, c->names.reinit, prefix);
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
  if (!stepsMatter(c) || at_max + at_stop < 0.5 || SUNTIMER_SEEN(c, SMALL_ERROR) < 0.5) return 0;
  if (at_max >= at_stop) {
    sayInSteps(c, f, at_max);
    sunTimerSay(f->evidence, "the size was the largest allowed, %.3g.",
                SUNTIMER_SIGN(c, AT_MAX_STEP)->value);
    sunTimerSay(f->advice,
                "Raise the value given to %sSetMaxStep, or leave that call out. If it is there "
                "lest a step pass over an event, stop at the event with %sSetStopTime.",
                c->names.prefix, c->names.prefix);
  } else {
    sayInSteps(c, f, at_stop);
    sunTimerSay(f->evidence, "a stop time ended the step, after %.3g or so.",
                SUNTIMER_SIGN(c, AT_STOP_TIME)->value);
    sunTimerSay(f->advice,
                "Call %sSetStopTime only where the model jumps. For output the solver needs no "
                "stop: it steps past the time and interpolates.",
                c->names.prefix);
  }
  sunTimerSay(f->evidence, " In %.0f%% the error was below a hundredth of the tolerance.",
              sunTimerPercent(SUNTIMER_SEEN(c, SMALL_ERROR)));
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
                       rejected >= 0.02 * stepsOf(c);
  if (!stepsMatter(c) || !(is_round_off || is_noise)) return 0;
  f->t = noise->t;
  sayInSteps(c, f, is_round_off ? SUNTIMER_SEEN(c, ROUND_OFF) : SUNTIMER_SEEN(c, NOISE));
  sunTimerSay(f->evidence, "the largest error was %s in %s%s, whose tolerance is %.2g.",
              is_round_off ? "round-off" : "noise",
              sunTimerBlamesOne(noise) ? "" : "components such as ", SUNTIMER_BLAMED(c, f, noise),
              noise->value);
  sunTimerSay(f->advice,
              "Give it a tolerance above its noise with %sSVtolerances. Where terms cancel, the "
              "noise has the size of the terms, not of their sum.",
              c->names.prefix);
  if (sunTimerOwnJacobian(c) && newtonFails(c) && !c->profile->jacobian_check.verdict) {
    sunTimerSay(f->evidence, " Newton's method failed often too, which also fits a wrong %s.",
                sunTimerOwnJacobian(c));
    sunTimerOfferCheck(c, f);
  }
  return 1;
}

/* A wrong Jacobian fails whenever the step has grown past a fixed size, which is every few steps.
 */
static int suspectJacobian(const sunTimerCase* c, sunTimerFinding* f) {
  const char* own = sunTimerOwnJacobian(c);
  const sunTimerJacobianVerdict verdict = c->profile->jacobian_check.verdict;
  if (!own || !newtonFails(c) || verdict == SUNTIMER_JACOBIAN_RIGHT) return 0;
  if (SUNTIMER_REJECTED(c, CONVERGENCE) < 0.05 * stepsOf(c)) return 0;
  sayNewtonFails(c, f);
  sunTimerSay(f->evidence,
              " Most likely the program's %s does not fit its function. A very steep "
              "function can do the same.",
              own);
  sunTimerSay(f->advice, "Look for a missing term, a wrong sign, or rows and columns swapped.");
  adviseDifferences(c, f);
  sunTimerOfferCheck(c, f);
  return 1;
}

static int steepNonlinearity(const sunTimerCase* c, sunTimerFinding* f) {
  const char* own = sunTimerOwnJacobian(c);
  if (!newtonFails(c)) return 0;
  sayNewtonFails(c, f);
  sunTimerSay(f->evidence, " The function's slope seems to change greatly within one tolerance.");
  sunTimerSay(f->advice,
              "Look for a root, a power below 1 or a sharp switch whose argument stays near 0, and "
              "make that law linear in a small range around 0.");
  if (own && c->profile->jacobian_check.verdict != SUNTIMER_JACOBIAN_RIGHT) {
    sunTimerSay(f->evidence, " A wrong %s can do the same.", own);
    sunTimerOfferCheck(c, f);
  } else if (!own && strstr(c->solver->linear_solver, "band") && !c->solver->pattern.unknowns) {
    sunTimerSay(f->evidence, " A band that leaves out entries of the Jacobian can do the same.");
    sunTimerSay(f->advice, " A run with wider bandwidths decides between the two.");
  }
  return 1;
}

static int algebraicErrorTest(const sunTimerCase* c, sunTimerFinding* f) {
  const int is_marked = SUNTIMER_HAS(c, ALGEBRAIC);
  const sunTimerSign* sign =
      is_marked ? SUNTIMER_SIGN(c, ALGEBRAIC) : SUNTIMER_SIGN(c, LOOKS_ALGEBRAIC);
  const double share = SUNTIMER_SEEN(c, ALGEBRAIC) + SUNTIMER_SEEN(c, LOOKS_ALGEBRAIC);
  if (!stepsMatter(c) || c->names.family != SUNTIMER_IDA || share < 0.5) return 0;
  sayInSteps(c, f, share);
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

static int stabilityLimit(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* ringing = SUNTIMER_SIGN(c, RINGING);
  if (!stepsMatter(c) || !sunTimerIs(c->solver->method, "BDF")) return 0;
  if (SUNTIMER_SEEN(c, RINGING) < 0.5 || SUNTIMER_SEEN(c, HIGH_ORDER) < 0.5) return 0;
  f->t = ringing->t;
  sayInSteps(c, f, SUNTIMER_SEEN(c, RINGING));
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
    {.kind = "wrong_jacobian", .title = "Wrong Jacobian", .applies = checkedWrong},
    {.kind = "chatter", .title = "A switch chatters", .applies = chatter},
    {.kind = "step_limit", .title = "A limit bounds the steps, not accuracy", .applies = stepLimit},
    {.kind = "tight_tolerance", .title = "A tolerance below the noise", .applies = tightTolerance},
    {.kind = "wrong_jacobian", .title = "The Jacobian may be wrong", .applies = suspectJacobian},
    {.kind = "steep_nonlinearity", .title = "Steep nonlinearity", .applies = steepNonlinearity},
    {.kind = "stability_limit",
     .title = "BDF's stability bounds the steps",
     .applies = stabilityLimit},
    {.kind = "algebraic_error_test",
     .title = "An algebraic variable bounds the steps",
     .applies = algebraicErrorTest},
    {0}};
