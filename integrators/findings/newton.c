/* Why Newton's method bounds the steps: a wrong Jacobian, a steep function, or a loose test. */
#include <math.h>

#include "rules.h"

/* Failures in a step that tell of trouble. A few in a hundred are usual where the solution turns
 * sharply; then the steps in between are bounded by a smooth error. Up to half of ARKODE's long
 * steps fail like that, and a third if their errors are mostly small. */
static const double rate_if_rough = 0.005, rate_if_smooth = 0.1;
static const double arkode_rate = 0.6, arkode_rate_if_small = 0.35, mostly_small = 0.75;
/* Fewer failures may all belong to one sharp turn. So many matter even in a run of few steps. */
static const double least_failures = 20, many_failures = 1000;
/* A wrong Jacobian fails whenever the step has grown past a fixed size, which is every few steps.
 */
static const double wrong_jacobian_rate = 0.05;

/* At a kink the iteration often seems to converge on the wrong side, and the error test fails
 * instead. On smooth models, BDF stays below two thirds of each rate, and mostly at high orders. */
static const double kink_iteration_rate = 0.1, kink_rejection_rate = 0.3, mostly = 0.5;

/* What an iteration leaves over in a fast component comes back magnified in a Runge-Kutta error
 * estimate, so steps are rejected at random. A step that accuracy bounds seldom is. */
static const double loose_rejection_rate = 0.1;
/* BDF damps fast modes. They stay alive only if the iteration stops after its first round. A
 * healthy stiff model shows them in about a quarter of the steps at most, after its sharp turns. */
static const double few_iterations = 1.5, fast_mode_share = 0.4;
/* SUNDIALS' default is 0.1. Stages need far less, and beyond these each costs more than it saves.
 */
static const double stage_coefficient = 1e-4, step_coefficient = 0.01;

static double leastTellingRate(const sunTimerCase* c) {
  if (!SUNTIMER_HAS(c, WATCHED)) return rate_if_smooth;
  if (!sunTimerLooksSmooth(c)) return rate_if_rough;
  if (c->names.family != SUNTIMER_ARKODE) return rate_if_smooth;
  return SUNTIMER_SEEN(c, SMALL_ERROR) >= mostly_small ? arkode_rate_if_small : arkode_rate;
}

/* A solver retries with a fresh Jacobian before it rejects a step for convergence, so those
 * rejections are the failures that a fresh one did not cure. */
int sunTimerNewtonFails(const sunTimerCase* c) {
  const double failures = SUNTIMER_REJECTED(c, CONVERGENCE), rate = failures / c->steps;
  const char* linear = c->solver->linear_solver;
  if (sunTimerIs(linear, "none") || sunTimerIs(linear, "diag")) return 0;
  if (sunTimerKrylovUpsetsNewton(c)) return 0;
  if (!c->names.adaptive ||
      sunTimerPerRank(c, failures) < (sunTimerStepsMatter(c) ? least_failures : many_failures))
    return 0;
  return failures > SUNTIMER_REJECTED(c, ERROR_TEST) && rate >= leastTellingRate(c);
}

static void sayNewtonFails(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* failure = SUNTIMER_SIGN(c, NEWTON_FAILURE);
  sunTimerSay(f->evidence,
              "The iteration that solves each step (Newton's method) failed %s times in %s steps, "
              "each time with a fresh %s",
              SUNTIMER_SHOWN(c, SUNTIMER_REJECTED(c, CONVERGENCE)), SUNTIMER_SHOWN(c, c->steps),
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
  sunTimerCure(c, f, "own:jacobian=dq");
  if (c->names.matrix == SUNTIMER_SPARSE_MATRIX) return;
  sunTimerAdvise(c, f, "{ Without the call of %s%s, the solver uses differences instead.}",
                 c->names.prefix, setter);
}

int sunTimerCheckedWrong(const sunTimerCase* c, sunTimerFinding* f) {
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
    if (isfinite(worst->given)) {
      sunTimerSay(f->evidence, " it gives %.6g, and differences give %.6g.", worst->given,
                  worst->differences);
    } else {
      sunTimerSay(f->evidence, " it holds NaN or an infinity, though the function is finite.");
    }
  }
  sunTimerSay(f->advice,
              "Correct the entries that the check lists. Row i, column j is the "
              "derivative of equation i by unknown j%s.",
              c->names.family == SUNTIMER_IDA ? ", plus cj times that by its slope" : "");
  adviseDifferences(c, f);
  return 1;
}

