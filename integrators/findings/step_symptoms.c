/* Where a solver lost steps. A cure changes the work outside the solver too, so these have no
 * ceiling. */
#include "profile/dearest.h"
#include "rules.h"

static int rejectionsInOnePlace(const sunTimerCase* c, sunTimerFinding* f) {
  sunTimerDearest dearest;
  if (!c->names.adaptive || !sunTimerFindDearest(&c->solver->timeline, &dearest)) return 0;
  const sunTimerInterval* part = &dearest.part;
  const double rejections = (double)part->rejections, attempts = rejections + (double)part->steps;
  if (!dearest.burst || sunTimerPerRank(c, rejections) < 50 || rejections < 0.1 * attempts ||
      rejections < 0.6 * (double)dearest.whole.rejections) {
    return 0;
  }
  f->share = sunTimerShare(part->seconds, c->seconds);
  f->t = part->t_begin;
  sunTimerSay(f->evidence,
              "At t = %s, %s of %s step attempts were rejected. That interval is %.0f%% of %s.",
              SUNTIMER_SPAN(part->t_begin, part->t_end),
              SUNTIMER_COUNT(sunTimerPerRank(c, rejections)),
              SUNTIMER_COUNT(sunTimerPerRank(c, attempts)), sunTimerPercent(f->share), c->whole);
  sunTimerSay(f->advice, "Look at what the model does there");
  const sunTimerSign worst = sunTimerLimitingComponent(c);
  if (worst.count && 2 * (double)worst.lead >= rejections) {
    sunTimerSay(f->advice, ", first at %s", SUNTIMER_BLAMED(c, f, &worst));
  }
  sunTimerSay(f->advice,
              ". Smooth a jump, or stop at it with %sSetStopTime or %sRootInit. Give a component "
              "that is only noise a larger tolerance with %sSVtolerances.",
              c->names.prefix, c->names.prefix, c->names.prefix);
  return 1;
}

static int frequentRestarts(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSolver* solver = c->solver;
  const double restarts = sunTimerPerRank(c, (double)solver->restarts.count);
  if (restarts < 10 || !c->names.adaptive) return 0;
  f->share = sunTimerShare(solver->restarts.seconds, c->seconds);
  sunTimerSay(
      f->evidence, "Regaining the step size after %s restarts took %s steps and %.0f%% of %s.",
      SUNTIMER_COUNT(restarts), SUNTIMER_COUNT(sunTimerPerRank(c, (double)solver->restart_steps)),
      sunTimerPercent(f->share), c->whole);
  sunTimerSay(f->advice,
              "Call %s only where the state or the model jumps; %sSetStopTime stops at a time "
              "without it. Where it is needed, pass a first step size with %sSetInitStep.",
              c->names.reinit, c->names.prefix, c->names.prefix);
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

static int stiffProblem(const sunTimerCase* c, sunTimerFinding* f) {
  const char* method = c->solver->method;
  const double steps = sunTimerCounterOf(c, "steps");
  if (!c->names.stiff_method || !sunTimerIs(c->solver->linear_solver, "none") ||
      sunTimerPerRank(c, steps) < 1000) {
    return 0;
  }
  const int is_explicit = sunTimerIs(method, "ERKStep") || sunTimerIs(method, "ARKStep explicit");
  return is_explicit ? stiffExplicit(c, f, steps) : stiffIteration(c, f, steps);
}

const sunTimerRule sunTimerStepSymptoms[] = {{.kind = "rejection_burst",
                                              .title = "Many rejections in one place",
                                              .applies = rejectionsInOnePlace,
                                              .share = 0.2,
                                              .seconds = 0.01},
                                             {.kind = "frequent_restarts",
                                              .title = "Frequent restarts",
                                              .applies = frequentRestarts,
                                              .share = 0.3,
                                              .seconds = 0.01},
                                             {.kind = "stiff_problem",
                                              .title = "Stiff problem on a non-stiff method",
                                              .applies = stiffProblem,
                                              .share = 0.3,
                                              .seconds = 0.01},
                                             {0}};
