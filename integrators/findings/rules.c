/* The rules that turn a profile into findings. docs/findings.md states their thresholds. */
#include "rules.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "profile/dearest.h"
#include "profile/figures.h"

#define SAY(sentence, ...) snprintf(sentence, SUNTIMER_SENTENCE_SIZE, __VA_ARGS__)
#define TIMER(c, name) sunTimerSummarySolverTotal((c)->summary, (c)->index, SUNTIMER_BUILTIN_##name)

static int is(const char* text, const char* word) { return strcmp(text, word) == 0; }

static double counter(const sunTimerCase* c, const char* name) {
  return sunTimerFactValue(&c->solver->counters, name);
}

/* A sum over ranks as the report shows it. */
static double perRank(const sunTimerCase* c, double count) {
  return round(count / fmax(1, c->ranks->solver_members[c->index]));
}

static double setting(const sunTimerCase* c, const char* name) {
  const sunTimerFact* fact = sunTimerFactFind(&c->solver->settings, name);
  return fact ? fact->max : 0;
}

static double share(const sunTimerCase* c, double seconds) {
  return sunTimerShare(seconds, c->seconds);
}

static double solverShare(const sunTimerCase* c) {
  return share(c, sunTimerSummarySolverTotal(c->summary, c->index, -1).seconds);
}

static double linearShare(const sunTimerCase* c) {
  return share(c, TIMER(c, LS_SETUP).seconds + TIMER(c, LS_SOLVE).seconds);
}

static double iterationsPerSolve(const sunTimerCase* c) {
  return counter(c, "linear_iterations") / fmax(1, (double)TIMER(c, LS_SOLVE).calls);
}

/* The finding's share in whole percent, of which only everything is 100. */
static double percent(const sunTimerFinding* f) {
  return f->share < 1 ? fmin(round(100 * f->share), 99) : 100;
}

/* States the ceiling, rounded up, for a `remedy` that does away with `removed` of the run. */
static void limit(sunTimerFinding* f, const char* remedy, double removed) {
  const size_t used = strlen(f->evidence);
  f->ceiling = removed < 1 ? 1 / (1 - removed) : HUGE_VAL;
  if (f->ceiling > 1000) {
    snprintf(f->evidence + used, sizeof f->evidence - used,
             " That is too near the whole to put a ceiling on the gain.");
  } else if (f->ceiling > 9.9) {
    snprintf(f->evidence + used, sizeof f->evidence - used, " %s gives at most %.0fx.", remedy,
             ceil(f->ceiling - 1e-9));
  } else {
    snprintf(f->evidence + used, sizeof f->evidence - used, " %s gives at most %.1fx.", remedy,
             ceil(10 * f->ceiling - 1e-9) / 10);
  }
}

static int dearJacobian(const sunTimerCase* c, sunTimerFinding* f) {
  sunTimerTotal jacobian = TIMER(c, JACOBIAN_GENERATION);
  double evaluations = (double)TIMER(c, FEVAL_JACOBIAN_GENERATION).calls;
  if (evaluations < 1 || jacobian.calls < 1 || is(c->solver->linear_solver, "diag")) return 0;
  if (evaluations * c->profile->visit_seconds > jacobian.seconds / 2) return 0; /* our own cost */
  f->share = share(c, jacobian.seconds);
  SAY(f->evidence,
      "The difference-quotient Jacobian is %.0f%% of %s, at %.0f function evaluations each.",
      percent(f), c->whole, evaluations / (double)jacobian.calls);
  limit(f, "A free one", f->share);
  SAY(f->advice, "Supply the Jacobian with %sSetJacFn.", c->prefix);
  return 1;
}

static int denseMatrix(const sunTimerCase* c, sunTimerFinding* f) {
  if (!strstr(c->solver->linear_solver, "dense") || setting(c, "unknowns") < 100) return 0;
  f->share = linearShare(c) - share(c, TIMER(c, JACOBIAN_GENERATION).seconds);
  SAY(f->evidence, "Factorizing and solving with a dense matrix of %s unknowns is %.0f%% of %s.",
      SUNTIMER_COUNT(setting(c, "unknowns")), percent(f), c->whole);
  limit(f, "Free linear algebra, with the Jacobian,", linearShare(c));
  SAY(f->advice,
      "If the Jacobian is mostly zeros, try SUNLinSol_Band, SUNLinSol_KLU or SUNLinSol_SPGMR.%s",
      is(c->solver->linear_solver, "dense") ? " If it is full, try SUNLinSol_LapackDense." : "");
  return 1;
}

