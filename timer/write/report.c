/* What the report says about a run, section by section. docs/report.md explains it. */
#include "report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A visit is too short to trust below this many ticks of the clock, or costs of timing it. */
static const double short_visit = 4;

static void field(sunTimerReport* report, const char* key, const char* text) {
  sunTimerReportRow(report, SUNTIMER_ROW_FIELD, 0, "%s", key);
  sunTimerReportCell(report, NAN, "%s", text);
}

static void facts(sunTimerReport* report, const sunTimerFacts* unsorted) {
  sunTimerFacts list = sunTimerReportSorted(report, unsorted);
  for (int i = 0; i < list.count; i++) {
    const sunTimerFact* fact = &list.items[i];
    if (sunTimerFactIsForTools(fact)) continue;
    field(report, fact->key, fact->text ? fact->text : SUNTIMER_VALUE(fact->value));
  }
}

static void wallTime(sunTimerReport* report) {
  const sunTimerProfile* profile = report->profile;
  int ranks = report->ranks->members;
  double job = sunTimerFactValue(&profile->meta, "ranks");
  field(report, "wall time", SUNTIMER_SECONDS(profile->wall_seconds));
  if (profile->executions > 1) {
    sunTimerReportMore(report, " in %lld executions, which are added up", profile->executions);
  }
  if (job > ranks) {
    sunTimerReportMore(report, ", %d of %s ranks", ranks, SUNTIMER_COUNT(job));
  } else if (ranks > 1) {
    sunTimerReportMore(report, ", %d ranks", ranks);
  }
  if (profile->location_count > ranks) {
    sunTimerReportMore(report, ", %d threads", profile->location_count);
  }
}

static void stand(sunTimerReport* report) {
  const sunTimerStop* stop = &report->profile->stopped;
  field(report, "stood", stop->within ? "in " : "between calls of a solver");
  if (stop->within) sunTimerReportMore(report, "%s", stop->within);
  if (stop->within && !isnan(stop->seconds)) {
    sunTimerReportMore(report, " for %s%s", report->profile->sample > 1 ? "up to " : "",
                       SUNTIMER_SECONDS(stop->seconds));
  }
  if (!isnan(stop->t)) sunTimerReportMore(report, ", at t = %.7g", stop->t);
  if (!isnan(stop->h)) sunTimerReportMore(report, " after a step of %.2g", stop->h);
}

/* What keeps the figures from being those of a whole run, seen in full. */
static void limits(sunTimerReport* report) {
  const sunTimerProfile* profile = report->profile;
  const char* probes = sunTimerFactText(&profile->meta, "probes");
  if (!profile->complete) {
    field(report, "partial", "written before a process ended; what came later is not in it");
  }
  if (sunTimerStopIsKnown(&profile->stopped)) stand(report);
  if (*probes && strcmp(probes, "patched") != 0) field(report, "probes", probes);
  const sunTimerFacts missing = sunTimerReportSorted(report, &profile->missing);
  for (int i = 0; i < missing.count; i++) {
    if (i == 0) field(report, "not seen", "");
    sunTimerReportMore(report, "%s%s", i ? ", " : "", missing.items[i].key);
  }
  const sunTimerFacts unused = sunTimerReportSorted(report, &profile->unused_callbacks);
  for (int i = 0; i < unused.count; i++) {
    if (i == 0) field(report, "not called", "the program's ");
    sunTimerReportMore(report, "%s%s", i ? ", " : "", unused.items[i].key);
  }
  if (unused.count)
    sunTimerReportMore(report, "; the change of solver loses any side effect there");
  const sunTimerFacts alone = sunTimerReportSorted(report, &profile->left_alone);
  for (int i = 0; i < alone.count; i++) field(report, i ? "" : "left alone", alone.items[i].key);
  if (profile->sample > 1) {
    field(report, "sampled", "about one step in ");
    sunTimerReportMore(report, "%d; figures marked ~ and their shares are estimates",
                       profile->sample);
  }
  if (profile->traced) field(report, "traced", "tracing has distorted the times of this run");
}

