/* Lays a comparison out as HTML: the verdict, the chart, the tables, then each configuration. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "compare/table.h"
#include "html.h"
#include "page.h"
#include "status.h"

/* The fastest configurations, and the baseline, get their whole report. */
enum { MAX_REPORTS = 20 };

static void putCallout(const char* look, const Sentences* sentences, const char* heading,
                       FILE* stream) {
  if (!sentences->count) return;
  fprintf(stream, "<section class=\"callout %s\">\n", look);
  htmlWrapped("<h2>", heading ? heading : sentences->items[0], "</h2>\n", stream);
  for (int i = !heading; i < sentences->count; i++) {
    htmlWrapped("<p>", sentences->items[i], "</p>\n", stream);
  }
  fputs("</section>\n", stream);
}

static void putExplanations(const Comparison* comparison, FILE* stream) {
  int shown = 0;
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* configuration = ranked(comparison, i);
    if (!configuration->explanation_count) continue;
    if (!shown++)
      fputs("<h2>What differs from the baseline, in time without callees</h2>\n<dl "
            "class=\"spaced\">\n",
            stream);
    htmlWrapped("<dt>", configuration->name, "</dt><dd>", stream);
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
  return number * (!strcmp(unit, " ms")   ? 1e-3
                   : !strcmp(unit, " us") ? 1e-6
                   : !strcmp(unit, " ns") ? 1e-9
                                          : 1);
}

/* Prints and frees one of the terminal's tables. With `paired`, every second column after the names
 * holds a remark on the one before it. */
static void putTable(const char* heading, Table table, int paired, FILE* stream) {
  fprintf(stream, "<h2>%s</h2>\n<div class=\"scroll\"><table>\n<thead><tr>", heading);
  for (int c = 0; c < table.columns; c += 1 + (paired && c)) {
    htmlWrapped("<th>", table.cells[c], "</th>", stream);
  }
  fputs("</tr></thead>\n<tbody>\n", stream);
  for (int at = table.columns; at < table.cell_count; at += table.columns) {
    char** cells = table.cells + at;
    const int depth = paired && cells[0][0] == ' ';
    htmlRow(depth, paired && !depth ? "group" : "", stream);
    htmlCell(NAN, depth ? cells[0] + 2 : cells[0], NULL, stream);
    for (int c = 1; c < table.columns; c += 1 + paired) {
      htmlCell(valueOf(cells[c]), cells[c], paired ? cells[c + 1] : NULL, stream);
    }
    fputs("</tr>\n", stream);
  }
  fputs("</tbody></table></div>\n", stream);
  freeTable(&table);
}

static void putReports(const Comparison* comparison, FILE* stream) {
  fputs("<h2>The run nearest to each median</h2>\n", stream);
  if (comparison->configuration_count > MAX_REPORTS) {
    fprintf(stream, "<p class=\"note\">For the %d fastest and the baseline.</p>\n", MAX_REPORTS);
  }
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* configuration = ranked(comparison, i);
    if (configuration->failure) continue;
    if (i >= MAX_REPORTS && comparison->ranking[i] != comparison->baseline) continue;
    sunTimerReport* report = need(sunTimerReportCreate(configuration->profile));
    fprintf(stream, "<details%s>", i ? "" : " open");
    htmlWrapped("<summary>", configuration->name, "</summary>\n", stream);
    htmlReport(report, stream);
    fputs("</details>\n", stream);
    sunTimerReportFree(report);
  }
}

int writeComparisonHtml(const Comparison* comparison, FILE* stream) {
  htmlBegin("suntimer comparison", stream);
  putCallout("verdict", &comparison->verdict, NULL, stream);
  putCallout("warning", &comparison->warnings, "Warnings", stream);
  htmlBars(comparison, stream);
  if (comparison->baseline >= 0) {
    putTable("Wall time", rankingTable(comparison), 0, stream);
    putExplanations(comparison, stream);
    putTable("Side by side, with ratios to the baseline", sideBySideTable(comparison), 1, stream);
    putReports(comparison, stream);
  }
  htmlEnd(stream);
  return SUNTIMER_SUCCESS;
}