static int krylovFails(const sunTimerCase* c) {
  double failures = counter(c, "linear_convergence_failures");
  return perRank(c, failures) >= 5 && failures >= 0.1 * (double)TIMER(c, LS_SOLVE).calls;
}

/* Completes `opening` with the ways to get a better preconditioner. */
static void advisePreconditioner(const sunTimerCase* c, sunTimerFinding* f, const char* opening) {
  const char* own = is(c->solver->preconditioner, "none") ? c->package->preconditioner : NULL;
  if (is(c->solver->preconditioner, "band") || is(c->solver->preconditioner, "bbd")) {
    SAY(f->advice,
        "%s wider bandwidths for the preconditioner, or your own with %sSetPreconditioner.",
        opening, c->prefix);
  } else {
    SAY(f->advice, "%s a %spreconditioner with %sSetPreconditioner%s%s.", opening,
        is(c->solver->preconditioner, "none") ? "" : "stronger ", c->prefix, own ? " or " : "",
        own ? own : "");
  }
}

static int smallKrylovSpace(const sunTimerCase* c, sunTimerFinding* f) {
  if (!krylovFails(c)) return 0;
  f->share = solverShare(c);
  SAY(f->evidence,
      "%s of %s linear solves ended in a convergence failure, at Krylov dimension %s. Failures "
      "also cost steps and iterations, and the solver is %.0f%% of %s.",
      SUNTIMER_COUNT(perRank(c, counter(c, "linear_convergence_failures"))),
      SUNTIMER_COUNT(perRank(c, (double)TIMER(c, LS_SOLVE).calls)),
      SUNTIMER_COUNT(setting(c, "krylov_dimension")), percent(f), c->whole);
  limit(f, "Even a free solver", f->share);
  advisePreconditioner(c, f, "Try a larger maxl in the linear solver's constructor, or");
  return 1;
}

static int weakPreconditioner(const sunTimerCase* c, sunTimerFinding* f) {
  int none = is(c->solver->preconditioner, "none");
  double many = (none ? 4 : 8) * (c->package->reinit ? 1 : 4); /* KINSOL has no step to shorten */
  if (iterationsPerSolve(c) < many || krylovFails(c)) return 0;
  f->share = share(c, TIMER(c, LS_SOLVE).seconds);
  SAY(f->evidence, "Linear solves are %.0f%% of %s, at %.1f iterations each %s preconditioner.",
      percent(f), c->whole, iterationsPerSolve(c), none ? "with no" : "despite the");
  /* Inexact solves also cost nonlinear iterations and steps, so that a gain can go beyond them. */
  limit(f, "Even a free solver", solverShare(c));
  advisePreconditioner(c, f, "Try");
  return 1;
}

static int dearPreconditioner(const sunTimerCase* c, sunTimerFinding* f) {
  sunTimerTotal solves = TIMER(c, LS_SOLVE);
  double applying = TIMER(c, PRE_SOLVE).seconds, seconds = TIMER(c, PRE_SETUP).seconds + applying;
  double iterations = counter(c, "linear_iterations");
  if (iterations < 1 || iterationsPerSolve(c) > 2 || !(solves.seconds > applying)) return 0;
  double price = seconds / (solves.seconds - applying) * iterationsPerSolve(c);
  if (!(price >= 10)) return 0;
  f->share = share(c, seconds);
  SAY(f->evidence,
      "The preconditioner is %.0f%% of %s. It costs as much as %.0f bare iterations in each linear "
      "solve, which then takes %.1f.",
      percent(f), c->whole, fmin(price, 1e9), iterationsPerSolve(c));
  limit(f, "Free linear algebra", linearShare(c));
  SAY(f->advice, "Try a cheaper preconditioner or none%s.",
      seconds > 2 * applying ? ", or set it up less often" : "");
  return 1;
}

