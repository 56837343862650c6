/* Why a step is dear: the Jacobian, the linear solver, or sensitivities. */
#include <math.h>
#include <string.h>

#include "rules.h"

static const char try_solvers[] = "This tries other linear solvers";

static double shareOf(const sunTimerCase* c, double seconds) {
  return sunTimerShare(seconds, c->seconds);
}

static double linearShare(const sunTimerCase* c) {
  return shareOf(c, SUNTIMER_TIMER(c, LS_SETUP).seconds + SUNTIMER_TIMER(c, LS_SOLVE).seconds);
}

static double iterationsPerSolve(const sunTimerCase* c) {
  return sunTimerCounterOf(c, "linear_iterations") /
         fmax(1, (double)SUNTIMER_TIMER(c, LS_SOLVE).calls);
}

/* For a cure that may save steps. Where the program does work of its own at each, that shrinks too.
 */
static void limitBySolver(const sunTimerCase* c, sunTimerFinding* f) {
  const double calls = (double)sunTimerSummarySolverTotal(c->summary, c->index, -1).calls;
  if (calls < sunTimerCounterOf(c, "steps") / 2 || c->names.family == SUNTIMER_KINSOL) {
    sunTimerLimit(f, "Even a free solver", sunTimerSolverShare(c));
  }
}

static int dearJacobian(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerTotal jacobian = SUNTIMER_TIMER(c, JACOBIAN_GENERATION);
  const double evaluations = (double)SUNTIMER_TIMER(c, FEVAL_JACOBIAN_GENERATION).calls;
  if (evaluations < 1 || jacobian.calls < 1 || sunTimerIs(c->solver->linear_solver, "diag"))
    return 0;
  if (evaluations * c->profile->visit_seconds > jacobian.seconds / 2) return 0; /* our own cost */
  const double each = evaluations / (double)jacobian.calls;
  f->share = shareOf(c, jacobian.seconds);
  sunTimerSay(
      f->evidence,
      "The difference-quotient Jacobian is %.0f%% of %s, at %.0f function evaluations each.",
      sunTimerPercent(f->share), c->whole, each);
  sunTimerLimit(f, "A free one", f->share);
  sunTimerSay(f->advice, "Supply the Jacobian with %sSetJacFn.", c->names.prefix);
  if (each >= 20 && !c->solver->pattern.unknowns) {
    sunTimerOfferTune(
        c, f, "This tries sparse differences and other linear solvers, which may gain more");
  }
  return 1;
}

static int denseMatrix(const sunTimerCase* c, sunTimerFinding* f) {
  const double unknowns = sunTimerSettingOf(c, "unknowns");
  if (!strstr(c->solver->linear_solver, "dense") || unknowns < 100) return 0;
  f->share = linearShare(c) - shareOf(c, SUNTIMER_TIMER(c, JACOBIAN_GENERATION).seconds);
  sunTimerSay(f->evidence,
              "Factorizing and solving with a dense matrix of %s unknowns is %.0f%% of %s.",
              SUNTIMER_COUNT(unknowns), sunTimerPercent(f->share), c->whole);
  sunTimerLimit(f, "Free linear algebra, with the Jacobian,", linearShare(c));
  sunTimerSay(f->advice,
              "If the Jacobian is mostly zeros, try SUNLinSol_Band%s or SUNLinSol_SPGMR.",
              SUNTIMER_HAS(c, KLU) ? ", SUNLinSol_KLU" : "");
  if (SUNTIMER_HAS(c, LAPACK) && sunTimerIs(c->solver->linear_solver, "dense")) {
    sunTimerSay(f->advice, " If it is full, try SUNLinSol_LapackDense.");
  }
  sunTimerOfferTune(c, f, try_solvers);
  return 1;
}

