/* Whether a method for non-stiff problems has met a stiff one. */
#include "stiff_problem.h"

static int isExplicit(const sunTimerCase* c) {
  const char* method = c->solver->method;
  return sunTimerIs(method, "ERKStep") || sunTimerIs(method, "ARKStep explicit");
}

static int lacksLinearSolver(const sunTimerCase* c) {
  return c->names.stiff_method && sunTimerIs(c->solver->linear_solver, "none");
}

/* LSRKStep has no linear solver either, but takes more stages for a faster mode. A stiff
 * method's steps are dearer, so it pays only where it would save most of them. */
int sunTimerStiffByMode(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* mode = SUNTIMER_SIGN(c, STIFF);
  const char* method = c->solver->method;
  const int is_non_stiff =
      sunTimerIs(method, "Adams") || (lacksLinearSolver(c) && !sunTimerIs(method, "LSRKStep"));
  if (!is_non_stiff || !sunTimerStepsMatter(c) || SUNTIMER_SEEN(c, STIFF) < 0.7) return 0;
  f->t = mode->t;
  sunTimerSayInSteps(c, f, SUNTIMER_SEEN(c, STIFF));
  sunTimerSay(f->evidence, "the solution was smooth, and a mode with a time scale near %.2g",
              1 / mode->value);
  if (sunTimerBlamesOne(mode)) sunTimerSay(f->evidence, " in %s", SUNTIMER_BLAMED(c, f, mode));
  sunTimerSay(f->evidence, " bounded the step size. A looser tolerance will save few steps.");
  sunTimerSay(f->advice, "Use %s.", c->names.stiff_method);
  return 1;
}

/* At its limit of stability, an explicit method's step grows a little and is rejected, again and
 * again. Sums the intervals that look like that. */
static sunTimerInterval pinnedSteps(const sunTimerTimeline* timeline) {
  sunTimerInterval sum = {0};
  for (int i = 0; i < timeline->count; i++) {
    const sunTimerInterval* interval = &timeline->intervals[i];
    if (interval->rejections > 0 && interval->h_max <= 1.6 * interval->h_min) {
      sunTimerIntervalAdd(&sum, interval);
    }
  }
  return sum;
}

static int stiffExplicit(const sunTimerCase* c, sunTimerFinding* f, double steps) {
  const sunTimerInterval pinned = pinnedSteps(&c->solver->timeline);
  const double rejections = (double)pinned.rejections;
  if ((double)pinned.steps < 0.5 * steps || sunTimerPerRank(c, rejections) < 50 ||
      rejections < 0.002 * steps)
    return 0;
  sunTimerSay(f->evidence,
              "In %s of %s steps the step size hardly moved, and yet %s attempts were rejected, as "
              "at a limit of stability.",
              SUNTIMER_COUNT(sunTimerPerRank(c, (double)pinned.steps)),
              SUNTIMER_COUNT(sunTimerPerRank(c, steps)),
              SUNTIMER_COUNT(sunTimerPerRank(c, rejections)));
  sunTimerSay(f->advice, "If a looser tolerance saves no steps, try %s.", c->names.stiff_method);
  return 1;
}

static int stiffIteration(const sunTimerCase* c, sunTimerFinding* f, double steps) {
  const double failures = SUNTIMER_REJECTED(c, CONVERGENCE);
  if (failures < 0.05 * steps) return 0;
  sunTimerSay(f->evidence,
              "The nonlinear iteration failed to converge %s times in %s steps, as it does on a "
              "stiff problem without a linear solver.",
              SUNTIMER_COUNT(sunTimerPerRank(c, failures)),
              SUNTIMER_COUNT(sunTimerPerRank(c, steps)));
  sunTimerSay(f->advice, "Try %s.", c->names.stiff_method);
  return 1;
}

int sunTimerStiffByRejections(const sunTimerCase* c, sunTimerFinding* f) {
  const double steps = sunTimerStepsOf(c);
  if (!lacksLinearSolver(c) || sunTimerPerRank(c, steps) < 1000) return 0;
  if (sunTimerLooksSmooth(c) && SUNTIMER_SEEN(c, STIFF) < 0.2) return 0;
  return isExplicit(c) ? stiffExplicit(c, f, steps) : stiffIteration(c, f, steps);
}
