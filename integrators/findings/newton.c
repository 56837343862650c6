/* Why Newton's method fails: a wrong Jacobian, or a steep function. */
#include "newton.h"

#include <math.h>
#include <string.h>

/* A few failures in a hundred steps are usual where the solution turns sharply; then the steps in
 * between are bounded by a smooth error. Up to half of ARKODE's long steps fail like that. */
static double leastTellingRate(const sunTimerCase* c) {
  if (!SUNTIMER_HAS(c, SAMPLED)) return 0.1;
  if (!sunTimerLooksSmooth(c)) return 0.005;
  if (c->names.family != SUNTIMER_ARKODE) return 0.1;
  return SUNTIMER_SEEN(c, SMALL_ERROR) >= 0.75 ? 0.35 : 0.6;
}

/* A solver retries with a fresh Jacobian before it rejects a step for convergence, so those
 * rejections are the failures that a fresh one did not cure. */
int sunTimerNewtonFails(const sunTimerCase* c) {
  const double failures = SUNTIMER_REJECTED(c, CONVERGENCE), rate = failures / sunTimerStepsOf(c);
  const char* linear = c->solver->linear_solver;
  if (sunTimerIs(linear, "none") || sunTimerIs(linear, "diag")) return 0;
  if (sunTimerCounterOf(c, "linear_convergence_failures") > failures / 4) return 0;
  if (!c->names.adaptive || sunTimerPerRank(c, failures) < (sunTimerStepsMatter(c) ? 20 : 1000))
    return 0;
  return failures > SUNTIMER_REJECTED(c, ERROR_TEST) && rate >= leastTellingRate(c);
}

static void sayNewtonFails(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* failure = SUNTIMER_SIGN(c, NEWTON_FAILURE);
  sunTimerSay(f->evidence, "Newton's method failed %s times in %s steps, each time with a fresh %s",
              SUNTIMER_COUNT(sunTimerPerRank(c, SUNTIMER_REJECTED(c, CONVERGENCE))),
              SUNTIMER_COUNT(sunTimerPerRank(c, sunTimerStepsOf(c))),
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

/* A wrong Jacobian fails whenever the step has grown past a fixed size, which is every few steps.
 */
int sunTimerSuspectJacobian(const sunTimerCase* c, sunTimerFinding* f) {
  const char* own = sunTimerOwnJacobian(c);
  const sunTimerJacobianVerdict verdict = c->profile->jacobian_check.verdict;
  if (!own || !sunTimerNewtonFails(c) || verdict == SUNTIMER_JACOBIAN_RIGHT) return 0;
  if (SUNTIMER_REJECTED(c, CONVERGENCE) < 0.05 * sunTimerStepsOf(c)) return 0;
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

int sunTimerSteepNonlinearity(const sunTimerCase* c, sunTimerFinding* f) {
  const char* own = sunTimerOwnJacobian(c);
  if (!sunTimerNewtonFails(c) || sunTimerLooksSmooth(c)) return 0;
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
