/* Fills the tables that people read. */
#include "table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "profile/figures.h"

static void take(Table* table, char* cell) { addText(&table->cells, cell); }

static void add(Table* table, const char* text) { take(table, formatted("%s", text)); }

Table rankingTable(const Comparison* comparison) {
  static const char* const head[] = {"configuration", "runs",  "median",      "min",
                                     "max",           "ratio", "95% interval"};
  Table table = {0};
  for (size_t i = 0; i < sizeof head / sizeof *head; i++) add(&table, head[i]);
  if (comparison->has_errors) add(&table, "error/tolerance");
  table.numbers_end = table.cells.count;
  add(&table, "to the baseline");
  table.columns = table.cells.count;
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* row = ranked(comparison, i);
    if (row->failure) break;
    add(&table, row->name);
    add(&table, SUNTIMER_COUNT(row->run_count));
    add(&table, SUNTIMER_SECONDS(row->median));
    add(&table, SUNTIMER_SECONDS(row->measurements[0]));
    add(&table, SUNTIMER_SECONDS(row->measurements[row->run_count - 1]));
    add(&table, isnan(row->ratio.value) ? "-" : RATIO(row->ratio.value));
    take(&table, isnan(row->ratio.low)
                     ? formatted("-")
                     : formatted("%s to %s", RATIO(row->ratio.low), RATIO(row->ratio.high)));
    if (comparison->has_errors) add(&table, isnan(row->error) ? "-" : RATIO(row->error));
    add(&table, row->standing);
  }
  return table;
}

static void addCell(Table* table, RowKind kind, const Cell* cell, int is_baseline) {
  if (cell->text || isnan(cell->value)) {
    add(table, cell->text ? cell->text : "-");
  } else if (kind == ROW_VALUE) {
    take(table, formatted("%.*g", cell->value == floor(cell->value) ? 12 : 4, cell->value));
  } else {
    add(table, kind == ROW_TIMER ? SUNTIMER_SECONDS(cell->value) : SUNTIMER_COUNT(cell->value));
  }
  int has_ratio = !is_baseline && kind != ROW_VALUE && cell->ratio > 0;
  take(table, has_ratio ? formatted("%sx", RATIO(cell->ratio)) : formatted("%s", ""));
}

static void addTimes(Table* table, const Comparison* comparison, const int* indices, int count,
                     int of_wall) {
  const int baseline = comparison->baseline;
  const double base = baseline < 0 ? NAN : comparison->configurations[baseline].wall_median;
  add(table, of_wall ? "wall time" : comparison->measured);
  for (int i = 0; i < count; i++) {
    const Configuration* one = &comparison->configurations[indices[i]];
    const Cell measured = {.value = one->median, .ratio = one->ratio.value};
    const Cell wall = {.value = one->wall_median,
                       .ratio = base > 0 ? one->wall_median / base : NAN};
    addCell(table, ROW_TIMER, of_wall ? &wall : &measured, indices[i] == baseline);
  }
}

/* Tells the errors among the values apart: ours have units, and a program may give its own. */
static const char* unitOfError(const Row* row) {
  if (row->kind != ROW_VALUE) return "";
  if (strcmp(row->name, VALUE_SOLUTION_ERROR) == 0) return " (in tolerances)";
  if (strcmp(row->name, VALUE_RESULT_ERROR) == 0) return " (relative)";
  if (strcmp(row->name, VALUE_ERROR_LIMIT) == 0) return "";
  return strcasestr(row->name, "error") ? " (in the program's units)" : "";
}

Table sideBySideTableOf(const Comparison* comparison, const int* indices, int count) {
  static const char* const headings[] = {"timers", "counters", "values", "labels"};
  Table table = {0};
  add(&table, "medians");
  for (int i = 0; i < count; i++) {
    add(&table, comparison->configurations[indices[i]].name);
    add(&table, "");
  }
  table.columns = table.cells.count;
  table.numbers_end = table.cells.count;

  addTimes(&table, comparison, indices, count, 0);
  if (comparison->by.kind != MEASURE_WALL) addTimes(&table, comparison, indices, count, 1);
  for (int r = 0; r < comparison->row_count; r++) {
    const Row* row = &comparison->rows[r];
    if (r == 0 || row->kind != row[-1].kind) {
      const int is_sum = comparison->has_ranks && row->kind <= ROW_COUNTER;
      take(&table, formatted("%s%s", headings[row->kind], is_sum ? ", summed over ranks" : ""));
      for (int i = 1; i < table.columns; i++) add(&table, "");
    }
    take(&table, formatted("  %s%s", row->name, unitOfError(row)));
    for (int i = 0; i < count; i++)
      addCell(&table, row->kind, &row->cells[indices[i]], indices[i] == comparison->baseline);
  }
  return table;
}

Table sideBySideTable(const Comparison* comparison) {
  int* indices = need(calloc((size_t)comparison->configuration_count, sizeof *indices));
  int count = 0;
  for (int i = 0; i < comparison->configuration_count; i++) {
    if (!comparison->configurations[i].failure) indices[count++] = i;
  }
  Table table = sideBySideTableOf(comparison, indices, count);
  free(indices);
  return table;
}
