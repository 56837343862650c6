/* A run that was cut short, or is looked at, while it gets nowhere. */
#include <math.h>
#include <stdio.h>

#include "rules.h"

/* A call has not returned if it has lasted this long, and this many times as long as the others. */
static const double least_seconds = 1, times_the_usual = 20;

/* A crawl is judged by the latest part of the solver's time, which must hold this many steps. */
static const double latest_part = 0.8, least_steps = 10000;
/* It got no further in that part than about one of the timeline's intervals usually reaches. */
static const double crawled_part = 0.02;
/* Or the rest of the way would take this many times as long as all so far, and the steps are not
 * growing: those of a chemical system often do, for many decades. */
static const double times_so_far = 1000, most_speeding_up = 2;
/* After a pause between calls of this part of the solver's time, the program has gone on. */
static const double longest_pause = 0.1;

/* Fewer failed error tests may all be from before the crawl. */
static const long long least_blames = 100;
/* At a switch or in noise the step is in proportion to the tolerance. That counts if this share of
 * the attempts shows either, and the factor that would just do gets this margin. */
static const double rough_share = 0.2, tolerance_margin = 10;

static int isUsersCode(int builtin) {
  switch (builtin) {
  case SUNTIMER_BUILTIN_NONLINEAR_SOLVE:
  case SUNTIMER_BUILTIN_LS_SETUP:
  case SUNTIMER_BUILTIN_LS_SOLVE:
  case SUNTIMER_BUILTIN_JACOBIAN_FACTORIZATION:
  case SUNTIMER_BUILTIN_KLU_ANALYZE:
  case SUNTIMER_BUILTIN_KLU_FACTOR:
  case SUNTIMER_BUILTIN_KLU_REFACTOR:
  case SUNTIMER_BUILTIN_MASS_SETUP:
  case SUNTIMER_BUILTIN_MASS_SOLVE:
  case SUNTIMER_BUILTIN_INITIAL_CONDITIONS:
  case SUNTIMER_BUILTIN_ADJOINT_REPLAY:
  case SUNTIMER_BUILTIN_ADJOINT_BACKWARD:
  case SUNTIMER_BUILTIN_PATTERN_DETECTION: return 0;
  default: return 1;
  }
}

static int isFunction(int builtin) {
  return builtin == SUNTIMER_BUILTIN_FEVAL || builtin == SUNTIMER_BUILTIN_FEVAL_LS_SOLVE ||
         builtin == SUNTIMER_BUILTIN_FEVAL_JACOBIAN_GENERATION ||
         builtin == SUNTIMER_BUILTIN_FEVAL_PRE_SETUP ||
         builtin == SUNTIMER_BUILTIN_FEVAL_SENSITIVITY;
}

/* The mean of `count` calls or steps, without the one in which each rank stands; 0 for no others.
 */
static double usualSeconds(const sunTimerCase* c, double seconds, double count, double standstill) {
  const double ranks = c->solver_ranks;
  return count > ranks ? fmax(seconds - ranks * standstill, 0) / (count - ranks) : 0;
}

static int hasStoodStill(const sunTimerCase* c, const sunTimerTotal* timer, double standstill) {
  const double step = usualSeconds(c, c->solver_seconds, c->steps, standstill);
  /* Without steps, nothing tells whether a solver's own code gets on. */
  if (timer->entry && isnan(c->profile->stopped.step_seconds)) return 0;
  double usual =
      timer->entry ? step : usualSeconds(c, timer->seconds, (double)timer->calls, standstill);
  if (c->profile->sample > 1) usual = fmax(usual, c->profile->sample * step);
  return standstill >= least_seconds && standstill >= times_the_usual * usual;
}

static void adviseOnCall(const sunTimerCase* c, const sunTimerTotal* timer, sunTimerFinding* f) {
  const char* linear = c->solver->linear_solver;
  if (!timer->entry && isUsersCode(timer->builtin)) {
    sunTimerSay(f->advice, "Look there for a loop that does not end at this state, or for a wait. "
                           "If it computes, this names the function and the line:");
    snprintf(f->command, sizeof f->command, "suntimer run --stacks -- PROGRAM");
  } else if (timer->builtin == SUNTIMER_BUILTIN_JACOBIAN_FACTORIZATION &&
             (sunTimerIs(linear, "dense") || sunTimerIs(linear, "band"))) {
    sunTimerSay(f->advice,
                "Factoring a %s matrix of %s unknowns may take that long. If most of its entries "
                "are zero, use a sparse or a Krylov solver.",
                linear, SUNTIMER_COUNT(sunTimerSettingOf(c, "unknowns")));
    sunTimerCureBySparseSolver(c, f);
  } else if (c->ranks->members > 1) {
    sunTimerSay(f->advice, "It may be waiting for another rank. Check that all ranks make the same "
                           "calls, and that their callbacks fail together.");
  } else {
    sunTimerSay(f->advice, "That is the solver's own code, with its vectors and matrices. A "
                           "debugger shows whether it computes or waits.");
  }
}

