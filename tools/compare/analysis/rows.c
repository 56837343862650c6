/* The side-by-side rows: medians of each timer, counter and value, and the labels. */
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "statistics.h"
#include "steps.h"

enum { VALUE, CALLS, SELF_SECONDS, FIGURE_COUNT };

/* What one run has to say in one row. */
typedef struct {
  int row, run;
  double figures[FIGURE_COUNT];
} Reading;

typedef struct {
  Comparison* comparison;
  json_t* row_of[ROW_LABEL + 1]; /* by kind, a map from a name to its row */
  int by_package;                /* counters carry their package's name */
  Reading* readings;             /* of the configuration at hand */
  int reading_count;
} Builder;

static int rowOf(Builder* builder, RowKind kind, const char* name) {
  Comparison* comparison = builder->comparison;
  const json_t* known = json_object_get(builder->row_of[kind], name);
  if (known) return (int)json_integer_value(known);

  Cell* cells = need(calloc((size_t)comparison->configuration_count, sizeof *cells));
  for (int i = 0; i < comparison->configuration_count; i++)
    cells[i] = (Cell){NAN, NAN, NAN, NAN, NULL};
  comparison->rows = need(sunTimerGrow(comparison->rows, comparison->row_count, sizeof(Row)));
  comparison->rows[comparison->row_count] =
      (Row){kind, sunTimerProfileString(comparison->strings, name), cells, 0};
  json_object_set_new_nocheck(builder->row_of[kind], name, json_integer(comparison->row_count));
  return comparison->row_count++;
}

static void note(Builder* builder, Reading reading) {
  builder->readings = need(sunTimerGrow(builder->readings, builder->reading_count, sizeof reading));
  builder->readings[builder->reading_count++] = reading;
}

static void noteRun(Builder* builder, const Run* run, int index) {
  const sunTimerProfile* profile = run->profile;
  for (int i = 0; i < run->summary->timer_count; i++) {
    const sunTimerTotal* timer = &run->summary->timers[i];
    int row = rowOf(builder, ROW_TIMER, timer->name);
    note(builder,
         (Reading){row, index, {timer->seconds, (double)timer->calls, timer->self_seconds}});
  }
  for (int i = 0; i < profile->solver_count; i++) {
    const sunTimerSolver* solver = &profile->solvers[i];
    for (int j = 0; j < solver->counters.count; j++) {
      const sunTimerFact* counter = &solver->counters.items[j];
      if (counter->value == 0) continue;
      char* name = builder->by_package ? formatted("%s %s", solver->package, counter->key) : NULL;
      int row = rowOf(builder, ROW_COUNTER, name ? name : counter->key);
      note(builder, (Reading){row, index, {counter->value}});
      free(name);
    }
  }
  for (int i = 0; i < profile->values.count; i++) {
    const sunTimerFact* value = &profile->values.items[i];
    int row = rowOf(builder, ROW_VALUE, value->key);
    if (!isnan(value->value)) note(builder, (Reading){row, index, {value->value}});
  }
}

static int byRow(const void* left, const void* right) {
  return ((const Reading*)left)->row - ((const Reading*)right)->row;
}

/* A run without a timer or a counter has 0 of it, and a run without a value is left out. */
static double medianOf(const Reading* readings, int count, int figure, int run_count,
                       RowKind kind) {
  double* values = need(calloc((size_t)run_count, sizeof *values));
  for (int i = 0; i < count; i++)
    values[kind == ROW_VALUE ? i : readings[i].run] += readings[i].figures[figure];
  double median = sortedMedian(values, kind == ROW_VALUE ? count : run_count);
  free(values);
  return median;
}

static void fillColumn(Builder* builder, const Repeats* repeats, int column) {
  Comparison* comparison = builder->comparison;
  for (int i = 0; i < repeats->run_count; i++) noteRun(builder, &repeats->runs[i], i);
  Reading* readings = builder->readings;
  if (readings) qsort(readings, (size_t)builder->reading_count, sizeof *readings, byRow);
  for (int first = 0, end = 0; readings && first < builder->reading_count; first = end) {
    while (end < builder->reading_count && readings[end].row == readings[first].row) end++;
    const Row* row = &comparison->rows[readings[first].row];
    Cell* cell = &row->cells[column];
    double* figures[FIGURE_COUNT] = {&cell->value, &cell->calls, &cell->self_seconds};
    for (int i = 0; i < (row->kind == ROW_TIMER ? FIGURE_COUNT : 1); i++)
      *figures[i] = medianOf(readings + first, end - first, i, repeats->run_count, row->kind);
  }
  free(readings);
  builder->readings = NULL;
  builder->reading_count = 0;

  const sunTimerFacts* labels = &comparison->configurations[column].profile->labels;
  for (int i = 0; i < labels->count; i++) {
    if (sunTimerFactIsForTools(&labels->items[i])) continue;
    int row = rowOf(builder, ROW_LABEL, labels->items[i].key);
    comparison->rows[row].cells[column].text = labels->items[i].text;
  }
}

/* Steps of CVODE and of IDA in one run must not add up. */
static int anyRunMixesPackages(const Runs* runs) {
  for (int i = 0; i < runs->count; i++) {
    for (int j = 0; j < runs->configurations[i].run_count; j++) {
      const sunTimerProfile* profile = runs->configurations[i].runs[j].profile;
      for (int k = 1; k < profile->solver_count; k++) {
        if (profile->solvers[k].package != profile->solvers[0].package) return 1;
      }
    }
  }
  return 0;
}

static int byImportance(const void* left, const void* right) {
  const Row *a = left, *b = right;
  if (a->kind != b->kind) return (int)a->kind - (int)b->kind;
  if (a->weight != b->weight) return a->weight > b->weight ? -1 : 1;
  return strcmp(a->name, b->name);
}

/* Fills in the ratios, and sorts: timers by their time, steps before other counters, else by name.
 */
static void finishRows(Comparison* comparison) {
  if (!comparison->rows) return;
  for (int i = 0; i < comparison->row_count; i++) {
    Row* row = &comparison->rows[i];
    row->weight = row->kind == ROW_COUNTER && strcmp(row->name, "steps") == 0;
    double base = row->cells[comparison->baseline].value;
    for (int j = 0; j < comparison->configuration_count; j++) {
      Cell* cell = &row->cells[j];
      if (row->kind == ROW_COUNTER && isnan(cell->value) && !comparison->configurations[j].failure)
        cell->value = 0;
      if (base != 0 && isfinite(cell->value / base)) cell->ratio = cell->value / base;
      if (row->kind == ROW_TIMER) row->weight = fmax(row->weight, cell->value);
    }
  }
  qsort(comparison->rows, (size_t)comparison->row_count, sizeof(Row), byImportance);
}

void addRows(Comparison* comparison, const Runs* runs) {
  Builder builder = {.comparison = comparison, .by_package = anyRunMixesPackages(runs)};
  for (int kind = 0; kind <= ROW_LABEL; kind++) builder.row_of[kind] = need(json_object());
  for (int i = 0; i < runs->count; i++) {
    if (!runs->configurations[i].failure) fillColumn(&builder, &runs->configurations[i], i);
  }
  for (int kind = 0; kind <= ROW_LABEL; kind++) json_decref(builder.row_of[kind]);
  finishRows(comparison);
}
