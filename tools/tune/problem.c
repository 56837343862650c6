/* Reads a run's profile for the search. */
#include "problem.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "choice/name/names.h"
#include "command.h"
#include "findings/failure.h"

/* Fixed steps differ by round-off at most. */
static const double same_step = 1.001;

/* Programs whose users write no C. */
static const char* const interpreters[] = {"python*", "pypy*",  "julia*", "R",
                                           "octave*", "MATLAB", "java",   "ruby*",
                                           "perl*",   "node",   "lua*"};

/* The one that took the most time, or NULL. */
static const sunTimerSolver* mainSolver(const sunTimerProfile* profile,
                                        const sunTimerSummary* summary) {
  const sunTimerSolver* found = NULL;
  double most = -1;
  for (int i = 0; i < profile->solver_count; i++) {
    const double seconds = sunTimerSummarySolverTotal(summary, i, -1).seconds;
    if (seconds <= most) continue;
    most = seconds;
    found = &profile->solvers[i];
  }
  return found;
}

/* Whether a path's own time is spent in SUNDIALS' loops over vectors and dense matrices. */
static int runsKernels(const sunTimerPath* path, const sunTimerSolver* solver) {
  const int is_dense = strcmp(solver->linear_solver, "dense") == 0;
  switch (path->builtin) {
  case SUNTIMER_BUILTIN_NONLINEAR_SOLVE: return 1;
  case SUNTIMER_BUILTIN_LS_SOLVE:
    return is_dense || sunTimerFactValue(&solver->counters, "linear_iterations") > 0;
  case SUNTIMER_BUILTIN_JACOBIAN_FACTORIZATION: return is_dense;
  default: return path->entry;
  }
}

/* Kernels serve all solvers, such as the inner one of MRIStep. `index` is that of the main one. */
static double kernelShare(const sunTimerProfile* profile, const sunTimerSummary* summary,
                          int index) {
  double seconds = 0;
  for (const sunTimerPath* path = summary->paths; path < summary->paths + summary->path_count;
       path++) {
    if (path->owner >= 0 && runsKernels(path, &profile->solvers[path->owner]))
      seconds += path->self_seconds;
  }
  const double whole = sunTimerSummarySolverTotal(summary, index, -1).seconds;
  return whole > 0 ? fmin(seconds / whole, 1) : 0;
}

static double largestSetting(const sunTimerSolver* solver, const char* name) {
  const sunTimerFact* fact = sunTimerFactFind(&solver->settings, name);
  return fact ? fact->max : 0;
}

static void describeSolver(const sunTimerSolver* solver, Behaviour* run) {
  snprintf(run->method, PROBLEM_WORD_SIZE, "%s", solver->method);
  snprintf(run->linear_solver, PROBLEM_WORD_SIZE, "%s", solver->linear_solver);
  snprintf(run->preconditioner, PROBLEM_WORD_SIZE, "%s", solver->preconditioner);
  const sunTimerMethod* method = sunTimerMethodFind(solver->linear_solver);
  run->is_krylov = method && method->kind == CHOICE_KRYLOV;
  run->is_kinsol = strcmp(solver->package, "KINSOL") == 0;
  run->krylov_dimension = largestSetting(solver, "krylov_dimension");
  run->iterations = sunTimerFactValue(&solver->counters, "nonlinear_iterations");
  run->setups = fmax(sunTimerFactValue(&solver->counters, "jacobian_evals"),
                     sunTimerFactValue(&solver->counters, "preconditioner_evals"));
  run->steps = sunTimerFactValue(&solver->counters, "steps");
  const double steps = fmax(run->steps, 1);
  run->error_failures = sunTimerFactValue(&solver->counters, "error_test_failures") / steps;
  run->nonlinear_failures = (double)solver->rejected[SUNTIMER_CAUSE_CONVERGENCE].count / steps;
  run->linear_failures =
      sunTimerFactValue(&solver->counters, "linear_convergence_failures") / steps;
  run->stiff_share = (double)solver->signs[SUNTIMER_SIGN_STIFF].count /
                     fmax((double)solver->signs[SUNTIMER_SIGN_WATCHED].count, 1);
}

static uint64_t hashOfCounters(const sunTimerProfile* profile) {
  const uint64_t odd_multiplier = UINT64_C(0x9E3779B97F4A7C15);
  uint64_t hash = 0;
  for (int i = 0; i < profile->solver_count; i++) {
    const sunTimerFacts* counters = &profile->solvers[i].counters;
    for (int j = 0; j < counters->count; j++)
      hash = (hash + (uint64_t)(int64_t)counters->items[j].value) * odd_multiplier;
  }
  return hash;
}

Behaviour describeRun(Problem* problem, const sunTimerProfile* profile) {
  Behaviour run = {0};
  sunTimerSummary* summary = need(sunTimerSummaryCreate(profile));
  const sunTimerSolver* solver = mainSolver(profile, summary);
  if (solver) {
    const int index = (int)(solver - profile->solvers);
    describeSolver(solver, &run);
    run.counters_hash = hashOfCounters(profile);
    run.calls = (double)sunTimerSummarySolverTotal(summary, index, -1).calls;
    run.kernel_share = kernelShare(profile, summary, index);
  }
  if (solver && solver->pattern.unknowns) {
    const sunTimerPattern* pattern = &solver->pattern;
    problem->nonzeros = (double)pattern->nonzeros;
    problem->band_width = (double)(pattern->lower_bandwidth + 1 + pattern->upper_bandwidth);
  }
  for (int i = 0; i < profile->failure_count; i++) {
    run.ran_out_of_steps |=
        sunTimerTroubleOf(profile, &profile->failures[i]) == SUNTIMER_TROUBLE_WORK;
  }
  sunTimerBalance* ranks = need(sunTimerBalanceOfRanks(profile, summary));
  sunTimerFind(profile, summary, ranks, &run.findings);
  sunTimerBalanceFree(ranks);
  sunTimerSummaryFree(summary);
  return run;
}