static int rejectionsInOnePlace(const sunTimerCase* c, sunTimerFinding* f) {
  sunTimerDearest dearest;
  if (!sunTimerFindDearest(&c->solver->timeline, &dearest) || !dearest.burst) return 0;
  const sunTimerInterval* part = &dearest.part;
  double rejections = (double)part->rejections, attempts = rejections + (double)part->steps;
  if (perRank(c, rejections) < 50 || rejections < 0.1 * attempts ||
      rejections < 0.6 * (double)dearest.whole.rejections) {
    return 0;
  }
  f->share = share(c, part->seconds);
  SAY(f->evidence,
      "At t = %s, %s of %s step attempts were rejected. That interval is %.0f%% of %s.",
      SUNTIMER_SPAN(part->t_begin, part->t_end), SUNTIMER_COUNT(perRank(c, rejections)),
      SUNTIMER_COUNT(perRank(c, attempts)), percent(f), c->whole);
  limit(f, "Crossing it for free", f->share);
  char suspect[SUNTIMER_FIGURE_SIZE] = "";
  const sunTimerComponent* worst = c->solver->components;
  if (c->solver->component_count && 2 * (double)worst->count >= rejections) {
    const char* name = worst->name && strlen(worst->name) <= 24 ? worst->name : NULL;
    snprintf(suspect, sizeof suspect, ", first at %s%sy[%lld]", name ? name : "", name ? " = " : "",
             worst->index);
  }
  SAY(f->advice,
      "Look at what the model does there%s. Smooth a jump, or stop at it with %sSetStopTime or "
      "%sRootInit. Give a component that is only noise a larger tolerance with %sSVtolerances.",
      suspect, c->prefix, c->prefix, c->prefix);
  return 1;
}

static int frequentRestarts(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSolver* solver = c->solver;
  double restarts = perRank(c, (double)solver->restarts.count);
  if (restarts < 10 || !c->package->reinit) return 0;
  f->share = share(c, solver->restarts.seconds);
  SAY(f->evidence, "Regaining the step size after %s restarts took %s steps and %.0f%% of %s.",
      SUNTIMER_COUNT(restarts), SUNTIMER_COUNT(perRank(c, (double)solver->restart_steps)),
      percent(f), c->whole);
  /* A restart's cost is counted for a limited number of steps, and its effect can last longer. */
  limit(f, "Even a free solver", solverShare(c));
  SAY(f->advice,
      "Call %s only where the state or the model jumps; %sSetStopTime stops at a time without it. "
      "Where it is needed, pass a first step size with %sSetInitStep.",
      c->package->reinit, c->prefix, c->prefix);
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

static int stiffProblem(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSolver* solver = c->solver;
  double steps = counter(c, "steps");
  if (!c->package->stiff_method || !is(solver->linear_solver, "none") || perRank(c, steps) < 1000) {
    return 0;
  }
  f->share = solverShare(c);
  if (is(solver->method, "ERKStep") || is(solver->method, "ARKStep explicit")) {
    sunTimerInterval pinned = pinnedSteps(&solver->timeline);
    SAY(f->evidence,
        "In %s of %s steps the step size hardly moved, and yet %s attempts were rejected, as at a "
        "limit of stability. The solver is %.0f%% of %s.",
        SUNTIMER_COUNT(perRank(c, (double)pinned.steps)), SUNTIMER_COUNT(perRank(c, steps)),
        SUNTIMER_COUNT(perRank(c, (double)pinned.rejections)), percent(f), c->whole);
    limit(f, "Even a free solver", f->share);
    SAY(f->advice, "If a looser tolerance saves no steps, try %s.", c->package->stiff_method);
    return (double)pinned.steps >= 0.5 * steps && perRank(c, (double)pinned.rejections) >= 50 &&
           (double)pinned.rejections >= 0.002 * steps;
  }
  double failures = (double)solver->rejected[SUNTIMER_CAUSE_CONVERGENCE].count;
  SAY(f->evidence,
      "The nonlinear iteration failed to converge %s times in %s steps, as it does on a stiff "
      "problem without a linear solver. The solver is %.0f%% of %s.",
      SUNTIMER_COUNT(perRank(c, failures)), SUNTIMER_COUNT(perRank(c, steps)), percent(f),
      c->whole);
  limit(f, "Even a free solver", f->share);
  SAY(f->advice, "Try %s.", c->package->stiff_method);
  return failures >= 0.05 * steps;
}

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
  SAY(f->evidence, "%.0f%% of the run is outside SUNDIALS and its callbacks.", percent(f));
  limit(f, "Even a free solver", 1 - f->share);
  SAY(f->advice, "Time the program's setup and output with SUNTimer_Register, SUNTimer_Start and "
                 "SUNTimer_Stop.");
  return 1;
}

