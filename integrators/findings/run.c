/* Findings about the whole run. */
#include <math.h>

#include "rules.h"

/* Then even a free solver gains less than a factor of 1.5, and the rest is more than a start-up. */
#define OUTSIDE_SHARE 0.7
#define OUTSIDE_SECONDS 0.25
/* Ranks with equal work differ by less than this factor, and by less time, on a quiet machine. */
static const double uneven = 1.25;
#define WAITING_SHARE 0.15
#define WAITING_SECONDS 0.05

/* The seconds in entry points, with those inside another counted once. */
static double solvingSeconds(const sunTimerSummary* summary) {
  double seconds = 0;
  for (int i = 0; i < summary->path_count;
       i = summary->paths[i].entry ? summary->paths[i].end : i + 1) {
    if (summary->paths[i].entry) seconds += summary->paths[i].seconds;
  }
  return seconds;
}

static int outsideSolver(const sunTimerCase* c, sunTimerFinding* f) {
  double run = fmin(c->seconds, c->profile->wall_seconds * c->ranks->members);
  double solving = solvingSeconds(c->summary);
  if (!(solving > 0)) return 0;
  f->share = 1 - sunTimerShare(solving, run);
  sunTimerSay(f->evidence,
              "%.0f%% of the run is outside SUNDIALS and its callbacks, where no change to the "
              "solver helps.",
              sunTimerPercent(f->share));
  sunTimerSay(f->advice, "Compare solvers with the option --by solver. ");
  if (c->is_python) {
    sunTimerSay(f->advice, "Time the script's setup and output with suntimer.timer.");
  } else if (sunTimerIs(sunTimerFactText(&c->profile->meta, "probes"), "preloaded")) {
    sunTimerSay(f->advice, "For the rest, use a profiler of the whole program.");
  } else {
    sunTimerSay(f->advice, "Time the program's setup and output with SUNTimer_Register, "
                           "SUNTimer_Start and SUNTimer_Stop.");
  }
  return 1;
}

/* Only timers of callbacks count: in the solver's own time, the fast ranks wait for the slow. */
static int unevenRanks(const sunTimerCase* c, sunTimerFinding* f) {
  static const int callbacks[] = {SUNTIMER_BUILTIN_FEVAL, SUNTIMER_BUILTIN_JACOBIAN_GENERATION,
                                  SUNTIMER_BUILTIN_ATIMES, SUNTIMER_BUILTIN_PRE_SETUP,
                                  SUNTIMER_BUILTIN_PRE_SOLVE};
  double worst = 0;
  for (size_t i = 0; i < sizeof callbacks / sizeof *callbacks; i++) {
    const sunTimerTotal* timer =
        sunTimerSummaryTimer(c->summary, sunTimerBuiltins[callbacks[i]].name);
    const sunTimerSpread* spread = timer ? &c->ranks->timers[timer - c->summary->timers] : NULL;
    if (!spread) continue;
    if (!(spread->max > uneven * spread->mean) || spread->max - spread->mean <= worst) continue;
    worst = spread->max - spread->mean;
    *f->evidence = '\0';
    sunTimerSay(f->evidence, "Rank %d spends %s in %s, %.2f times the mean over ranks.",
                spread->slowest->rank, SUNTIMER_SECONDS(spread->max), timer->name,
                spread->max / spread->mean);
  }
  double run = fmax(c->longest, c->seconds / fmax(1, c->ranks->members));
  f->share = sunTimerShare(worst, run);
  sunTimerSay(f->advice,
              "Give that rank less of the problem, and check that it has a core to itself.");
  return worst > 0;
}

const sunTimerRule sunTimerRunRules[] = {{"outside_solver", "Time mostly outside the solver",
                                          outsideSolver, OUTSIDE_SHARE, OUTSIDE_SECONDS},
                                         {0}};

const sunTimerRule sunTimerRankRules[] = {
    {"imbalance", "Imbalance over ranks", unevenRanks, WAITING_SHARE, WAITING_SECONDS}, {0}};
