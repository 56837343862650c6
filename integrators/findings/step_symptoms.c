/* Where a solver lost steps. A cure changes the work outside the solver too, so these have no
 * ceiling. */
#include "profile/dearest.h"
#include "rules.h"
#include "stiff_problem.h"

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
                                              .applies = sunTimerStiffByRejections,
                                              .share = 0.3,
                                              .seconds = 0.01},
                                             {0}};