static void run(sunTimerReport* report) {
  const sunTimerProfile* profile = report->profile;
  const sunTimerSummary* summary = report->summary;
  const char* command = sunTimerFactText(&profile->meta, "command");
  const char* version = sunTimerFactText(&profile->meta, "sundials_version");
  sunTimerReportHeading(report, SUNTIMER_PART_RUN, "suntimer report");
  if (*version) sunTimerReportMore(report, ", SUNDIALS %s", version);
  if (*command) field(report, "command", command);
  wallTime(report);
  if (strcmp(sunTimerFactText(&profile->meta, "clock"), "cpu") == 0) {
    field(report, "CPU time", SUNTIMER_SECONDS(summary->seconds));
    sunTimerReportMore(report, "; all times and shares below are CPU time");
  }
  double visits = 0;
  for (int i = 0; i < summary->timer_count; i++) visits += (double)summary->timers[i].calls;
  double overhead = sunTimerSummaryOverhead(summary, profile);
  if (overhead > 0) {
    field(report, "overhead", "about ");
    sunTimerReportMore(report, "%s (%s), estimated for %s timed calls", SUNTIMER_SECONDS(overhead),
                       SUNTIMER_PERCENT(sunTimerShare(overhead, summary->seconds)),
                       SUNTIMER_COUNT(visits));
    if (overhead > 0.2 * summary->seconds) sunTimerReportMore(report, "; it distorts the shares");
  }
  limits(report);
  facts(report, &profile->labels);
  facts(report, &profile->values);
}

static int isUsed(const sunTimerSummary* summary, int index) {
  for (int i = index; i < summary->paths[index].end; i++) {
    if (summary->paths[i].calls || summary->paths[i].seconds > 0) return 1;
  }
  return 0;
}

/* Adds a call path's row, and returns whether it is marked as too short. */
static int pathRow(sunTimerReport* report, const sunTimerPath* path) {
  const sunTimerProfile* profile = report->profile;
  report->path = (int)(path - report->summary->paths);
  sunTimerReportRow(report, SUNTIMER_ROW_CELLS, path->depth, "%s", path->name);
  if (path->solver >= 0 && profile->solver_count > 1) {
    sunTimerReportMore(report, " [%d]", path->solver + 1);
  }
  sunTimerReportCell(report, (double)path->calls, "%lld", path->calls);
  const int estimated = profile->sample > 1 && path->owner >= 0 && !path->entry;
  sunTimerReportEstimate(report, path->seconds, estimated);
  sunTimerReportShare(report, path->seconds);
  sunTimerReportEstimate(report, path->self_seconds, path->owner >= 0);
  if (path->calls < 1) return 0;
  double each = path->seconds / (double)path->calls;
  int marked = each < short_visit * fmax(profile->visit_seconds, profile->tick_seconds);
  sunTimerReportCell(report, each, "%s%s", marked || estimated ? "~" : "", SUNTIMER_SECONDS(each));
  return marked && !estimated;
}

/* Adds what no child covers, for the root and the solvers' own paths whose last row is path `last`.
 */
static void restRows(sunTimerReport* report, int last) {
  const sunTimerPath* paths = report->summary->paths;
  for (int i = paths[last].parent; i >= 0 && paths[i].end == last + 1; i = paths[i].parent) {
    if ((i > 0 && !sunTimerIsOwnWork(&paths[i])) || !(paths[i].self_seconds > 0)) continue;
    report->path = i;
    sunTimerReportRow(report, SUNTIMER_ROW_REST, paths[i].depth + 1, "%s",
                      i ? "(solver's own work)" : "(outside all timers)");
    sunTimerReportCount(report, 0);
    sunTimerReportEstimate(report, paths[i].self_seconds, paths[i].owner >= 0);
    sunTimerReportShare(report, paths[i].self_seconds);
  }
}

static void tree(sunTimerReport* report) {
  static const char* const titles[] = {"", "calls", "total", "share", "self", "per call", NULL};
  const sunTimerSummary* summary = report->summary;
  int marked = 0;
  sunTimerReportHeading(report, SUNTIMER_PART_TREE, "Call tree");
  if (report->profile->location_count > 1) {
    sunTimerReportMore(report, ", added up over %s",
                       report->profile->location_count > report->ranks->members ? "threads"
                                                                                : "ranks");
  }
  sunTimerReportColumns(report, titles);
  for (int i = 0; i < summary->path_count; i++) {
    if (i == 0 || isUsed(summary, i)) marked |= pathRow(report, &summary->paths[i]);
    if (summary->paths[i].end == i + 1) restRows(report, i);
  }
  if (marked) {
    sunTimerReportRow(report, SUNTIMER_ROW_SENTENCE, 0,
                      "~ Too short for the clock: the calls are exact, the times are rough.");
  }
}