int sunTimerSuspectJacobian(const sunTimerCase* c, sunTimerFinding* f) {
  const char* own = sunTimerOwnJacobian(c);
  const sunTimerJacobianVerdict verdict = c->profile->jacobian_check.verdict;
  if (!own || !sunTimerNewtonFails(c) || verdict == SUNTIMER_JACOBIAN_RIGHT) return 0;
  if (SUNTIMER_REJECTED(c, CONVERGENCE) < wrong_jacobian_rate * c->steps) return 0;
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

/* Only a solver by name has a pattern. Its failures say nothing about the model, unless they also
 * come without it. */
int sunTimerSuspectChoice(const sunTimerCase* c, sunTimerFinding* f) {
  const double failures = SUNTIMER_REJECTED(c, CONVERGENCE);
  const int fails_often = failures >= least_failures && failures >= rate_if_smooth * c->steps;
  if (!c->solver->pattern.unknowns || !(fails_often || sunTimerNewtonFails(c))) return 0;
  sunTimerSay(f->evidence,
              "Newton's method failed %s times in %s steps. Its matrix or preconditioner came from "
              "a solver chosen by name, which may be too rough for this problem.",
              SUNTIMER_SHOWN(c, failures), SUNTIMER_SHOWN(c, c->steps));
  sunTimerSay(f->advice, "Run the program with its own solver, or with the name dense. If the "
                         "failures remain, that run's report names their cause.");
  return 1;
}

static int meetsKink(const sunTimerCase* c) {
  return sunTimerStepsMatter(c) && sunTimerIs(c->solver->method, "BDF") &&
         !sunTimerIs(c->solver->linear_solver, "none") && !sunTimerKrylovUpsetsNewton(c) &&
         sunTimerCounterOf(c, "nonlinear_convergence_failures") >= kink_iteration_rate * c->steps &&
         SUNTIMER_REJECTED(c, ERROR_TEST) >= kink_rejection_rate * c->steps &&
         SUNTIMER_SEEN(c, HIGH_ORDER) < mostly &&
         sunTimerBlamesOne(SUNTIMER_SIGN(c, NEWTON_FAILURE));
}

int sunTimerSteepNonlinearity(const sunTimerCase* c, sunTimerFinding* f) {
  const char* own = sunTimerOwnJacobian(c);
  if (!(sunTimerNewtonFails(c) && !sunTimerLooksSmooth(c)) && !meetsKink(c)) return 0;
  sayNewtonFails(c, f);
  sunTimerSay(f->evidence, " The function's slope seems to change greatly within one tolerance.");
  sunTimerSay(f->advice,
              "Look for a root, a power below 1 or a sharp switch whose argument stays near 0, and "
              "make that law linear in a small range around 0. A one-way valve or a controller "
              "with a very high gain is such a switch: lower the gain.");
  if (own && c->profile->jacobian_check.verdict != SUNTIMER_JACOBIAN_RIGHT) {
    sunTimerSay(f->evidence, " A wrong %s can do the same.", own);
    sunTimerOfferCheck(c, f);
  } else if (!own && c->names.matrix == SUNTIMER_BAND_MATRIX) {
    sunTimerSay(f->evidence, " A band that leaves out entries of the Jacobian can do the same.");
    sunTimerSay(f->advice, " A run with wider bandwidths decides between the two.");
  }
  return 1;
}

static int solvesStages(const sunTimerCase* c) {
  const char* method = c->solver->method;
  return sunTimerIs(method, "ARKStep implicit") || sunTimerIs(method, "ARKStep ImEx") ||
         sunTimerIs(method, "MRIStep");
}

int sunTimerLooseNewton(const sunTimerCase* c, sunTimerFinding* f) {
  const int has_stages = c->names.family == SUNTIMER_ARKODE;
  const sunTimerSign* sign = has_stages ? SUNTIMER_SIGN(c, NOISE) : SUNTIMER_SIGN(c, STIFF);
  const double share = has_stages ? SUNTIMER_SEEN(c, NOISE) : SUNTIMER_SEEN(c, STIFF);
  if (!sunTimerStepsMatter(c) || sunTimerIs(c->solver->linear_solver, "none")) return 0;
  if (has_stages && !solvesStages(c)) return 0;
  if (share < (has_stages ? mostly : fast_mode_share) || SUNTIMER_SEEN(c, STIFF) < fast_mode_share)
    return 0;
  if (has_stages ? SUNTIMER_REJECTED(c, ERROR_TEST) < loose_rejection_rate * c->steps
                 : sunTimerCounterOf(c, "nonlinear_iterations") > few_iterations * c->steps) {
    return 0;
  }
  f->t = sign->t;
  sunTimerSayInSteps(c, f, share);
  sunTimerSay(f->evidence, "a fast component");
  if (sunTimerBlamesOne(sign)) sunTimerSay(f->evidence, ", %s,", SUNTIMER_BLAMED(c, f, sign));
  sunTimerSay(f->evidence,
              " jittered around a smooth course. The solver finds each step by an iteration "
              "(Newton's method), stops that early, and takes what is left over for an error. "
              "Noise in the model itself looks the same.");
  const double coefficient = has_stages ? stage_coefficient : step_coefficient;
  sunTimerAdvise(c, f,
                 "Make the iteration go on for longer{: call %sSetNonlinConvCoef with %g}. If that "
                 "saves no steps, the noise is the model's, and needs a looser tolerance.",
                 c->names.prefix, coefficient);
  sunTimerCure(c, f, "own:nonlin_conv_coef=%g", coefficient);
  return 1;
}
