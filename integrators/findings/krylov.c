/* An iterative linear solver: when its errors cost steps, and when it is only slow. */
#include <math.h>

#include "failure.h"
#include "rules.h"

/* One failed linear solve can fail an attempt, and a few more in its retries. */
static const double failures_per_linear_failure = 4;
/* Each failure of Newton's method quarters the step, which takes some twenty steps to regain. */
static const double bounding_failures = 0.05;
static const double least_failures = 5;   /* fewer may all belong to one sharp turn */
static const double failing_solves = 0.1; /* of all: then the limit on iterations is usually met */

/* A solver that is preconditioned from the left tests its residual through the preconditioner, and
 * may pass a wrong solution. That shows as errors that are not smooth: in most steps, or in some
 * while the error test fails more often than it does under BDF on any smooth model. */
static const double mostly_rough = 0.5, partly_rough = 0.15, many_rejections = 0.2;

/* Iterations in a solve. The default limit is 5, which a preconditioner is held to only where the
 * program has raised it. KINSOL has no step that it could shorten, and needs more. */
static const double many_bare_iterations = 4, many_iterations = 8, kinsol_factor = 4;
/* A preconditioner that leaves so few iterations, at the price of so many, could be cheaper. */
static const double few_iterations = 2, dear_iterations = 10;

static const char try_solvers[] = "This tries other linear solvers";

static double linearFailures(const sunTimerCase* c) {
  return sunTimerCounterOf(c, "linear_convergence_failures");
}

static double linearSolves(const sunTimerCase* c) {
  return fmax(1, (double)SUNTIMER_TIMER(c, LS_SOLVE).calls);
}

static double iterationsPerSolve(const sunTimerCase* c) {
  return sunTimerCounterOf(c, "linear_iterations") / linearSolves(c);
}

static int failsOften(const sunTimerCase* c) {
  return sunTimerPerRank(c, linearFailures(c)) >= least_failures &&
         linearFailures(c) >= failing_solves * linearSolves(c);
}

int sunTimerKrylovUpsetsNewton(const sunTimerCase* c) {
  return failures_per_linear_failure * linearFailures(c) > SUNTIMER_REJECTED(c, CONVERGENCE);
}

static void sayFailures(const sunTimerCase* c, sunTimerFinding* f) {
  const double dimension = sunTimerSettingOf(c, "krylov_dimension");
  sunTimerSay(f->evidence, "The iterative linear solver missed its tolerance in %s of %s solves",
              SUNTIMER_SHOWN(c, linearFailures(c)), SUNTIMER_SHOWN(c, linearSolves(c)));
  if (dimension > 0)
    sunTimerSay(f->evidence, ", with at most %s iterations each", SUNTIMER_COUNT(dimension));
  sunTimerSay(f->evidence, ".");
}

/* Completes `opening` with the ways to get a better preconditioner. */
static void advisePreconditioner(const sunTimerCase* c, sunTimerFinding* f, const char* opening) {
  const char* present = c->solver->preconditioner;
  const int none = sunTimerIs(present, "none");
  if (sunTimerIs(present, "band") || sunTimerIs(present, "bbd")) {
    sunTimerAdvise(
        c, f, "%s wider bandwidths for the preconditioner{, or your own with %sSetPreconditioner}",
        opening, c->names.prefix);
  } else {
    sunTimerAdvise(c, f, "%s a %spreconditioner{ with %sSetPreconditioner}", opening,
                   none ? "" : "stronger ", c->names.prefix);
  }
  if (none && c->names.band_preconditioner && SUNTIMER_HAS(c, SERIAL_VECTOR))
    sunTimerAdvise(c, f, "{ or %s}", c->names.band_preconditioner);
  sunTimerAdvise(c, f, ".");
}

/* A distributed vector takes no direct solver. */
static void cureByBetterSolves(const sunTimerCase* c, sunTimerFinding* f) {
  if (SUNTIMER_HAS(c, SERIAL_VECTOR)) {
    sunTimerCureByExactSolves(c, f);
  } else if (!c->solver->pattern.unknowns) {
    sunTimerCure(c, f, "spgmr+ilut");
  }
}

static void adviseBetterSolves(const sunTimerCase* c, sunTimerFinding* f) {
  advisePreconditioner(
      c, f,
      SUNTIMER_HAS(c, SERIAL_VECTOR)
          ? "Use a direct linear solver, more iterations{ (maxl in the solver's constructor)}, or"
          : "Use more iterations{ (maxl in the solver's constructor)}, or");
  cureByBetterSolves(c, f);
  sunTimerSuspectOwnJacobian(c, f);
}

int sunTimerKrylovEndsSolve(const sunTimerCase* c, sunTimerFinding* f) {
  if (!sunTimerFailsInIteration(c) || !failsOften(c) || !sunTimerKrylovUpsetsNewton(c)) return 0;
  sunTimerSayFailure(c, f);
  sunTimerSay(f->evidence, " ");
  sayFailures(c, f);
  adviseBetterSolves(c, f);
  return 1;
}

