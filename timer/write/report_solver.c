/* What the report says about one solver: its settings, its work, and its steps. */
#include <math.h>
#include <string.h>

#include "../profile/dearest.h"
#include "report.h"

typedef struct {
  sunTimerReport* report;
  const sunTimerSolver* solver;
  double ranks; /* that ran it; counts and seconds are shown as means over them */
  sunTimerTotal entries, timers[SUNTIMER_BUILTIN_COUNT];
} Section;

/* A row of the table of work. It shows the counter, or the timer's calls where there is none. */
typedef struct {
  int builtin, depth;
  const char *name, *counter;
} Work;

static const Work works[] = {
    {SUNTIMER_BUILTIN_FEVAL, 1, "function evaluations", "rhs_evals"},
    {SUNTIMER_BUILTIN_LS_SETUP, 1, "linear setups", "linear_setups"},
    {SUNTIMER_BUILTIN_JACOBIAN_GENERATION, 2, "Jacobian evaluations", "jacobian_evals"},
    {SUNTIMER_BUILTIN_LINEAR_SYSTEM, 2, "linear-system functions", ""},
    {SUNTIMER_BUILTIN_JACOBIAN_FACTORIZATION, 2, "factorizations", ""},
    {SUNTIMER_BUILTIN_PRE_SETUP, 2, "preconditioner setups", ""},
    {SUNTIMER_BUILTIN_LS_SOLVE, 1, "linear solves", ""},
    {SUNTIMER_BUILTIN_ATIMES, 2, "J*v products", "jtimes_evals"},
    {SUNTIMER_BUILTIN_PRE_SOLVE, 2, "preconditioner solves", "preconditioner_solves"},
    {SUNTIMER_BUILTIN_ROOT_FUNCTION, 1, "root function evaluations", "root_evals"},
    {SUNTIMER_BUILTIN_QUADRATURE_RHS, 1, "quadrature evaluations", ""},
    {SUNTIMER_BUILTIN_SENSITIVITY_RHS, 1, "sensitivity evaluations", ""},
    {SUNTIMER_BUILTIN_MASS_SOLVE, 1, "mass matrix solves", ""},
    {SUNTIMER_BUILTIN_INNER_STEPPER, 1, "inner stepper", ""},
    {SUNTIMER_BUILTIN_RELAXATION, 1, "relaxation functions", ""},
    {SUNTIMER_BUILTIN_PROJECTION, 1, "projections", ""},
};
enum { WORK_COUNT = sizeof works / sizeof *works };

static int isNone(const char* name) { return !*name || strcmp(name, "none") == 0; }

void sunTimerReportSolverName(sunTimerReport* report, int solver) {
  const sunTimerSolver* named = &report->profile->solvers[solver];
  if (report->profile->solver_count > 1) sunTimerReportMore(report, "[%d] ", solver + 1);
  sunTimerReportMore(report, "%s", named->package);
  if (!isNone(named->method)) sunTimerReportMore(report, " %s", named->method);
  if (!isNone(named->linear_solver)) sunTimerReportMore(report, ", %s", named->linear_solver);
  if (!isNone(named->preconditioner)) {
    sunTimerReportMore(report, ", %s preconditioner", named->preconditioner);
  }
}

/* Starts a sentence with `opening` for its first item, and adds a comma for each further one. */
static void item(sunTimerReport* report, int* items, const char* opening) {
  if ((*items)++) {
    sunTimerReportMore(report, ", ");
  } else {
    sunTimerReportRow(report, SUNTIMER_ROW_SENTENCE, 0, "%s", opening);
  }
}

/* Adds a key, with spaces for its underscores. */
static void words(sunTimerReport* report, const char* key) {
  sunTimerReportMore(report, "%s", key);
  if (report->failed) return;
  char* text = report->rows[report->row_count - 1].cells[0].text;
  for (text += strlen(text) - strlen(key); *text; text++) {
    if (*text == '_') *text = ' ';
  }
}

static void settings(const Section* section) {
  sunTimerReport* report = section->report;
  sunTimerFacts list = sunTimerReportSorted(section->report, &section->solver->settings);
  int items = 0;
  for (int i = 0; i < list.count; i++) {
    const sunTimerFact* fact = &list.items[i];
    int digits = fact->max >= 1 && fact->max == floor(fact->max) ? 15 : 3;
    item(report, &items, "");
    words(report, fact->key);
    if (fact->text) {
      sunTimerReportMore(report, " %s", fact->text);
    } else {
      sunTimerReportMore(report, " %.*g", digits, fact->value);
      if (fact->max > fact->value) sunTimerReportMore(report, " to %.*g", digits, fact->max);
    }
  }
}