static int standsInOneCall(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerStop* stop = &c->profile->stopped;
  if (!stop->within || stop->solver != c->index || stop->by_exit) return 0;
  const sunTimerTotal* timer = sunTimerSummaryTimer(c->summary, stop->within);
  const double standstill = sunTimerStopStandstill(stop);
  if (!timer || !hasStoodStill(c, timer, standstill)) return 0;
  f->t = stop->t;
  f->share = sunTimerShare(standstill, c->longest);
  sunTimerSay(f->evidence, "The solver had been in %s call of %s%.100s%s for %s",
              sunTimerPerRank(c, (double)timer->calls) > 1 ? "one" : "its first",
              isFunction(timer->builtin) ? "the function (" : "", stop->within,
              isFunction(timer->builtin) ? ")" : "", SUNTIMER_SECONDS(standstill));
  if (!isnan(stop->h)) {
    sunTimerSay(f->evidence, ", in a step from t = %s or so",
                SUNTIMER_SPAN(stop->t, stop->t + stop->h));
  } else if (!isnan(stop->t)) {
    sunTimerSay(f->evidence, ", at t = %.6g", stop->t);
  }
  sunTimerSay(f->evidence, ".");
  adviseOnCall(c, timer, f);
  return 1;
}

typedef struct {
  sunTimerInterval work; /* without bounds */
  double from;           /* the time at which it began */
} Stretch;

/* The intervals that lead up to where the solver stood, as far back as it takes to hold `seconds`.
 */
static Stretch latestStretch(const sunTimerTimeline* timeline, const sunTimerStop* stop,
                             double seconds) {
  Stretch stretch = {.from = stop->t};
  for (long long i = 0; i < timeline->count && stretch.work.seconds < seconds; i++) {
    const sunTimerInterval* interval =
        &timeline->intervals[stop->h > 0 ? timeline->count - 1 - i : i];
    const double begin = stop->h > 0 ? interval->t_begin : interval->t_end;
    if ((begin - stop->t) * stop->h > 0) continue;
    sunTimerIntervalAdd(&stretch.work, interval);
    stretch.from = begin;
  }
  return stretch;
}

static void cureCrawl(const sunTimerCase* c, sunTimerFinding* f, double stretches_left) {
  const double rough =
      SUNTIMER_SEEN(c, JUMP) + SUNTIMER_SEEN(c, ROUND_OFF) + SUNTIMER_SEEN(c, NOISE);
  if (rough < rough_share) return;
  sunTimerCureByLooserTolerances(c, f, tolerance_margin * stretches_left);
  if (*f->cure)
    sunTimerSay(f->advice, " Looser tolerances let it take longer steps, at a loss of accuracy.");
}

static int crawls(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerStop* stop = &c->profile->stopped;
  if (!sunTimerStopIsKnown(stop) || stop->solver != c->index || isnan(stop->t + stop->h)) return 0;
  const sunTimerTimeline* timeline = &c->solver->timeline;
  const double ranks = c->solver_ranks;
  const double all = sunTimerTimelineSum(timeline).seconds;
  if (!c->names.adaptive || all < least_seconds * ranks) return 0;
  if (!stop->within && !(stop->step_seconds < longest_pause * all / ranks)) return 0;

  const Stretch latest = latestStretch(timeline, stop, latest_part * all);
  if (latest.work.seconds < latest_part * all || (double)latest.work.steps < least_steps * ranks)
    return 0;
  const double low = timeline->intervals[0].t_begin;
  const double high = timeline->intervals[timeline->count - 1].t_end;
  const double covered = fabs(stop->t - latest.from);
  const double before = fabs(latest.from - (stop->h > 0 ? low : high));
  const double stretches_left = fabs(stop->end - stop->t) / covered;
  const int is_steady = covered * (1 - latest_part) <= most_speeding_up * before * latest_part;
  if (!(covered <= crawled_part * (high - low)) && !(is_steady && stretches_left >= times_so_far))
    return 0;

  f->t = stop->t;
  f->share = sunTimerShare(latest.work.seconds, c->seconds);
  sunTimerSay(f->evidence, "Its last %s steps took %s, and led only from t = %s.",
              SUNTIMER_SHOWN(c, (double)latest.work.steps),
              SUNTIMER_SECONDS(latest.work.seconds / ranks), SUNTIMER_SPAN(latest.from, stop->t));
  if (isfinite(stretches_left)) {
    sunTimerSay(f->evidence, " At that pace, t = %g is %s away.", stop->end,
                SUNTIMER_DURATION(stretches_left * latest.work.seconds / ranks));
  }
  sunTimerSay(f->advice, "Look at what the model does there");
  const sunTimerSign worst = sunTimerLimitingComponent(c);
  if (worst.count >= least_blames && sunTimerBlamesOne(&worst))
    sunTimerSay(f->advice, ", first at %s", SUNTIMER_BLAMED(c, f, &worst));
  sunTimerAdvise(
      c, f,
      ": a switch, a pole or a limit is the usual cause. Smooth it, or stop at it{ with "
      "%sRootInit}. With a limit on steps{ from %sSetMaxNumSteps}, such a solve fails and returns.",
      c->names.prefix, c->names.prefix);
  cureCrawl(c, f, stretches_left);
  return 1;
}

const sunTimerRule sunTimerStuckInCall[] = {
    {.kind = "stuck", .title = "One call has not returned", .applies = standsInOneCall}, {0}};

const sunTimerRule sunTimerCrawl[] = {
    {.kind = "stuck", .title = "The solver crawls", .applies = crawls}, {0}};