const sunTimerFinding* findingOf(const Behaviour* run, const char* kind) {
  for (int i = 0; i < run->findings.count; i++) {
    if (strcmp(run->findings.items[i].kind, kind) == 0) return &run->findings.items[i];
  }
  return NULL;
}

/* Whether a timer was visited, and not for differences of the function. */
static int callsProgram(const sunTimerSummary* summary, int solver, int timer, int differences) {
  return sunTimerSummarySolverTotal(summary, solver, timer).calls &&
         !sunTimerSummarySolverTotal(summary, solver, differences).calls;
}

static int hasJacobian(const sunTimerSummary* summary, int solver) {
  return callsProgram(summary, solver, SUNTIMER_BUILTIN_JACOBIAN_GENERATION,
                      SUNTIMER_BUILTIN_FEVAL_JACOBIAN_GENERATION) ||
         callsProgram(summary, solver, SUNTIMER_BUILTIN_ATIMES, SUNTIMER_BUILTIN_FEVAL_LS_SOLVE);
}

/* A step that ends at a stop time may be shorter, so only the longest of each interval counts. */
static int takesFixedSteps(const sunTimerSolver* solver) {
  double longest = 0;
  int usual = 0, all = 0;
  const sunTimerTimeline* timeline = &solver->timeline;
  for (int i = 0; i < timeline->count; i++) longest = fmax(longest, timeline->intervals[i].h_max);
  for (int i = 0; i < timeline->count; i++) {
    all += timeline->intervals[i].steps > 0;
    usual += same_step * timeline->intervals[i].h_max >= longest;
  }
  const int starts_so = timeline->count && same_step * timeline->intervals->h_min >= longest;
  return starts_so && 2 * usual > all && !solver->rejected[SUNTIMER_CAUSE_ERROR_TEST].count;
}

static int kindOf(const sunTimerSolver* solver) {
  const int family = sunTimerFamilyOf(solver->package);
  return family < 0 ? -1 : sunTimerKindOf((sunTimerFamily)family, solver->method);
}

static int hasOtherKinds(const sunTimerProfile* profile, const sunTimerSolver* main_solver) {
  for (int i = 0; i < profile->solver_count; i++) {
    const sunTimerSolver* other = &profile->solvers[i];
    if (kindOf(other) != kindOf(main_solver) && strcmp(other->linear_solver, "none") != 0) return 1;
  }
  return 0;
}

static int hasCheckpoints(const sunTimerSummary* summary) {
  return sunTimerSummaryTimer(summary, "CVodeF") || sunTimerSummaryTimer(summary, "IDASolveF");
}

Problem describeProblem(const sunTimerProfile* profile) {
  Problem problem = {0};
  sunTimerSummary* summary = need(sunTimerSummaryCreate(profile));
  const sunTimerSolver* solver = mainSolver(profile, summary);
  if (solver && sunTimerNamesOf(profile, solver, &problem.names)) {
    snprintf(problem.package, PROBLEM_WORD_SIZE, "%s", solver->package);
    const int index = (int)(solver - profile->solvers);
    problem.has_jacobian = hasJacobian(summary, index);
    problem.has_mass = sunTimerFactValue(&solver->counters, "mass_solves") > 0;
    problem.has_mass_function =
        sunTimerSummarySolverTotal(summary, index, SUNTIMER_BUILTIN_MASS_GENERATION).calls > 0;
    problem.has_checkpoints = hasCheckpoints(summary);
    problem.has_other_kinds = hasOtherKinds(profile, solver);
    problem.has_sensitivities = sunTimerFactValue(&solver->counters, "sensitivity_rhs_evals") > 0;
    problem.has_algebraic_components = solver->signs[SUNTIMER_SIGN_ALGEBRAIC].count > 0;
    problem.is_adaptive = problem.names.adaptive &&
                          !(problem.names.family == SUNTIMER_ARKODE && takesFixedSteps(solver));
    problem.rtol = largestSetting(solver, "rtol");
    /* A vector that does not tell its length is taken for a long one. */
    problem.unknowns = largestSetting(solver, "unknowns");
    if (!problem.unknowns) problem.unknowns = INFINITY;
  }
  sunTimerSummaryFree(summary);
  problem.is_in_python = strcmp(sunTimerFactText(&profile->meta, "interpreter"), "python") == 0;
  problem.is_interpreted = problem.is_in_python;
  const char* choices = sunTimerFactText(&profile->labels, "choices");
  if (*choices) snprintf(problem.choices, sizeof problem.choices, " %s ", choices);
  problem.own = describeRun(&problem, profile);
  return problem;
}

void describeHost(Problem* problem, const char* program, const char* function_file) {
  for (size_t i = 0; i < sizeof interpreters / sizeof *interpreters; i++)
    problem->is_interpreted |= fnmatch(interpreters[i], program, 0) == 0;
  problem->is_in_cantera =
      fnmatch("libcantera*", function_file, 0) == 0 || fnmatch("_cantera*", function_file, 0) == 0;
}

int hasCure(const Behaviour* run) {
  int has_any = 0;
  for (int i = 0; i < run->findings.count; i++) has_any |= *run->findings.items[i].cure != 0;
  return has_any;
}