static void figures(const Section* section, double count, double seconds) {
  sunTimerReport* report = section->report;
  const int is_first_row =
      !report->failed && report->rows[report->row_count - 2].kind == SUNTIMER_ROW_COLUMNS;
  sunTimerReportCount(report, count / section->ranks);
  sunTimerReportEstimate(report, seconds / section->ranks, !is_first_row);
  sunTimerReportShare(report, seconds);
}

int sunTimerIsOwnWork(const sunTimerPath* path) {
  return path->entry || path->builtin == SUNTIMER_BUILTIN_NONLINEAR_SOLVE ||
         path->builtin == SUNTIMER_BUILTIN_INITIAL_CONDITIONS ||
         path->builtin == SUNTIMER_BUILTIN_ADJOINT_REPLAY ||
         path->builtin == SUNTIMER_BUILTIN_ADJOINT_BACKWARD;
}

static double ownSeconds(const Section* section) {
  const sunTimerSummary* summary = section->report->summary;
  double seconds = 0;
  for (const sunTimerPath* path = summary->paths; path < summary->paths + summary->path_count;
       path++) {
    if (path->owner == section->report->solver && sunTimerIsOwnWork(path))
      seconds += path->self_seconds;
  }
  return seconds;
}

/* What the rows under the linear setups leave, such as forming the system's matrix. */
static void setupRest(const Section* section) {
  const double seconds = section->timers[SUNTIMER_BUILTIN_LS_SETUP].self_seconds;
  if (!(seconds > 0 && seconds < section->timers[SUNTIMER_BUILTIN_LS_SETUP].seconds)) return;
  sunTimerReportRow(section->report, SUNTIMER_ROW_REST, 2, "(setup's own work)");
  figures(section, 0, seconds);
}

static void workTable(const Section* section) {
  static const char* const titles[] = {"", "count", "time", "share", NULL};
  sunTimerReport* report = section->report;
  const sunTimerFacts* counters = &section->solver->counters;
  const sunTimerTotal* solves = &section->timers[SUNTIMER_BUILTIN_LS_SOLVE];
  double steps = sunTimerFactValue(counters, "steps");
  int parent_shown = 0;
  sunTimerReportColumns(report, titles);
  sunTimerReportRow(report, SUNTIMER_ROW_CELLS, 0, "%s", steps != 0 ? "steps" : "in all");
  figures(section, steps, section->entries.seconds);
  for (const Work* work = works; work < works + WORK_COUNT; work++) {
    const sunTimerTotal* timer = &section->timers[work->builtin];
    double count = sunTimerFactValue(counters, work->counter);
    if (work->depth == 1) parent_shown = timer->calls > 0;
    if (timer->calls > 0) {
      sunTimerReportRow(report, SUNTIMER_ROW_CELLS, parent_shown ? work->depth : 1, "%s",
                        work->name);
      figures(section, count != 0 ? count : (double)timer->calls, timer->seconds);
    }
    if (work->builtin == SUNTIMER_BUILTIN_PRE_SETUP && parent_shown) setupRest(section);
    if (work->builtin == SUNTIMER_BUILTIN_PRE_SOLVE &&
        section->timers[SUNTIMER_BUILTIN_ATIMES].calls && parent_shown) {
      sunTimerReportRow(report, SUNTIMER_ROW_REST, 2, "(linear solver's own work)");
      figures(section, 0, solves->self_seconds);
    }
  }
  sunTimerReportRow(report, SUNTIMER_ROW_REST, 1, "(solver's own work)");
  figures(section, 0, ownSeconds(section));
}

/* The part of all that time which went into rejected attempts and into restarts. */
static void lostRows(const Section* section) {
  sunTimerReport* report = section->report;
  const sunTimerSolver* solver = section->solver;
  for (int i = 0; i < SUNTIMER_CAUSE_COUNT; i++) {
    if (!solver->rejected[i].count) continue;
    sunTimerReportRow(report, SUNTIMER_ROW_CELLS, 0, "rejected: %s", sunTimerCauses[i].description);
    figures(section, (double)solver->rejected[i].count, solver->rejected[i].seconds);
  }
  if (solver->restarts.count) {
    const double steps = (double)solver->restart_steps / section->ranks;
    sunTimerReportRow(report, SUNTIMER_ROW_CELLS, 0, "restarts, with their first %s step%s",
                      SUNTIMER_COUNT(steps), steps == 1 ? "" : "s");
    figures(section, (double)solver->restarts.count, solver->restarts.seconds);
  }
}

static int isInTable(const Section* section, const char* counter) {
  for (const Work* work = works; work < works + WORK_COUNT; work++) {
    if (strcmp(work->counter, counter) == 0) return section->timers[work->builtin].calls > 0;
  }
  return strcmp(counter, "steps") == 0;
}

