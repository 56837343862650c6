/* What the report says about one solver: its settings, its work, and its steps. */
#include <math.h>
#include <string.h>

#include "../profile/dearest.h"
#include "report.h"

typedef struct {
  sunTimerReport* report;
  const sunTimerSolver* solver;
  double ranks; /* that ran it; counts and seconds are shown as means over them */
} Section;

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

static void otherCounters(const Section* section) {
  sunTimerFacts list = sunTimerReportSorted(section->report, &section->solver->counters);
  int items = 0;
  for (int i = 0; i < list.count; i++) {
    const sunTimerFact* fact = &list.items[i];
    if (fact->value == 0 || sunTimerReportWorkShows(section->report, fact->key)) continue;
    item(section->report, &items, "Counters: ");
    words(section->report, fact->key);
    sunTimerReportMore(section->report, " %s", SUNTIMER_COUNT(fact->value / section->ranks));
  }
}

static void fullLines(const Section* section, const char* opening, const sunTimerFullLines* full) {
  int items = 0;
  for (const sunTimerLine* line = full->lines; line < full->lines + full->count; line++) {
    item(section->report, &items, opening);
    if (line->name) sunTimerReportMore(section->report, "%s = ", line->name);
    sunTimerReportMore(section->report, "y[%lld] (%lld)", line->index, line->nonzeros);
  }
}

static void pattern(const Section* section) {
  const sunTimerPattern* found = &section->solver->pattern;
  if (!found->unknowns) return;
  const double entries = (double)found->unknowns * (double)found->unknowns;
  sunTimerReportRow(section->report, SUNTIMER_ROW_SENTENCE, 0,
                    "Jacobian pattern%s: nonzeros %lld (%s), lower bandwidth %lld, upper bandwidth "
                    "%lld, colours %lld",
                    section->ranks > 1 ? " on one rank" : "", found->nonzeros,
                    SUNTIMER_PERCENT(sunTimerShare((double)found->nonzeros, entries)),
                    found->lower_bandwidth, found->upper_bandwidth, found->colours);
  fullLines(section, "Fullest rows (nonzeros): ", &found->full_rows);
  fullLines(section, "Fullest columns (nonzeros): ", &found->full_columns);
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
  report->part = SUNTIMER_PART_SOLVER;
  report->solver = solver;
  sunTimerReportRow(report, SUNTIMER_ROW_HEADING, 0, "%s", "");
  sunTimerReportSolverName(report, solver);
  if (section.ranks > 1) sunTimerReportMore(report, " (means over %.0f ranks)", section.ranks);
  settings(&section);
  sunTimerReportWork(report);
  otherCounters(&section);
  pattern(&section);
  stepSizes(&section);
  dearestInterval(&section);
  components(&section);
}