int sunTimerKrylovBoundsSteps(const sunTimerCase* c, sunTimerFinding* f) {
  const double rejected = SUNTIMER_REJECTED(c, CONVERGENCE);
  if (!sunTimerStepsMatter(c) || !sunTimerKrylovUpsetsNewton(c)) return 0;
  if (rejected < bounding_failures * c->steps) return 0;
  sayFailures(c, f);
  sunTimerSay(f->evidence,
              " So the step had to be cut %s times in %s steps: it is kept short enough for the "
              "linear solver, and not just for accuracy.",
              SUNTIMER_SHOWN(c, rejected), SUNTIMER_SHOWN(c, c->steps));
  adviseBetterSolves(c, f);
  return 1;
}

int sunTimerHarmfulPreconditioner(const sunTimerCase* c, sunTimerFinding* f) {
  const double rough = SUNTIMER_SEEN(c, NOISE) + SUNTIMER_SEEN(c, RINGING);
  const double rejected = SUNTIMER_REJECTED(c, ERROR_TEST);
  if (!sunTimerStepsMatter(c) || !sunTimerIsPreconditioned(c)) return 0;
  if (!sunTimerIs(c->solver->method, "BDF")) return 0;
  if (rough < (rejected >= many_rejections * c->steps ? partly_rough : mostly_rough)) return 0;
  sunTimerSayInSteps(c, f, rough);
  sunTimerSay(f->evidence,
              "the error was noise or ringing, and %s attempts were rejected. The linear solver "
              "judges its result through the preconditioner, and a poor one lets wrong results "
              "pass. Noise or a fast oscillation in the model itself looks the same.",
              SUNTIMER_SHOWN(c, rejected));
  sunTimerAdvise(
      c, f,
      "A run with %s decides. If that takes far fewer steps, keep "
      "it, or check the preconditioner and tighten the linear solves{ with %sSetEpsLin}.",
      SUNTIMER_HAS(c, SERIAL_VECTOR) ? "a direct linear solver" : "another preconditioner",
      c->names.prefix);
  cureByBetterSolves(c, f);
  return 1;
}

/* A cure may save steps. Where the program does work of its own at each, that shrinks too. */
static void limitBySolver(const sunTimerCase* c, sunTimerFinding* f) {
  if (c->calls < c->steps / 2 || c->names.family == SUNTIMER_KINSOL)
    sunTimerLimit(f, "Even a free solver", c->solver_share);
}

static void cureByPreconditioner(const sunTimerCase* c, sunTimerFinding* f) {
  if (!c->solver->pattern.unknowns) sunTimerCure(c, f, "spgmr+ilut");
  sunTimerOfferTune(c, f, try_solvers);
}

int sunTimerSmallKrylovSpace(const sunTimerCase* c, sunTimerFinding* f) {
  if (!failsOften(c)) return 0;
  sayFailures(c, f);
  sunTimerSay(f->evidence, " That also costs steps and iterations, and the solver is %.0f%% of %s.",
              sunTimerPercent(f->share), c->whole);
  limitBySolver(c, f);
  advisePreconditioner(c, f, "Try more iterations{ (maxl in the linear solver's constructor)}, or");
  cureByPreconditioner(c, f);
  return 1;
}

int sunTimerWeakPreconditioner(const sunTimerCase* c, sunTimerFinding* f) {
  const int none = !sunTimerIsPreconditioned(c);
  const double many = (none ? many_bare_iterations : many_iterations) *
                      (c->names.family == SUNTIMER_KINSOL ? kinsol_factor : 1);
  if (iterationsPerSolve(c) < many || failsOften(c)) return 0;
  sunTimerSay(f->evidence, "Linear solves are ");
  sunTimerSayShare(c, f, SUNTIMER_TIMER(c, LS_SOLVE).seconds);
  sunTimerSay(f->evidence, ", at %.1f iterations each %s preconditioner.", iterationsPerSolve(c),
              none ? "with no" : "despite the");
  limitBySolver(c, f); /* inexact solves also cost nonlinear iterations and steps */
  advisePreconditioner(c, f, "Try");
  cureByPreconditioner(c, f);
  return 1;
}

int sunTimerDearPreconditioner(const sunTimerCase* c, sunTimerFinding* f) {
  const double solving = SUNTIMER_TIMER(c, LS_SOLVE).seconds, iterations = iterationsPerSolve(c);
  const double applying = SUNTIMER_TIMER(c, PRE_SOLVE).seconds;
  const double setting_up = SUNTIMER_TIMER(c, PRE_SETUP).seconds;
  if (!(iterations > 0) || iterations > few_iterations || !(solving > applying)) return 0;
  const double price = (setting_up + applying) / (solving - applying) * iterations;
  if (!(price >= dear_iterations)) return 0;
  sunTimerSay(f->evidence, "The preconditioner is ");
  sunTimerSayShare(c, f, setting_up + applying);
  sunTimerSay(
      f->evidence,
      ". It costs as much as %s bare iterations in each linear solve, which then takes %.1f.",
      SUNTIMER_COUNT(round(price)), iterations);
  sunTimerLimit(f, "Free linear algebra",
                sunTimerShare(SUNTIMER_TIMER(c, LS_SETUP).seconds + solving, c->seconds));
  sunTimerAdvise(c, f, "Try a cheaper preconditioner or none%s.",
                 setting_up > applying ? ", or set it up less often" : "");
  sunTimerCure(c, f, "%s+none", c->solver->linear_solver);
  sunTimerOfferTune(c, f, try_solvers);
  return 1;
}