/* Only timers of callbacks count: in the solver's own time, the fast ranks wait for the slow. */
static int unevenRanks(const sunTimerCase* c, sunTimerFinding* f) {
  static const int callbacks[] = {SUNTIMER_BUILTIN_FEVAL, SUNTIMER_BUILTIN_JACOBIAN_GENERATION,
                                  SUNTIMER_BUILTIN_ATIMES, SUNTIMER_BUILTIN_PRE_SETUP,
                                  SUNTIMER_BUILTIN_PRE_SOLVE};
  double worst = 0, unavoidable = 0;
  for (size_t i = 0; i < sizeof callbacks / sizeof *callbacks; i++) {
    const sunTimerTotal* timer =
        sunTimerSummaryTimer(c->summary, sunTimerBuiltins[callbacks[i]].name);
    const sunTimerSpread* spread = timer ? &c->ranks->timers[timer - c->summary->timers] : NULL;
    if (!spread) continue;
    unavoidable = fmax(unavoidable, spread->mean);
    if (!(spread->max > 1.25 * spread->mean) || spread->max - spread->mean <= worst) continue;
    worst = spread->max - spread->mean;
    SAY(f->evidence, "Rank %d spends %s in %s, %.2f times the mean over ranks.",
        spread->slowest->rank, SUNTIMER_SECONDS(spread->max), timer->name,
        spread->max / spread->mean);
  }
  double run = fmax(c->longest, c->seconds / fmax(1, c->ranks->members));
  f->share = sunTimerShare(worst, run);
  /* The rest of the run is work and waiting in unknown parts, so all of it may shrink. */
  limit(f, "An even split, with all else free,", 1 - sunTimerShare(unavoidable, run));
  SAY(f->advice, "Give that rank less of the problem, and check that it has a core to itself.");
  return worst > 0;
}

const sunTimerRule sunTimerRules[] = {
    {"dear_jacobian", "Dear difference-quotient Jacobian", dearJacobian, SUNTIMER_RULE_SOLVER, 0.2,
     0.01},
    {"dense_matrix", "Dense factorization dominates", denseMatrix, SUNTIMER_RULE_SWEEP, 0.4, 0.01},
    {"small_krylov_space", "Krylov dimension too small", smallKrylovSpace, SUNTIMER_RULE_DIMENSION,
     0.3, 0.01},
    {"weak_preconditioner", "Weak or missing preconditioner", weakPreconditioner,
     SUNTIMER_RULE_SWEEP, 0.5, 0.01},
    {"dear_preconditioner", "Preconditioner may cost more than it saves", dearPreconditioner,
     SUNTIMER_RULE_SWEEP, 0.6, 0.01},
    {"rejection_burst", "Many rejections in one place", rejectionsInOnePlace, SUNTIMER_RULE_SOLVER,
     0.2, 0.01},
    {"frequent_restarts", "Frequent restarts", frequentRestarts, SUNTIMER_RULE_SOLVER, 0.3, 0.01},
    {"stiff_problem", "Stiff problem on a non-stiff method", stiffProblem, SUNTIMER_RULE_SOLVER,
     0.3, 0.01},
    {"outside_solver", "Time mostly outside the solver", outsideSolver, SUNTIMER_RULE_RUN, 0.7,
     0.25},
    {"imbalance", "Imbalance over ranks", unevenRanks, SUNTIMER_RULE_RUN, 0.15, 0.05},
    {0},
};