/* A Krylov solve takes the work of some function evaluations, so it can only win against more. */
static int directSolver(const sunTimerCase* c, sunTimerFinding* f) {
  const char* linear = c->solver->linear_solver;
  const int is_band = strstr(linear, "band") != NULL;
  const sunTimerTotal function = SUNTIMER_TIMER(c, FEVAL), solves = SUNTIMER_TIMER(c, LS_SOLVE);
  if ((!is_band && !sunTimerIs(linear, "klu")) || sunTimerSettingOf(c, "unknowns") < 100) return 0;
  if (!(function.seconds > 0) || solves.calls < 1) return 0;
  f->share = linearShare(c) - shareOf(c, SUNTIMER_TIMER(c, JACOBIAN_GENERATION).seconds);
  const double price =
      f->share * c->seconds / (double)solves.calls / (function.seconds / (double)function.calls);
  if (!(price >= (sunTimerSettingOf(c, "unknowns") < 1000 ? 40 : 10))) return 0;
  sunTimerSay(f->evidence,
              "Factorizing and solving with %s is %.0f%% of %s. For each linear solve, that costs "
              "as much as %.0f function evaluations.",
              is_band ? "the band matrix" : "KLU", sunTimerPercent(f->share), c->whole,
              fmin(price, 1e9));
  sunTimerLimit(f, "Free linear algebra, with the Jacobian,", linearShare(c));
  sunTimerSay(f->advice, "Try SUNLinSol_SPGMR with a cheap preconditioner.");
  if (is_band && SUNTIMER_HAS(c, KLU)) {
    sunTimerSay(f->advice, " If the band is mostly zeros, try SUNLinSol_KLU.");
  }
  if (SUNTIMER_HAS(c, LAPACK) && sunTimerIs(linear, "band")) {
    sunTimerSay(f->advice, " If it is wide and full, try SUNLinSol_LapackBand.");
  }
  if (!is_band) sunTimerSay(f->advice, " SUNLinSol_KLUSetOrdering with AMD may lessen the fill.");
  sunTimerOfferTune(c, f, try_solvers);
  return 1;
}

static int krylovFails(const sunTimerCase* c) {
  const double failures = sunTimerCounterOf(c, "linear_convergence_failures");
  return sunTimerPerRank(c, failures) >= 5 &&
         failures >= 0.1 * (double)SUNTIMER_TIMER(c, LS_SOLVE).calls;
}

/* Completes `opening` with the ways to get a better preconditioner. */
static void advisePreconditioner(const sunTimerCase* c, sunTimerFinding* f, const char* opening) {
  const char* present = c->solver->preconditioner;
  const int none = sunTimerIs(present, "none");
  if (sunTimerIs(present, "band") || sunTimerIs(present, "bbd")) {
    sunTimerSay(f->advice,
                "%s wider bandwidths for the preconditioner, or your own with %sSetPreconditioner",
                opening, c->names.prefix);
  } else {
    sunTimerSay(f->advice, "%s a %spreconditioner with %sSetPreconditioner", opening,
                none ? "" : "stronger ", c->names.prefix);
  }
  if (none && c->names.band_preconditioner && SUNTIMER_HAS(c, SERIAL_VECTOR)) {
    sunTimerSay(f->advice, " or %s", c->names.band_preconditioner);
  }
  sunTimerSay(f->advice, ".");
  sunTimerOfferTune(c, f, try_solvers);
}

static int smallKrylovSpace(const sunTimerCase* c, sunTimerFinding* f) {
  const double dimension = sunTimerSettingOf(c, "krylov_dimension");
  if (!krylovFails(c)) return 0;
  sunTimerSay(
      f->evidence, "%s of %s linear solves ended in a convergence failure",
      SUNTIMER_COUNT(sunTimerPerRank(c, sunTimerCounterOf(c, "linear_convergence_failures"))),
      SUNTIMER_COUNT(sunTimerPerRank(c, (double)SUNTIMER_TIMER(c, LS_SOLVE).calls)));
  if (dimension > 0)
    sunTimerSay(f->evidence, ", at Krylov dimension %s", SUNTIMER_COUNT(dimension));
  sunTimerSay(f->evidence,
              ". Failures also cost steps and iterations, and the solver is %.0f%% of %s.",
              sunTimerPercent(f->share), c->whole);
  limitBySolver(c, f);
  advisePreconditioner(c, f, "Try a larger maxl in the linear solver's constructor, or");
  return 1;
}

static int weakPreconditioner(const sunTimerCase* c, sunTimerFinding* f) {
  const int none = sunTimerIs(c->solver->preconditioner, "none");
  const int has_no_step_to_shorten = c->names.family == SUNTIMER_KINSOL;
  const double many = (none ? 4 : 8) * (has_no_step_to_shorten ? 4 : 1);
  if (iterationsPerSolve(c) < many || krylovFails(c)) return 0;
  f->share = shareOf(c, SUNTIMER_TIMER(c, LS_SOLVE).seconds);
  sunTimerSay(
      f->evidence, "Linear solves are %.0f%% of %s, at %.1f iterations each %s preconditioner.",
      sunTimerPercent(f->share), c->whole, iterationsPerSolve(c), none ? "with no" : "despite the");
  limitBySolver(c, f); /* inexact solves also cost nonlinear iterations and steps */
  advisePreconditioner(c, f, "Try");
  return 1;
}

