/* Lays a comparison out as HTML: the verdict, the chart, the tables, then each configuration. */
#include <math.h>

#include "command.h"
#include "html.h"
#include "page.h"
#include "status.h"

/* The fastest configurations, and the baseline, get their whole report. */
enum { MAX_REPORTS = 20 };

static const Configuration* ranked(const Comparison* comparison, int place) {
  return &comparison->configurations[comparison->ranking[place]];
}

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
    if (!shown++) fputs("<h2>What differs from the baseline</h2>\n<dl class=\"spaced\">\n", stream);
    htmlWrapped("<dt>", configuration->name, "</dt><dd>", stream);
    for (int e = 0; e < configuration->explanation_count; e++) {
      htmlWrapped("<div>", configuration->explanations[e].sentence, "</div>", stream);
    }
    fputs("</dd>\n", stream);
  }
  if (shown) fputs("</dl>\n", stream);
}

static void putSeconds(double seconds, FILE* stream) {
  htmlCell(seconds, isnan(seconds) ? "" : SUNTIMER_SECONDS(seconds), stream);
}

static void putTimes(const Comparison* comparison, FILE* stream) {
  fputs("<h2>Wall time</h2>\n<div class=\"scroll\"><table>\n<thead><tr><th>configuration</th>"
        "<th>runs</th><th>median</th><th>min</th><th>max</th><th>ratio</th><th>95% interval</th>"
        "<th>judgement</th></tr></thead>\n<tbody>\n",
        stream);
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* c = ranked(comparison, i);
    if (c->failure) continue;
    char ratio[SUNTIMER_FIGURE_SIZE] = "", interval[SUNTIMER_FIGURE_SIZE] = "";
    if (!isnan(c->ratio.value)) snprintf(ratio, sizeof ratio, "%.3g", c->ratio.value);
    if (!isnan(c->ratio.low))
      snprintf(interval, sizeof interval, "%.3g to %.3g", c->ratio.low, c->ratio.high);
    htmlWrapped("<tr><td>", c->name, "</td>", stream);
    htmlCell(c->run_count, SUNTIMER_COUNT(c->run_count), stream);
    putSeconds(c->median, stream);
    putSeconds(c->samples[0], stream);
    putSeconds(c->samples[c->run_count - 1], stream);
    htmlCell(c->ratio.value, ratio, stream);
    htmlCell(c->ratio.low, interval, stream);
    htmlCell(NAN, c->judgement, stream);
    fputs("</tr>\n", stream);
  }
  fputs("</tbody></table></div>\n", stream);
}

static void putRow(const Comparison* comparison, const Row* row, FILE* stream) {
  htmlWrapped("<tr><td>", row->name, "</td>", stream);
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Cell* cell = &row->cells[comparison->ranking[i]];
    if (ranked(comparison, i)->failure) continue;
    if (row->kind == ROW_LABEL) {
      htmlCell(NAN, cell->text ? cell->text : "", stream);
    } else if (row->kind == ROW_TIMER) {
      putSeconds(cell->value, stream);
    } else {
      htmlCell(cell->value, isnan(cell->value) ? "" : SUNTIMER_VALUE(cell->value), stream);
    }
  }
  fputs("</tr>\n", stream);
}

/* A table of the rows of the kinds `first` to `last`, with a column for each configuration. */
static void putRows(const Comparison* comparison, const char* heading, RowKind first, RowKind last,
                    FILE* stream) {
  int shown = 0;
  for (const Row* row = comparison->rows; row < comparison->rows + comparison->row_count; row++) {
    if (row->kind < first || row->kind > last) continue;
    if (!shown++) {
      fprintf(stream, "<h2>%s</h2>\n<div class=\"scroll\"><table>\n<thead><tr><th></th>", heading);
      for (int i = 0; i < comparison->configuration_count; i++) {
        const Configuration* configuration = ranked(comparison, i);
        if (!configuration->failure) htmlWrapped("<th>", configuration->name, "</th>", stream);
      }
      fputs("</tr></thead>\n<tbody>\n", stream);
    }
    putRow(comparison, row, stream);
  }
  if (shown) fputs("</tbody></table></div>\n", stream);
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
    putTimes(comparison, stream);
    putExplanations(comparison, stream);
    putRows(comparison, "Timers, as medians", ROW_TIMER, ROW_TIMER, stream);
    putRows(comparison, "Counters, as medians", ROW_COUNTER, ROW_COUNTER, stream);
    putRows(comparison, "Values and labels", ROW_VALUE, ROW_LABEL, stream);
    putReports(comparison, stream);
  }
  htmlEnd(stream);
  return SUNTIMER_SUCCESS;
}
