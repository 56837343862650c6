/* Lays the report out for a terminal of 100 columns. No text is ever cut short. */
#include <string.h>

#include "report.h"
#include "write.h"

enum { LINE = 100, INDENT = 2, GAP = 2, WIDEST_NAME = 44 };

static void pad(int count, FILE* stream) {
  if (count > 0) fprintf(stream, "%*s", count, "");
}

/* The space after the first word, or NULL. A number stays with the word before it, and so does a
 * short item of a list that ends in one. */
static char* nextBreak(char* text, int after_comma) {
  size_t item = after_comma ? strcspn(text, ",") : 0;
  if (item > 0 && item < LINE / 2 && strchr("0123456789)", text[item - 1])) {
    return strchr(text + item, ' ');
  }
  char* space = strchr(text, ' ');
  if (space && space[1] && strchr("0123456789(", space[1])) space = strchr(space + 1, ' ');
  return space;
}

/* Prints from column `at` to the end of a line. Further lines start at `margin`. */
static void wrap(char* text, int at, int margin, FILE* stream) {
  for (char* word = text; word;) {
    char* end = nextBreak(word, word - text >= 2 && word[-2] == ',');
    if (end) *end = '\0';
    int width = sunTimerPutPlain(word, NULL);
    if (word != text && at + 1 + width > LINE) {
      fprintf(stream, "\n%*s", margin, "");
      at = margin;
    } else if (word != text) {
      putc(' ', stream);
      at++;
    }
    at += sunTimerPutPlain(word, stream);
    if (end) *end = ' ';
    word = end ? end + 1 : NULL;
  }
  putc('\n', stream);
}

static int indentOf(const sunTimerRow* row) { return INDENT * (1 + row->depth); }

/* Prints a row's first cell and returns how far the column after `width` is. A name that is too
 * wide gets a line of its own. */
static int putName(const sunTimerRow* row, int width, FILE* stream) {
  pad(indentOf(row), stream);
  int at = indentOf(row) + sunTimerPutPlain(row->cells[0].text, stream);
  if (at <= width) return width - at;
  putc('\n', stream);
  return width;
}

static int continues(const sunTimerRow* first, const sunTimerRow* row) {
  if (first->kind == SUNTIMER_ROW_FIELD) return row->kind == SUNTIMER_ROW_FIELD;
  return sunTimerRowIsInTable(row);
}

/* Prints the table or the list of fields that starts at `first`, and returns its last row. */
static const sunTimerRow* putTable(const sunTimerRow* first, const sunTimerRow* end, FILE* stream) {
  int widths[SUNTIMER_MAX_CELLS] = {0};
  const sunTimerRow* last = first;
  while (last + 1 < end && continues(first, last + 1)) last++;
  for (const sunTimerRow* row = first; row <= last; row++) {
    for (int c = 0; c < row->cell_count; c++) {
      int width = sunTimerPutPlain(row->cells[c].text, NULL) + (c ? 0 : indentOf(row));
      if (width > widths[c] && (c || width <= WIDEST_NAME)) widths[c] = width;
    }
  }
  for (const sunTimerRow* row = first; row <= last; row++) {
    int owed = putName(row, widths[0], stream);
    if (row->kind == SUNTIMER_ROW_FIELD) {
      pad(owed + GAP, stream);
      wrap(row->cells[1].text, widths[0] + GAP, widths[0] + GAP, stream);
      continue;
    }
    for (int c = 1; c < row->cell_count; c++, owed = 0) {
      fprintf(stream, "%*s", owed + GAP + widths[c], row->cells[c].text);
    }
    putc('\n', stream);
  }
  return last;
}

int sunTimerWriteText(const sunTimerProfile* profile, FILE* stream) {
  sunTimerReport* report = sunTimerReportCreate(profile);
  if (!report) return SUNTIMER_ERR_MEMORY;
  const sunTimerRow* end = report->rows + report->row_count;
  for (const sunTimerRow* row = report->rows; row < end; row++) {
    int indent = indentOf(row) + (row->depth > 0); /* under the words of "1. Title" */
    switch (row->kind) {
    case SUNTIMER_ROW_HEADING:
      if (row != report->rows) putc('\n', stream);
      wrap(row->cells[0].text, 0, 2 * INDENT, stream);
      break;
    case SUNTIMER_ROW_FIELD:
    case SUNTIMER_ROW_COLUMNS: row = putTable(row, end, stream); break;
    default:
      pad(indent, stream);
      wrap(row->cells[0].text, indent, row->depth ? indent : indent + INDENT, stream);
    }
  }
  sunTimerReportFree(report);
  return SUNTIMER_SUCCESS;
}