static void otherCounters(const Section* section) {
  sunTimerFacts list = sunTimerReportSorted(section->report, &section->solver->counters);
  int items = 0;
  for (int i = 0; i < list.count; i++) {
    const sunTimerFact* fact = &list.items[i];
    if (fact->value == 0 || isInTable(section, fact->key)) continue;
    item(section->report, &items, "Counters: ");
    words(section->report, fact->key);
    sunTimerReportMore(section->report, " %s", SUNTIMER_COUNT(fact->value / section->ranks));
  }
}

static void pattern(const Section* section) {
  const sunTimerPattern* found = &section->solver->pattern;
  if (!found->unknowns) return;
  const double entries = (double)found->unknowns * (double)found->unknowns;
  sunTimerReportRow(section->report, SUNTIMER_ROW_SENTENCE, 0,
                    "Jacobian pattern: nonzeros %lld (%s), lower bandwidth %lld, upper bandwidth "
                    "%lld, colours %lld",
                    found->nonzeros,
                    SUNTIMER_PERCENT(sunTimerShare((double)found->nonzeros, entries)),
                    found->lower_bandwidth, found->upper_bandwidth, found->colours);
}

static void stepSizes(const Section* section) {
  const sunTimerTimeline* timeline = &section->solver->timeline;
  const sunTimerInterval whole = sunTimerTimelineSum(timeline);
  if (whole.steps < 1) return;
  sunTimerReportRow(section->report, SUNTIMER_ROW_SENTENCE, 0,
                    "Step size: %.2g to %.2g, typically %.2g", whole.h_min, whole.h_max,
                    sunTimerTimelineTypicalStep(timeline));
  if (whole.order_sum > 0) {
    sunTimerReportMore(section->report, "; mean order %.1f", whole.order_sum / (double)whole.steps);
  }
}

static void dearestInterval(const Section* section) {
  sunTimerReport* report = section->report;
  sunTimerDearest dearest;
  if (!sunTimerFindDearest(&section->solver->timeline, &dearest)) return;
  const sunTimerInterval* part = &dearest.part;
  double cost = dearest.share;
  double of_decades = sunTimerShare(dearest.decades, dearest.whole_decades);
  int in_decades = dearest.decades > 0 && (dearest.logarithmic || of_decades > 4 * dearest.span);
  sunTimerReportRow(report, SUNTIMER_ROW_SENTENCE, 0,
                    "Dearest interval: t = %s, %s%s of the step attempts in ",
                    SUNTIMER_SPAN(part->t_begin, part->t_end), dearest.burst ? "a burst with " : "",
                    SUNTIMER_PERCENT(cost));
  if (in_decades) {
    sunTimerReportMore(report, "%.2g of %.1f decades", dearest.decades, dearest.whole_decades);
  } else {
    sunTimerReportMore(report, "%s of the span", SUNTIMER_PERCENT(dearest.span));
  }
  if (dearest.burst) {
    sunTimerReportMore(report, " (%s steps, down to h = %.2g, and %s rejections)",
                       SUNTIMER_COUNT((double)part->steps / section->ranks), part->h_min,
                       SUNTIMER_COUNT((double)part->rejections / section->ranks));
  } else if (cost < 1.25 * (in_decades ? of_decades : dearest.span)) {
    sunTimerReportMore(report, " (about even)");
  }
}

static void components(const Section* section) {
  sunTimerReport* report = section->report;
  int items = 0;
  for (int i = 0; i < section->solver->component_count; i++) {
    const sunTimerComponent* component = &section->solver->components[i];
    if (i >= 3 && component->count < 2) break; /* a tail of single failures is noise */
    item(report, &items, "Limiting components (failed error tests): ");
    if (component->name) sunTimerReportMore(report, "%s = ", component->name);
    sunTimerReportMore(report, "y[%lld]", component->index);
    if (report->ranks->members > 1) sunTimerReportMore(report, " on rank %d", component->rank);
    sunTimerReportMore(report, " (%s%lld)", report->profile->sample > 1 ? "~" : "",
                       component->count);
  }
}

void sunTimerReportSolver(sunTimerReport* report, int solver) {
  Section section = {.report = report, .solver = &report->profile->solvers[solver]};
  section.ranks = fmax(1, report->ranks->solver_members[solver]);
  section.entries = sunTimerSummarySolverTotal(report->summary, solver, -1);
  for (int i = 0; i < SUNTIMER_BUILTIN_COUNT; i++) {
    section.timers[i] = sunTimerSummarySolverTotal(report->summary, solver, i);
  }
  report->part = SUNTIMER_PART_SOLVER;
  report->solver = solver;
  sunTimerReportRow(report, SUNTIMER_ROW_HEADING, 0, "%s", "");
  sunTimerReportSolverName(report, solver);
  if (section.ranks > 1) sunTimerReportMore(report, " (means over %.0f ranks)", section.ranks);
  settings(&section);
  workTable(&section);
  lostRows(&section);
  otherCounters(&section);
  pattern(&section);
  stepSizes(&section);
  dearestInterval(&section);
  components(&section);
}
