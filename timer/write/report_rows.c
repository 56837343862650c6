/* Grows a report's rows and cells. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"

static void append(sunTimerReport* report, const char* format, va_list arguments) {
  if (report->failed) return;
  sunTimerRow* row = &report->rows[report->row_count - 1];
  sunTimerCell* cell = &row->cells[row->cell_count - 1];
  va_list copy;
  va_copy(copy, arguments);
  int added = vsnprintf(NULL, 0, format, copy);
  va_end(copy);
  size_t length = cell->text ? strlen(cell->text) : 0;
  char* text = added < 0 ? NULL : realloc(cell->text, length + (size_t)added + 1);
  if (!text) {
    report->failed = 1;
    return;
  }
  vsnprintf(text + length, (size_t)added + 1, format, arguments);
  cell->text = text;
}

void sunTimerReportRow(sunTimerReport* report, sunTimerRowKind kind, int depth, const char* format,
                       ...) {
  if (report->failed) return;
  sunTimerRow* rows = sunTimerGrow(report->rows, report->row_count, sizeof *rows);
  if (!rows) {
    report->failed = 1;
    return;
  }
  report->rows = rows;
  rows[report->row_count++] = (sunTimerRow){.kind = kind,
                                            .part = report->part,
                                            .solver = report->solver,
                                            .path = report->path,
                                            .depth = depth,
                                            .cell_count = 1,
                                            .cells = {{.value = NAN}}};
  va_list arguments;
  va_start(arguments, format);
  append(report, format, arguments);
  va_end(arguments);
}

void sunTimerReportCell(sunTimerReport* report, double value, const char* format, ...) {
  if (report->failed) return;
  sunTimerRow* row = &report->rows[report->row_count - 1];
  row->cells[row->cell_count++].value = value;
  va_list arguments;
  va_start(arguments, format);
  append(report, format, arguments);
  va_end(arguments);
}

void sunTimerReportMore(sunTimerReport* report, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  append(report, format, arguments);
  va_end(arguments);
}

void sunTimerReportHeading(sunTimerReport* report, sunTimerPart part, const char* title) {
  report->part = part;
  sunTimerReportRow(report, SUNTIMER_ROW_HEADING, 0, "%s", title);
}

void sunTimerReportColumns(sunTimerReport* report, const char* const* titles) {
  sunTimerReportRow(report, SUNTIMER_ROW_COLUMNS, 0, "%s", *titles);
  while (*++titles) sunTimerReportCell(report, NAN, "%s", *titles);
}

void sunTimerReportCount(sunTimerReport* report, double count) {
  sunTimerReportCell(report, count, "%s", count != 0 ? SUNTIMER_COUNT(count) : "");
}

void sunTimerReportSeconds(sunTimerReport* report, double seconds) {
  sunTimerReportCell(report, seconds, "%s", SUNTIMER_SECONDS(seconds));
}

void sunTimerReportEstimate(sunTimerReport* report, double seconds, int in_step) {
  const char* mark = in_step && report->profile->sample > 1 ? "~" : "";
  sunTimerReportCell(report, seconds, "%s%s", mark, SUNTIMER_SECONDS(seconds));
}

void sunTimerReportShare(sunTimerReport* report, double seconds) {
  double share = sunTimerShare(seconds, report->summary->seconds);
  sunTimerReportCell(report, share, "%s", SUNTIMER_PERCENT(share));
}

sunTimerFacts sunTimerReportSorted(sunTimerReport* report, const sunTimerFacts* facts) {
  free(report->sorted);
  report->sorted = sunTimerFactsSorted(facts);
  if (!report->sorted) report->failed = 1;
  return (sunTimerFacts){.items = report->sorted, .count = report->sorted ? facts->count : 0};
}
