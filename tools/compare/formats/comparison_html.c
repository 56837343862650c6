/* Lays a comparison out as HTML: the verdict, the chart, the tables, then each configuration. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bars_html.h"
#include "command.h"
#include "formats.h"
#include "html/page.h"
#include "html/report_page.h"
#include "precision_html.h"
#include "status.h"
#include "table.h"
#include "texts.h"

/* The fastest configurations, and the baseline, get their whole report. */
enum { MAX_REPORTS = 20 };

/* So many configurations fit side by side on a sheet of paper. */
enum { MAX_COLUMNS = 6 };

static void putCallout(const char* look, const Texts* sentences, const char* heading,
                       const char* command, FILE* stream) {
  if (!sentences->count) return;
  fprintf(stream, "<section class=\"callout %s\">\n", look);
  htmlWrapped("<h2>", heading ? heading : sentences->items[0], "</h2>\n", stream);
  for (int i = !heading; i < sentences->count; i++) {
    htmlWrapped("<p>", sentences->items[i], "</p>\n", stream);
  }
  if (command) htmlWrapped("<p>" COMMAND_LEAD "</p>\n<pre>", command, "</pre>\n", stream);
  fputs("</section>\n", stream);
}

static void putExplanations(const Comparison* comparison, FILE* stream) {
  int shown = 0;
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* configuration = ranked(comparison, i);
    if (!configuration->explanation_count) continue;
    if (!shown++) {
      htmlWrapped("<h2>What differs from ", comparison->configurations[comparison->baseline].name,
                  ", in time without callees</h2>\n<dl class=\"spaced\">\n", stream);
    }
    htmlName("<dt>", configuration->name, "</dt><dd>", stream);
    for (int e = 0; e < configuration->explanation_count; e++) {
      htmlWrapped("<div>", configuration->explanations[e].sentence, "</div>", stream);
    }
    fputs("</dd>\n", stream);
  }
  if (shown) fputs("</dl>\n", stream);
}

/* The number that a cell shows, in seconds if it has a unit of time; NaN for words. */
static double valueOf(const char* text) {
  char* unit = NULL;
  const double number = strtod(text, &unit);
  if (unit == text) return NAN;
  if (!strcmp(unit, " ms")) return number * 1e-3;
  if (!strcmp(unit, " us")) return number * 1e-6;
  if (!strcmp(unit, " ns")) return number * 1e-9;
  return !*unit || !strcmp(unit, " s") || !strncmp(unit, " to ", 4) ? number : NAN;
}

/* Prints and frees one of the terminal's tables. With `paired`, every second column after the names
 * holds a remark on the one before it. */
static void putTable(Table table, int paired, FILE* stream) {
  fprintf(stream, "<div class=\"scroll\"><table class=\"%s\">\n<thead><tr>",
          paired ? "paired" : "ranking");
  for (int c = 0; c < table.columns; c += 1 + (paired && c)) {
    htmlTitle(table.cells.items[c], stream);
  }
  fputs("</tr></thead>\n<tbody>\n", stream);
  for (int at = table.columns; at < table.cells.count; at += table.columns) {
    char** cells = table.cells.items + at;
    const int depth = paired && cells[0][0] == ' ';
    htmlRow(depth, paired && !depth ? "group" : "", NULL, stream);
    htmlCell(NAN, depth ? cells[0] + 2 : cells[0], NULL, stream);
    for (int c = 1; c < table.columns; c += 1 + paired) {
      htmlCell(valueOf(cells[c]), cells[c], paired ? cells[c + 1] : NULL, stream);
    }
    fputs("</tr>\n", stream);
  }
  fputs("</tbody></table></div>\n", stream);
  freeList(table.cells.items);
}

/* Where some did not finish, says that the section below a heading lacks them. */
static void noteUnfinished(const Comparison* comparison, FILE* stream) {
  if (comparison->finished_count == comparison->configuration_count) return;
  fprintf(stream, "<p class=\"note\">For the %d of %d configurations that finished.</p>\n",
          comparison->finished_count, comparison->configuration_count);
}

static void putRanking(const Comparison* comparison, FILE* stream) {
  htmlWrapped("<h2>Ranking by ", comparison->measured, "</h2>\n", stream);
  noteUnfinished(comparison, stream);
  putTable(rankingTable(comparison), 0, stream);
  if (!comparison->has_errors) return;
  fputs(
      "<p class=\"note\">The error is the distance from a run with tighter tolerances, divided by "
      "the program's own tolerances. At 1 or below, a result is as accurate as the program "
      "asked.</p>\n",
      stream);
}

/* The best come first, and what does not fit goes into further tables. */
static void putSideBySide(const Comparison* comparison, FILE* stream) {
  const int count = comparison->finished_count;
  const int tables = (count + MAX_COLUMNS - 1) / MAX_COLUMNS;
  htmlWrapped("<h2>Side by side, with ratios to ",
              comparison->configurations[comparison->baseline].name, "</h2>\n", stream);
  noteUnfinished(comparison, stream);
  for (int i = 0; i < tables; i++) {
    const int first = (int)((long long)count * i / tables),
              end = (int)((long long)count * (i + 1) / tables);
    putTable(sideBySideTableOf(comparison, comparison->ranking + first, end - first), 1, stream);
  }
}

static void putReports(const Comparison* comparison, FILE* stream) {
  fputs("<h2>The run nearest to each median</h2>\n", stream);
  if (comparison->finished_count > MAX_REPORTS) {
    fprintf(stream, "<p class=\"note\">For the %d best and the baseline.</p>\n", MAX_REPORTS);
  } else {
    noteUnfinished(comparison, stream);
  }
  for (int i = 0; i < comparison->finished_count; i++) {
    const Configuration* configuration = ranked(comparison, i);
    if (i >= MAX_REPORTS && comparison->ranking[i] != comparison->baseline) continue;
    sunTimerReport* report = need(sunTimerReportCreate(configuration->profile));
    fprintf(stream, "<details%s>", i ? "" : " open");
    htmlName("<summary>", configuration->name, "</summary>\n", stream);
    htmlReport(report, stream);
    fputs("</details>\n", stream);
    sunTimerReportFree(report);
  }
}

static void beginPage(const Comparison* comparison, FILE* stream) {
  const Configuration* best = ranked(comparison, 0);
  char* names = formatted("%s and %d more", best->name, comparison->configuration_count - 1);
  const char* detail = comparison->configuration_count > 1 ? names : best->name;
  char* subject = best->profile ? subjectOfRun(best->profile, detail) : formatted("%s", detail);
  htmlBegin("suntimer comparison", subject, stream);
  free(subject);
  free(names);
}

int writeComparisonHtml(const Comparison* comparison, FILE* stream) {
  beginPage(comparison, stream);
  putCallout("verdict", &comparison->verdict, NULL, comparison->command, stream);
  putCallout("warning", &comparison->warnings, "Warnings", NULL, stream);
  htmlBars(comparison, stream);
  if (comparison->baseline >= 0) {
    htmlWorkPrecision(comparison, stream);
    putRanking(comparison, stream);
    putExplanations(comparison, stream);
    putSideBySide(comparison, stream);
    putReports(comparison, stream);
  }
  htmlEnd(stream);
  return SUNTIMER_SUCCESS;
}
