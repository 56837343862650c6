/* Where a solver lost steps. A cure changes the work outside the solver too, so these have no
 * ceiling. */
#include "profile/dearest.h"
#include "rules.h"

/* A burst matters if its rejections are many: in number, among its attempts, and among all. */
static const double least_rejections = 50, share_of_attempts = 0.1, share_of_rejections = 0.6;
static const double least_restarts = 10; /* fewer are the stages of one experiment */
/* Of the solver's time. Cures of restarts and of stiffness bring other work, and need more. */
#define BURST_SHARE 0.2
#define LARGE_SHARE 0.3

static int rejectionsInOnePlace(const sunTimerCase* c, sunTimerFinding* f) {
  sunTimerDearest dearest;
  if (!c->names.adaptive || !sunTimerFindDearest(&c->solver->timeline, &dearest)) return 0;
  const sunTimerInterval* part = &dearest.part;
  const double rejections = (double)part->rejections, attempts = rejections + (double)part->steps;
  if (!dearest.burst || sunTimerPerRank(c, rejections) < least_rejections ||
      rejections < share_of_attempts * attempts ||
      rejections < share_of_rejections * (double)dearest.whole.rejections) {
    return 0;
  }
  f->t = part->t_begin;
  sunTimerSay(f->evidence, "At t = %s, %s of %s step attempts were rejected. That interval is ",
              SUNTIMER_SPAN(part->t_begin, part->t_end), SUNTIMER_SHOWN(c, rejections),
              SUNTIMER_SHOWN(c, attempts));
  sunTimerSayShare(c, f, part->seconds);
  sunTimerSay(f->evidence, ".");
  sunTimerSay(f->advice, "Look at what the model does there");
  const sunTimerSign worst = sunTimerLimitingComponent(c);
  if (worst.count && 2 * (double)worst.lead >= rejections) {
    sunTimerSay(f->advice, ", first at %s", SUNTIMER_BLAMED(c, f, &worst));
  }
  sunTimerAdvise(
      c, f,
      ". Smooth a jump, or stop at it{ with %sSetStopTime or %sRootInit}. Give a component "
      "that is only noise a larger tolerance{ with %sSVtolerances}.",
      c->names.prefix, c->names.prefix, c->names.prefix);
  return 1;
}

static int frequentRestarts(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSolver* solver = c->solver;
  const double restarts = sunTimerPerRank(c, (double)solver->restarts.count);
  if (restarts < least_restarts || !c->names.adaptive) return 0;
  sunTimerSay(f->evidence, "Regaining the step size after %s restarts took %s steps and ",
              SUNTIMER_COUNT(restarts), SUNTIMER_SHOWN(c, (double)solver->restart_steps));
  sunTimerSayShare(c, f, solver->restarts.seconds);
  sunTimerSay(f->evidence, ".");
  sunTimerAdvise(c, f,
                 "Restart the solver{ (%s)} only where the state or the model jumps{; "
                 "%sSetStopTime stops at a time without that}. Where it is needed, pass a first "
                 "step size{ with %sSetInitStep}.",
                 c->names.reinit, c->names.prefix, c->names.prefix);
  return 1;
}

const sunTimerRule sunTimerStepSymptoms[] = {
    {"rejection_burst", "Many rejections in one place", rejectionsInOnePlace, BURST_SHARE,
     SUNTIMER_MEASURABLE_SECONDS},
    {"frequent_restarts", "Frequent restarts", frequentRestarts, LARGE_SHARE,
     SUNTIMER_MEASURABLE_SECONDS},
    {"stiff_problem", "Stiff problem on a non-stiff method", sunTimerStiffByRejections, LARGE_SHARE,
     SUNTIMER_MEASURABLE_SECONDS},
    {0}};
