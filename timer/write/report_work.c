/* A solver's table of work. Each second of its entry points is in one row, so the rows add up. */
#include <string.h>

#include "report.h"

#define TIMER(name) SUNTIMER_BUILTIN_##name

/* A row shows the counter, or the timer's calls where there is none. */
typedef struct {
  int builtin;
  const char *name, *counter;
  const char* rest; /* for one that has rows under it: the name of what they leave */
} Work;

static const Work works[] = {
    {TIMER(FEVAL), "function evaluations", "rhs_evals", NULL},
    {TIMER(LS_SETUP), "linear setups", "linear_setups", "(setup's own work)"},
    {TIMER(JACOBIAN_GENERATION), "Jacobian evaluations", "jacobian_evals", NULL},
    {TIMER(LINEAR_SYSTEM), "linear-system functions", "", NULL},
    {TIMER(JACOBIAN_FACTORIZATION), "factorizations", "", NULL},
    {TIMER(PRE_SETUP), "preconditioner setups", "", NULL},
    {TIMER(LS_SOLVE), "linear solves", "", "(linear solver's own work)"},
    {TIMER(JTIMES_SETUP), "J*v setups", "", NULL},
    {TIMER(ATIMES), "J*v products", "jtimes_evals", NULL},
    {TIMER(PRE_SOLVE), "preconditioner solves", "preconditioner_solves", NULL},
    {TIMER(ROOT_FUNCTION), "root function evaluations", "root_evals", NULL},
    {TIMER(QUADRATURE_RHS), "quadrature evaluations", "", NULL},
    {TIMER(SENSITIVITY_RHS), "sensitivity evaluations", "", NULL},
    {TIMER(FEVAL_SENSITIVITY), "sensitivity differences", "", NULL},
    {TIMER(QUADRATURE_SENSITIVITY_RHS), "quadrature sensitivities", "", NULL},
    {TIMER(MASS_SETUP), "mass matrix setups", "", NULL},
    {TIMER(MASS_GENERATION), "mass matrix evaluations", "", NULL},
    {TIMER(MASS_TIMES), "mass matrix products", "", NULL},
    {TIMER(MASS_SOLVE), "mass matrix solves", "", NULL},
    {TIMER(INNER_STEPPER), "inner stepper", "", NULL},
    {TIMER(RELAXATION), "relaxation functions", "", NULL},
    {TIMER(PROJECTION), "projections", "", NULL},
    {TIMER(DOMINANT_EIGENVALUE), "eigenvalue estimates", "", NULL},
    {TIMER(ERROR_WEIGHTS), "error weights", "", NULL},
    {TIMER(USER_HOOK), "monitors and hooks", "", NULL},
    {TIMER(PATTERN_DETECTION), "pattern detection", "", NULL},
    {-1, "other calls", "", NULL}};
enum { WORK_COUNT = sizeof works / sizeof *works };

/* The time in the callees of some paths, by row, and in those paths themselves. */
typedef struct {
  sunTimerCost rows[WORK_COUNT];
  double own_seconds;
} Split;

int sunTimerIsOwnWork(const sunTimerPath* path) {
  return path->entry || path->builtin == TIMER(NONLINEAR_SOLVE) ||
         path->builtin == TIMER(INITIAL_CONDITIONS) || path->builtin == TIMER(ADJOINT_REPLAY) ||
         path->builtin == TIMER(ADJOINT_BACKWARD);
}

static void addCallee(Split* split, const sunTimerPath* path) {
  int row = 0;
  while (row < WORK_COUNT - 1 && works[row].builtin != path->builtin) row++;
  split->rows[row].count += path->calls;
  split->rows[row].seconds += path->seconds;
}

/* Splits the solver's time; or, if `within` is a timer, that row's time. */
static Split splitOf(const sunTimerReport* report, int within) {
  const sunTimerPath* paths = report->summary->paths;
  Split split = {.own_seconds = 0};
  for (int i = 1, entry_end = 0; i < report->summary->path_count;) {
    const sunTimerPath* path = &paths[i];
    if (i >= entry_end && path->solver == report->solver) entry_end = path->end;
    if (i >= entry_end) {
      i++;
    } else if (path->owner == report->solver && sunTimerIsOwnWork(path)) {
      if (within < 0) split.own_seconds += path->self_seconds;
      i++;
    } else {
      if (within < 0) {
        addCallee(&split, path);
      } else if (path->builtin == within) {
        split.own_seconds += path->self_seconds;
        for (int child = i + 1; child < path->end; child = paths[child].end)
          addCallee(&split, &paths[child]);
      }
      i = path->end;
    }
  }
  return split;
}

