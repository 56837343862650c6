/* Lays a run's report out as HTML. */
#include "report_page.h"

#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "page.h"
#include "parts.h"
#include "pattern.h"
#include "status.h"
#include "timeline.h"

/* Each of these prints the block that starts at `row`, and returns the row after it. */

static const sunTimerRow* putFields(const sunTimerRow* row, const sunTimerRow* end, FILE* stream) {
  fputs("<dl>\n", stream);
  for (; row < end && row->kind == SUNTIMER_ROW_FIELD; row++) {
    htmlName("<dt>", row->cells[0].text, "</dt>", stream);
    htmlName("<dd>", row->cells[1].text, "</dd>\n", stream);
  }
  fputs("</dl>\n", stream);
  return row;
}

static const sunTimerRow* putTable(const sunTimerSummary* summary, const sunTimerRow* row,
                                   const sunTimerRow* end, FILE* stream) {
  const int columns = row->cell_count;
  fprintf(stream, "<div class=\"scroll\"><table%s>\n<thead><tr>",
          row->part == SUNTIMER_PART_TREE ? " class=\"tree\"" : "");
  for (int c = 0; c < columns; c++) htmlTitle(row->cells[c].text, stream);
  fputs("</tr></thead>\n<tbody>\n", stream);
  for (row++; row < end && sunTimerRowIsInTable(row); row++) {
    htmlRow(row->depth, row->kind == SUNTIMER_ROW_REST ? "rest" : "",
            row->part == SUNTIMER_PART_TREE ? partFill(partOfPath(summary, row->path)) : NULL,
            stream);
    for (int c = 0; c < columns; c++) {
      htmlCell(row->cells[c].value, c < row->cell_count ? row->cells[c].text : "", NULL, stream);
    }
    fputs("</tr>\n", stream);
  }
  fputs("</tbody></table></div>\n", stream);
  return row;
}

static const sunTimerRow* putBlock(const sunTimerSummary* summary, const sunTimerRow* row,
                                   const sunTimerRow* end, FILE* stream) {
  const char* text = row->cells[0].text;
  switch (row->kind) {
  case SUNTIMER_ROW_FIELD: return putFields(row, end, stream);
  case SUNTIMER_ROW_COLUMNS: return putTable(summary, row, end, stream);
  case SUNTIMER_ROW_FINDING: htmlWrapped("<h3>", text, "</h3>\n", stream); break;
  case SUNTIMER_ROW_COMMAND: htmlWrapped("<pre>", text, "</pre>\n", stream); break;
  default: htmlWrapped("<p>", text, "</p>\n", stream);
  }
  return row + 1;
}

/* Prints the sections of one part, each as an element of the class `look`. */
static void putPart(const sunTimerReport* report, sunTimerPart part, const char* look,
                    FILE* stream) {
  const sunTimerRow* end = report->rows + report->row_count;
  for (const sunTimerRow* heading = report->rows; heading < end; heading++) {
    if (heading->kind != SUNTIMER_ROW_HEADING || heading->part != part) continue;
    fprintf(stream, "<section class=\"%s\">\n", look);
    if (part != SUNTIMER_PART_RUN) htmlWrapped("<h2>", heading->cells[0].text, "</h2>\n", stream);
    for (const sunTimerRow* row = heading + 1; row < end && row->kind != SUNTIMER_ROW_HEADING;) {
      row = putBlock(report->summary, row, end, stream);
    }
    if (part == SUNTIMER_PART_SOLVER) {
      htmlPattern(&report->profile->solvers[heading->solver].pattern, stream);
      htmlTimeline(&report->profile->solvers[heading->solver].timeline, stream);
    }
    fputs("</section>\n", stream);
  }
}

void htmlReport(const sunTimerReport* report, FILE* stream) {
  putPart(report, SUNTIMER_PART_FINDINGS, "callout findings", stream);
  putPart(report, SUNTIMER_PART_WARNINGS, "callout warning", stream);
  putPart(report, SUNTIMER_PART_RUN, "run", stream);
  putPart(report, SUNTIMER_PART_TREE, "calls", stream);
  putPart(report, SUNTIMER_PART_FUNCTIONS, "functions", stream);
  putPart(report, SUNTIMER_PART_SOLVER, "solver", stream);
  putPart(report, SUNTIMER_PART_BALANCE, "balance", stream);
}

char* subjectOfRun(const sunTimerProfile* profile, const char* detail) {
  const char* command = sunTimerFactText(&profile->meta, "command");
  const char* date = sunTimerFactText(&profile->meta, "date");
  char* subject = NULL;
  size_t size = 0;
  FILE* stream = need(open_memstream(&subject, &size));
  while (*command) {
    const size_t length = strcspn(command, " /");
    const size_t taken = length + (command[length] != '\0');
    if (command[length] != '/') fwrite(command, 1, taken, stream);
    command += taken;
  }
  if (*detail) fprintf(stream, "%s%s", ftell(stream) ? ", " : "", detail);
  if (*date) fprintf(stream, "%s%s", ftell(stream) ? ", " : "", date);
  fclose(stream);
  return need(subject);
}

int writeReportHtml(const sunTimerProfile* profile, FILE* stream) {
  sunTimerReport* report = need(sunTimerReportCreate(profile));
  char* subject = subjectOfRun(profile, sunTimerFactText(&profile->labels, "solver"));
  htmlBegin(report->rows[0].cells[0].text, subject, stream);
  free(subject);
  htmlReport(report, stream);
  htmlEnd(stream);
  sunTimerReportFree(report);
  return SUNTIMER_SUCCESS;
}