static void spreadRow(sunTimerReport* report, const char* name, const sunTimerSpread* spread,
                      int of_threads) {
  if (spread->members < 2 || !(spread->mean > 0)) return;
  const sunTimerLocation* slowest = spread->slowest;
  sunTimerReportRow(report, SUNTIMER_ROW_CELLS, 0, "%s", name);
  sunTimerReportSeconds(report, spread->min);
  sunTimerReportSeconds(report, spread->mean);
  sunTimerReportSeconds(report, spread->max);
  if (of_threads && report->ranks->members > 1) {
    sunTimerReportCell(report, slowest->rank, "%d.%d", slowest->rank, slowest->thread);
  } else {
    int member = of_threads ? slowest->thread : slowest->rank;
    sunTimerReportCell(report, member, "%d", member);
  }
  sunTimerReportCell(report, spread->max / spread->mean, "%.2fx", spread->max / spread->mean);
  if (of_threads) sunTimerReportCount(report, spread->members);
}

static void balanceTable(sunTimerReport* report, const sunTimerBalance* balance, int of_threads) {
  static const char* const titles[][SUNTIMER_MAX_CELLS + 1] = {
      {"", "min", "mean", "max", "slowest rank", "imbalance", NULL},
      {"", "min", "mean", "max", "slowest thread", "imbalance", "threads", NULL}};
  if (balance->timed.members < 2 || !(balance->timed.mean > 0)) return;
  sunTimerReportHeading(report, SUNTIMER_PART_BALANCE, "Balance");
  sunTimerReportMore(report, " over %d %s (imbalance is max / mean)", balance->members,
                     of_threads ? "threads" : "ranks");
  sunTimerReportColumns(report, titles[of_threads]);
  spreadRow(report, "(all timers)", &balance->timed, of_threads);
  for (int i = 0; i < report->summary->timer_count; i++) {
    spreadRow(report, report->summary->timers[i].name, &balance->timers[i], of_threads);
  }
}

static void balances(sunTimerReport* report) {
  balanceTable(report, report->ranks, 0);
  if (report->profile->location_count == report->ranks->members) return;
  sunTimerBalance* threads = sunTimerBalanceOfThreads(report->profile, report->summary);
  if (threads) {
    balanceTable(report, threads, 1);
  } else {
    report->failed = 1;
  }
  sunTimerBalanceFree(threads);
}

static void warnings(sunTimerReport* report) {
  sunTimerFacts list = sunTimerReportSorted(report, &report->profile->warnings);
  if (list.count) sunTimerReportHeading(report, SUNTIMER_PART_WARNINGS, "Warnings");
  for (int i = 0; i < list.count; i++) {
    sunTimerReportRow(report, SUNTIMER_ROW_SENTENCE, 0, "%s x %s",
                      SUNTIMER_COUNT(list.items[i].value), list.items[i].key);
  }
}

sunTimerReport* sunTimerReportCreate(const sunTimerProfile* profile) {
  sunTimerReport* report = calloc(1, sizeof *report);
  if (!report) return NULL;
  report->profile = profile;
  report->summary = sunTimerSummaryCreate(profile);
  if (report->summary) report->ranks = sunTimerBalanceOfRanks(profile, report->summary);
  if (report->summary && report->ranks) {
    run(report);
    for (int i = 0; i < profile->solver_count; i++) sunTimerReportSolver(report, i);
    if (report->summary->path_count > 1 || !profile->function_count) tree(report);
    sunTimerReportFunctions(report);
    balances(report);
    warnings(report);
    sunTimerReportDiagnosis(report);
    if (!report->failed) return report;
  }
  sunTimerReportFree(report);
  return NULL;
}

void sunTimerReportFree(sunTimerReport* report) {
  if (!report) return;
  for (int i = 0; i < report->row_count; i++) {
    for (int c = 0; c < report->rows[i].cell_count; c++) free(report->rows[i].cells[c].text);
  }
  free(report->rows);
  free(report->sorted);
  sunTimerBalanceFree(report->ranks);
  sunTimerSummaryFree(report->summary);
  free(report);
}