static const sunTimerSolver* solverOf(const sunTimerReport* report) {
  return &report->profile->solvers[report->solver];
}

static void figures(sunTimerReport* report, double count, double seconds) {
  const int is_first_row =
      !report->failed && report->rows[report->row_count - 2].kind == SUNTIMER_ROW_COLUMNS;
  sunTimerReportCount(report, count / report->solver_ranks);
  sunTimerReportEstimate(report, seconds / report->solver_ranks, !is_first_row);
  sunTimerReportShare(report, seconds);
}

static long long callsOf(const sunTimerReport* report, int builtin) {
  return sunTimerSummarySolverTotal(report->summary, report->solver, builtin).calls;
}

/* A counter covers all calls of its timer, so it fits only a row that has them all. */
static void workRow(sunTimerReport* report, const Work* work, sunTimerCost cost, int depth) {
  const double counted = sunTimerFactValue(&solverOf(report)->counters, work->counter);
  const int counter_fits = counted != 0 && cost.count == callsOf(report, work->builtin);
  sunTimerReportRow(report, SUNTIMER_ROW_CELLS, depth, "%s", work->name);
  figures(report, counter_fits ? counted : (double)cost.count, cost.seconds);
}

static int isEmpty(sunTimerCost cost) { return cost.count == 0 && !(cost.seconds > 0); }

static void rowsUnder(sunTimerReport* report, const Work* parent) {
  const Split split = splitOf(report, parent->builtin);
  int shown = 0;
  for (int row = 0; row < WORK_COUNT; row++) {
    if (isEmpty(split.rows[row])) continue;
    workRow(report, &works[row], split.rows[row], 2);
    shown++;
  }
  if (!shown || !(split.own_seconds > 0)) return;
  sunTimerReportRow(report, SUNTIMER_ROW_REST, 2, "%s", parent->rest);
  figures(report, 0, split.own_seconds);
}

/* The part of all that time which went into rejected attempts and into restarts. */
static void lostRows(sunTimerReport* report) {
  const sunTimerSolver* solver = solverOf(report);
  for (int i = 0; i < SUNTIMER_CAUSE_COUNT; i++) {
    if (!solver->rejected[i].count) continue;
    sunTimerReportRow(report, SUNTIMER_ROW_CELLS, 0, "rejected: %s", sunTimerCauses[i].description);
    figures(report, (double)solver->rejected[i].count, solver->rejected[i].seconds);
  }
  if (solver->restarts.count) {
    const double steps = (double)solver->restart_steps / report->solver_ranks;
    sunTimerReportRow(report, SUNTIMER_ROW_CELLS, 0, "restarts, with their first %s step%s",
                      SUNTIMER_COUNT(steps), steps == 1 ? "" : "s");
    figures(report, (double)solver->restarts.count, solver->restarts.seconds);
  }
}

void sunTimerReportWork(sunTimerReport* report) {
  static const char* const titles[] = {"", "count", "time", "share", NULL};
  const double steps = sunTimerFactValue(&solverOf(report)->counters, "steps");
  const Split split = splitOf(report, -1);
  sunTimerReportColumns(report, titles);
  sunTimerReportRow(report, SUNTIMER_ROW_CELLS, 0, "%s", steps != 0 ? "steps" : "in all");
  figures(report, steps, sunTimerSummarySolverTotal(report->summary, report->solver, -1).seconds);
  for (int row = 0; row < WORK_COUNT; row++) {
    if (isEmpty(split.rows[row])) continue;
    workRow(report, &works[row], split.rows[row], 1);
    if (works[row].rest) rowsUnder(report, &works[row]);
  }
  sunTimerReportRow(report, SUNTIMER_ROW_REST, 1, "(solver's own work)");
  figures(report, 0, split.own_seconds);
  lostRows(report);
}

int sunTimerReportWorkShows(const sunTimerReport* report, const char* counter) {
  for (const Work* work = works; work < works + WORK_COUNT; work++) {
    if (*counter && strcmp(work->counter, counter) == 0) return callsOf(report, work->builtin) > 0;
  }
  return strcmp(counter, "steps") == 0;
}
