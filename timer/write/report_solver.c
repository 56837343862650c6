/* What the report says about one solver: its settings, its work, and its steps. */
#include <math.h>
#include <string.h>

#include "../profile/dearest.h"
#include "report.h"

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

static void settings(sunTimerReport* report, const sunTimerSolver* solver) {
  sunTimerFacts list = sunTimerReportSorted(report, &solver->settings);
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

static void otherCounters(sunTimerReport* report, const sunTimerSolver* solver) {
  sunTimerFacts list = sunTimerReportSorted(report, &solver->counters);
  int items = 0;
  for (int i = 0; i < list.count; i++) {
    const sunTimerFact* fact = &list.items[i];
    if (fact->value == 0 || sunTimerReportWorkShows(report, fact->key)) continue;
    item(report, &items, "Counters: ");
    words(report, fact->key);
    sunTimerReportMore(report, " %s", SUNTIMER_COUNT(fact->value / report->solver_ranks));
  }
}

static void fullLines(sunTimerReport* report, const char* opening, const sunTimerFullLines* full) {
  int items = 0;
  for (const sunTimerLine* line = full->lines; line < full->lines + full->count; line++) {
    item(report, &items, opening);
    if (line->name) sunTimerReportMore(report, "%s = ", line->name);
    sunTimerReportMore(report, "y[%lld] (%lld)", line->index, line->nonzeros);
  }
}

static void pattern(sunTimerReport* report, const sunTimerSolver* solver) {
  const sunTimerPattern* found = &solver->pattern;
  if (!found->unknowns) return;
  const double entries = (double)found->unknowns * (double)found->unknowns;
  sunTimerReportRow(report, SUNTIMER_ROW_SENTENCE, 0,
                    "Jacobian pattern%s: nonzeros %lld (%s), lower bandwidth %lld, upper bandwidth "
                    "%lld, colours %lld",
                    report->solver_ranks > 1 ? " on one rank" : "", found->nonzeros,
                    SUNTIMER_PERCENT(sunTimerShare((double)found->nonzeros, entries)),
                    found->lower_bandwidth, found->upper_bandwidth, found->colours);
  fullLines(report, "Fullest rows (nonzeros): ", &found->full_rows);
  fullLines(report, "Fullest columns (nonzeros): ", &found->full_columns);
}

static void stepSizes(sunTimerReport* report, const sunTimerSolver* solver) {
  const sunTimerTimeline* timeline = &solver->timeline;
  const sunTimerInterval whole = sunTimerTimelineSum(timeline);
  if (whole.steps < 1) return;
  sunTimerReportRow(report, SUNTIMER_ROW_SENTENCE, 0, "Step size: %.2g to %.2g, typically %.2g",
                    whole.h_min, whole.h_max, sunTimerTimelineTypicalStep(timeline));
  if (whole.order_sum > 0) {
    sunTimerReportMore(report, "; mean order %.1f", whole.order_sum / (double)whole.steps);
  }
}

static void dearestInterval(sunTimerReport* report, const sunTimerSolver* solver) {
  sunTimerDearest dearest;
  if (!sunTimerFindDearest(&solver->timeline, &dearest)) return;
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
                       SUNTIMER_COUNT((double)part->steps / report->solver_ranks), part->h_min,
                       SUNTIMER_COUNT((double)part->rejections / report->solver_ranks));
  } else if (cost < 1.25 * (in_decades ? of_decades : dearest.span)) {
    sunTimerReportMore(report, " (about even)");
  }
}

static void components(sunTimerReport* report, const sunTimerSolver* solver) {
  int items = 0;
  for (int i = 0; i < solver->component_count; i++) {
    const sunTimerComponent* component = &solver->components[i];
    if (i >= 3 && component->count < 2) break; /* a tail of single failures is noise */
    item(report, &items, "Limiting components (failed error tests): ");
    if (component->name) sunTimerReportMore(report, "%s = ", component->name);
    sunTimerReportMore(report, "y[%lld]", component->index);
    if (report->ranks->members > 1) sunTimerReportMore(report, " on rank %d", component->rank);
    sunTimerReportMore(report, " (%s%lld)", report->profile->sample > 1 ? "~" : "",
                       component->count);
  }
}

void sunTimerReportSolver(sunTimerReport* report, int index) {
  const sunTimerSolver* solver = &report->profile->solvers[index];
  report->solver = index;
  report->solver_ranks = fmax(1, report->ranks->solver_members[index]);
  sunTimerReportHeading(report, SUNTIMER_PART_SOLVER, "");
  sunTimerReportSolverName(report, index);
  if (report->solver_ranks > 1)
    sunTimerReportMore(report, " (means over %.0f ranks)", report->solver_ranks);
  settings(report, solver);
  sunTimerReportWork(report);
  otherCounters(report, solver);
  pattern(report, solver);
  stepSizes(report, solver);
  dearestInterval(report, solver);
  components(report, solver);
}
