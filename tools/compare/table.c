/* Fills the tables that people read. */
#include "table.h"

#include <math.h>
#include <stdlib.h>

#include "command.h"
#include "profile/figures.h"

static void take(Table* table, char* cell) {
  table->cells = need(sunTimerGrow(table->cells, table->cell_count, sizeof cell));
  table->cells[table->cell_count++] = cell;
}

static void add(Table* table, const char* text) { take(table, formatted("%s", text)); }

Table rankingTable(const Comparison* comparison) {
  static const char* const head[] = {"configuration", "runs",  "median",      "min",
                                     "max",           "ratio", "95% interval"};
  Table table = {0};
  for (size_t i = 0; i < sizeof head / sizeof *head; i++) add(&table, head[i]);
  if (comparison->has_errors) add(&table, "error");
  table.numbers_end = table.cell_count;
  add(&table, "to the baseline");
  table.columns = table.cell_count;
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* row = ranked(comparison, i);
    if (row->failure) break;
    add(&table, row->name);
    add(&table, SUNTIMER_COUNT(row->run_count));
    add(&table, SUNTIMER_SECONDS(row->median));
    add(&table, SUNTIMER_SECONDS(row->samples[0]));
    add(&table, SUNTIMER_SECONDS(row->samples[row->run_count - 1]));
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

static void addWallTimes(Table* table, const Comparison* comparison) {
  const Configuration* all = comparison->configurations;
  double base = all[comparison->baseline].wall_median;
  add(table, "wall time");
  for (int i = 0; i < comparison->configuration_count; i++) {
    Cell wall = {.value = all[i].wall_median, .ratio = base > 0 ? all[i].wall_median / base : NAN};
    if (!all[i].failure) addCell(table, ROW_TIMER, &wall, i == comparison->baseline);
  }
}

Table sideBySideTable(const Comparison* comparison) {
  static const char* const headings[] = {"timers", "counters", "values", "labels"};
  const Configuration* all = comparison->configurations;
  int count = comparison->configuration_count;
  Table table = {0};
  add(&table, "medians");
  for (int i = 0; i < count; i++) {
    if (all[i].failure) continue;
    add(&table, all[i].name);
    add(&table, "");
  }
  table.columns = table.numbers_end = table.cell_count;

  add(&table, comparison->measured);
  for (int i = 0; i < count; i++) {
    Cell measured = {.value = all[i].median, .ratio = all[i].ratio.value};
    if (!all[i].failure) addCell(&table, ROW_TIMER, &measured, i == comparison->baseline);
  }
  if (comparison->by.kind != MEASURE_WALL) addWallTimes(&table, comparison);
  for (int r = 0; r < comparison->row_count; r++) {
    const Row* row = &comparison->rows[r];
    if (r == 0 || row->kind != row[-1].kind) {
      for (int i = 0; i < table.columns; i++) add(&table, i ? "" : headings[row->kind]);
    }
    take(&table, formatted("  %s", row->name));
    for (int i = 0; i < count; i++) {
      if (!all[i].failure) addCell(&table, row->kind, &row->cells[i], i == comparison->baseline);
    }
  }
  return table;
}

void freeTable(Table* table) {
  for (int i = 0; i < table->cell_count; i++) free(table->cells[i]);
  free(table->cells);
}
