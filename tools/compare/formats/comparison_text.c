/* A comparison for the terminal. The verdict comes last, where it stays on the screen. */
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "command.h"
#include "formats.h"
#include "table.h"
#include "texts.h"
#include "write/write.h"

enum { DEFAULT_WIDTH = 100, GAP = 2, MAX_PADDED = 64 };

static int lineWidth(FILE* stream) {
  struct winsize size;
  return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : DEFAULT_WIDTH;
}

/* A very long cell sticks out, rather than widening its column for all. */
static int* columnWidths(const Table* table) {
  int* widths = need(calloc((size_t)table->columns, sizeof *widths));
  for (int i = 0; i < table->cells.count; i++) {
    int width = sunTimerPutPlain(table->cells.items[i], NULL);
    int* column = &widths[i % table->columns];
    if (width > *column && width <= MAX_PADDED) *column = width;
  }
  return widths;
}

/* Prints column 0 and those from `first` up to `end`, with no spaces at the end of a line. */
static void putColumns(const Table* table, const int* widths, int first, int end, FILE* stream) {
  for (int row = 0; row < table->cells.count; row += table->columns) {
    int spaces = 0;
    for (int column = 0; column < end; column = column ? column + 1 : first) {
      const char* cell = table->cells.items[row + column];
      int padding = widths[column] - sunTimerPutPlain(cell, NULL);
      int is_number = column > 0 && column < table->numbers_end;
      if (padding < 0) padding = 0;
      if (is_number) spaces += padding;
      if (*cell) {
        fprintf(stream, "%*s", spaces, "");
        sunTimerPutPlain(cell, stream);
        spaces = 0;
      }
      spaces += (is_number ? 0 : padding) + (widths[column] ? GAP : 0);
    }
    putc('\n', stream);
  }
  putc('\n', stream);
}

/* As many configurations side by side as fit the line, and then the next ones. */
static void putSideBySide(const Comparison* comparison, FILE* stream) {
  Table table = sideBySideTable(comparison);
  int* widths = columnWidths(&table);
  int room = lineWidth(stream) - widths[0];
  for (int first = 1, end = 1; first < table.columns; first = end) {
    for (int used = 0; end < table.columns; end += 2) {
      used += widths[end] + widths[end + 1] + 2 * GAP;
      if (used > room && end > first) break;
    }
    putColumns(&table, widths, first, end, stream);
  }
  free(widths);
  freeList(table.cells.items);
}

static void putLine(const char* before, const char* text, const char* after, FILE* stream) {
  fputs(before, stream);
  sunTimerPutPlain(text, stream);
  fputs(after, stream);
}

static void putExplanations(const Comparison* comparison, FILE* stream) {
  int any = 0;
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* configuration = ranked(comparison, i);
    if (!configuration->explanation_count) continue;
    if (!any++) {
      putLine("What differs from ", comparison->configurations[comparison->baseline].name,
              ", in time without callees:\n", stream);
    }
    putLine("  ", configuration->name, "\n", stream);
    for (int j = 0; j < configuration->explanation_count; j++)
      putLine("    ", configuration->explanations[j].sentence, "\n", stream);
  }
  if (any) putc('\n', stream);
}

int writeComparisonOutcome(const Comparison* comparison, FILE* stream) {
  if (comparison->baseline >= 0) {
    Table table = rankingTable(comparison);
    int* widths = columnWidths(&table);
    putColumns(&table, widths, 1, table.columns, stream);
    free(widths);
    freeList(table.cells.items);
  }
  int notes = comparison->warnings.count;
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* configuration = &comparison->configurations[i];
    if (!configuration->failure) continue;
    putLine(configuration->dropped ? "Dropped: " : "Failed: ", configuration->name, ": ", stream);
    putLine("", configuration->failure, "\n", stream);
    notes++;
  }
  for (int i = 0; i < comparison->warnings.count; i++)
    putLine("Warning: ", comparison->warnings.items[i], "\n", stream);
  if (notes) putc('\n', stream);

  int styled = isatty(fileno(stream)) && !getenv("NO_COLOR");
  for (int i = 0; i < comparison->verdict.count; i++) {
    int bold = styled && i == 0;
    putLine(bold ? "\033[1m" : "", comparison->verdict.items[i], bold ? "\033[0m\n" : "\n", stream);
  }
  if (comparison->command) putLine("\n" COMMAND_LEAD "\n  ", comparison->command, "\n", stream);
  return SUNTIMER_SUCCESS;
}

int writeComparisonText(const Comparison* comparison, FILE* stream) {
  putSideBySide(comparison, stream);
  putExplanations(comparison, stream);
  return writeComparisonOutcome(comparison, stream);
}