static int dearPreconditioner(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerTotal solves = SUNTIMER_TIMER(c, LS_SOLVE);
  const double applying = SUNTIMER_TIMER(c, PRE_SOLVE).seconds;
  const double seconds = SUNTIMER_TIMER(c, PRE_SETUP).seconds + applying;
  if (!(iterationsPerSolve(c) > 0) || iterationsPerSolve(c) > 2 || !(solves.seconds > applying))
    return 0;
  const double price = seconds / (solves.seconds - applying) * iterationsPerSolve(c);
  if (!(price >= 10)) return 0;
  f->share = shareOf(c, seconds);
  sunTimerSay(f->evidence,
              "The preconditioner is %.0f%% of %s. It costs as much as %.0f bare iterations in "
              "each linear solve, which then takes %.1f.",
              sunTimerPercent(f->share), c->whole, fmin(price, 1e9), iterationsPerSolve(c));
  sunTimerLimit(f, "Free linear algebra", linearShare(c));
  sunTimerSay(f->advice, "Try a cheaper preconditioner or none%s.",
              seconds > 2 * applying ? ", or set it up less often" : "");
  sunTimerOfferTune(c, f, try_solvers);
  return 1;
}

/* Differences are noisy and may cost steps too, so no ceiling is known. */
static int sensitivityDifferences(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerTotal calls = SUNTIMER_TIMER(c, FEVAL_SENSITIVITY);
  const double count = fmax((double)calls.calls, sunTimerCounterOf(c, "sensitivity_dq_rhs_evals"));
  const double own = sunTimerCounterOf(c, "rhs_evals");
  const int are_many = count >= 10 * own && sunTimerPerRank(c, count) >= 5000;
  if (!are_many && !(count >= 2 * own && calls.seconds >= 0.1)) return 0;
  f->share = shareOf(c, fmax(calls.seconds, SUNTIMER_TIMER(c, SENSITIVITY_RHS).seconds));
  sunTimerSay(f->evidence,
              "Difference quotients for the sensitivities called the function %s times, against "
              "%s calls for the solution. They are %.0f%% of %s.",
              SUNTIMER_COUNT(sunTimerPerRank(c, count)), SUNTIMER_COUNT(sunTimerPerRank(c, own)),
              sunTimerPercent(f->share), c->whole);
  sunTimerSay(f->advice,
              "Give %sSensInit a function for the sensitivities, which can share its work among "
              "the parameters. Forward differences, from %sSetSensDQMethod, halve the calls. For "
              "few results and many parameters, use the adjoint method.",
              c->names.prefix, c->names.prefix);
  return 1;
}

const sunTimerRule sunTimerCostRules[] = {{.kind = "dear_jacobian",
                                           .title = "Dear difference-quotient Jacobian",
                                           .applies = dearJacobian,
                                           .share = 0.2,
                                           .seconds = 0.01},
                                          {.kind = "dense_matrix",
                                           .title = "Dense factorization dominates",
                                           .applies = denseMatrix,
                                           .share = 0.4,
                                           .seconds = 0.01},
                                          {.kind = "direct_solver",
                                           .title = "The direct solver dominates",
                                           .applies = directSolver,
                                           .share = 0.6,
                                           .seconds = 0.05},
                                          {.kind = "small_krylov_space",
                                           .title = "Krylov dimension too small",
                                           .applies = smallKrylovSpace,
                                           .share = 0.3,
                                           .seconds = 0.01},
                                          {.kind = "weak_preconditioner",
                                           .title = "Weak or missing preconditioner",
                                           .applies = weakPreconditioner,
                                           .share = 0.5,
                                           .seconds = 0.01},
                                          {.kind = "dear_preconditioner",
                                           .title = "Preconditioner may cost more than it saves",
                                           .applies = dearPreconditioner,
                                           .share = 0.6,
                                           .seconds = 0.01},
                                          {.kind = "sensitivity_differences",
                                           .title = "Sensitivities by differences dominate",
                                           .applies = sensitivityDifferences,
                                           .share = 0.1},
                                          {0}};
