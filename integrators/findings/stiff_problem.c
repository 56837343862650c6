/* Whether a method for non-stiff problems has met a stiff one. */
#include <string.h>

#include "rules.h"

/* Shares of the watched attempts with a fast mode. A stiff method's steps are dearer, so it pays
 * only where it would save most of them. Below the second share, a smooth run is not stiff. */
static const double stiff_share = 0.7, least_stiff_share = 0.2;
static const double least_steps = 1000; /* for a count of rejections alone to tell */
/* At its limit of stability a controller keeps the step within this factor, for most of the steps,
 * and still oversteps now and then. */
static const double pinned_range = 1.6, pinned_share = 0.5;
static const double least_rejections = 50, pinned_rejection_rate = 0.002;
/* An iteration without a Jacobian fails each time that the step has grown back. */
static const double iteration_failure_rate = 0.05;

static void adviseStiffMethod(const sunTimerCase* c, sunTimerFinding* f, const char* opening) {
  sunTimerAdvise(c, f, "%s a method for stiff problems{: %s}.", opening, c->names.stiff_method);
  const char* method = c->solver->method;
  if (sunTimerIs(method, "Adams")) {
    sunTimerCure(c, f, "own:method=bdf");
  } else if (sunTimerIs(method, "ARKStep explicit")) {
    sunTimerCure(c, f, "own:method=implicit");
  } else if (sunTimerIs(method, "BDF") || strncmp(method, "ARKStep", strlen("ARKStep")) == 0) {
    sunTimerCure(c, f, "own:iteration=newton");
  }
}

static int isExplicit(const sunTimerCase* c) {
  const char* method = c->solver->method;
  return sunTimerIs(method, "ERKStep") || sunTimerIs(method, "ARKStep explicit");
}

static int lacksLinearSolver(const sunTimerCase* c) {
  return c->names.stiff_method && sunTimerIs(c->solver->linear_solver, "none");
}

/* LSRKStep has no linear solver either, but takes more stages for a faster mode. */
int sunTimerStiffByMode(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* mode = SUNTIMER_SIGN(c, STIFF);
  const char* method = c->solver->method;
  const int is_non_stiff =
      sunTimerIs(method, "Adams") || (lacksLinearSolver(c) && !sunTimerIs(method, "LSRKStep"));
  if (!is_non_stiff || !sunTimerStepsMatter(c) || SUNTIMER_SEEN(c, STIFF) < stiff_share) return 0;
  f->t = mode->t;
  sunTimerSayInSteps(c, f, SUNTIMER_SEEN(c, STIFF));
  sunTimerSay(f->evidence, "the solution was smooth, and a mode with a time scale near %.2g",
              1 / mode->value);
  if (sunTimerBlamesOne(mode)) sunTimerSay(f->evidence, " in %s", SUNTIMER_BLAMED(c, f, mode));
  sunTimerSay(f->evidence, " bounded the step size. A looser tolerance will save few steps.");
  adviseStiffMethod(c, f, "Use");
  return 1;
}

/* At its limit of stability, an explicit method's step grows a little and is rejected, again and
 * again. Sums the intervals that look like that. */
static sunTimerInterval pinnedSteps(const sunTimerTimeline* timeline) {
  sunTimerInterval sum = {0};
  for (int i = 0; i < timeline->count; i++) {
    const sunTimerInterval* interval = &timeline->intervals[i];
    if (interval->rejections > 0 && interval->h_max <= pinned_range * interval->h_min) {
      sunTimerIntervalAdd(&sum, interval);
    }
  }
  return sum;
}

static int stiffExplicit(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerInterval pinned = pinnedSteps(&c->solver->timeline);
  const double rejections = (double)pinned.rejections;
  if ((double)pinned.steps < pinned_share * c->steps ||
      sunTimerPerRank(c, rejections) < least_rejections ||
      rejections < pinned_rejection_rate * c->steps)
    return 0;
  sunTimerSay(f->evidence,
              "In %s of %s steps the step size hardly moved, and yet %s attempts were rejected, as "
              "at a limit of stability.",
              SUNTIMER_SHOWN(c, (double)pinned.steps), SUNTIMER_SHOWN(c, c->steps),
              SUNTIMER_SHOWN(c, rejections));
  adviseStiffMethod(c, f, "If a looser tolerance saves no steps, try");
  return 1;
}

static int stiffIteration(const sunTimerCase* c, sunTimerFinding* f) {
  const double failures = SUNTIMER_REJECTED(c, CONVERGENCE);
  if (failures < iteration_failure_rate * c->steps) return 0;
  sunTimerSay(f->evidence,
              "The nonlinear iteration failed to converge %s times in %s steps, as it does on a "
              "stiff problem without a linear solver.",
              SUNTIMER_SHOWN(c, failures), SUNTIMER_SHOWN(c, c->steps));
  adviseStiffMethod(c, f, "Try");
  return 1;
}

int sunTimerStiffByRejections(const sunTimerCase* c, sunTimerFinding* f) {
  if (!lacksLinearSolver(c) || sunTimerPerRank(c, c->steps) < least_steps) return 0;
  if (sunTimerLooksSmooth(c) && SUNTIMER_SEEN(c, STIFF) < least_stiff_share) return 0;
  return isExplicit(c) ? stiffExplicit(c, f) : stiffIteration(c, f);
}
