/* The values of a CUBE file's metrics, by call path and location. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "../status.h"
#include "cube_format.h"
#include "cube_metrics.h"
#include "cube_values.h"

/* A node of a location. Cells are sorted by path, so a row is a run of them, and parents come
 * before their children. */
typedef struct {
  const sunTimerNode* node;
  size_t parent; /* a cell; a root is its own parent */
  int column;
  double self_seconds;
  sunTimerCubeValue value; /* of the selected metric */
} Cell;

typedef struct {
  const sunTimerCubeMapping* mapping;
  sunTimerCubeOrigin* origins;
  int* chains;
  Cell* cells;
  size_t* starts;  /* the first cell of each path, and then the number of cells */
  size_t* cell_of; /* for the nodes of all locations, one location after the other */
  sunTimerCubeKind kind;
} Values;

static void placeCells(const Values* values) {
  const sunTimerProfile* profile = values->mapping->profile;
  const sunTimerSummary* summary = values->mapping->summary;
  /* A path's count becomes its start one element further on, and filling moves that to its end. */
  for (int i = 0; i < profile->location_count; i++) {
    for (int j = 0; j < profile->locations[i].node_count; j++) {
      values->starts[summary->path_of[i][j] + 2]++;
    }
  }
  for (int i = 0; i < summary->path_count; i++) values->starts[i + 2] += values->starts[i + 1];
  size_t* cell_of = values->cell_of;
  for (int i = 0; i < profile->location_count; i++) {
    const sunTimerLocation* location = &profile->locations[i];
    for (int j = 0; j < location->node_count; j++) {
      const sunTimerNode* node = &location->nodes[j];
      cell_of[j] = values->starts[summary->path_of[i][j] + 1]++;
      values->cells[cell_of[j]] =
          (Cell){node, cell_of[j ? node->parent : 0], values->mapping->column_of[i], 0, {0}};
    }
    cell_of += location->node_count;
  }
}

/* Rounds all seconds to multiples of one power of two, about 2^-52 of the whole. Then every sum
 * and difference that a reader takes is exact, and rounding cannot make one negative. */
static void findSelfTimes(const Values* values, size_t count) {
  int exponent = 0;
  (void)frexp(values->mapping->summary->seconds, &exponent);
  for (size_t i = count; i-- > 0;) {
    Cell* cell = &values->cells[i];
    const double children = cell->self_seconds; /* they have added themselves up here */
    const double rounded = ldexp(round(ldexp(cell->node->seconds, 52 - exponent)), exponent - 52);
    const double seconds = rounded > children ? rounded : children;
    cell->self_seconds = seconds - children;
    if (cell->parent != i) values->cells[cell->parent].self_seconds += seconds;
  }
}

static void selectSeconds(const Values* values, int timer) {
  for (int path = values->mapping->summary->path_count - 1; path >= 0; path--) {
    const int own = sunTimerCubeWithin(values->chains[path], timer);
    for (size_t i = values->starts[path]; i < values->starts[path + 1]; i++) {
      Cell* cell = &values->cells[i];
      if (own) cell->value.seconds += cell->self_seconds;
      if (path > 0) values->cells[cell->parent].value.seconds += cell->value.seconds;
    }
  }
}

/* The cell of a location's dearest entry into a solver, or else that of its root. */
static Cell* homeOf(const Values* values, const sunTimerLocation* location, const size_t* cell_of,
                    int solver) {
  int home = 0;
  for (int i = 1; i < location->node_count; i++) {
    const sunTimerNode* node = &location->nodes[i];
    if (node->solver == solver && (!home || node->seconds > location->nodes[home].seconds))
      home = i;
  }
  return &values->cells[cell_of[home]];
}

static uint64_t countOf(const sunTimerFacts* counters, const char* key) {
  const double count = sunTimerFactValue(counters, key);
  return count > 0 && count < 0x1p63 ? (uint64_t)count : 0;
}

/* Each location gets its own part of a solver's count. Where a run file tells only the sum, that
 * goes to the first location that entered the solver. */
static void selectCounter(const Values* values, int solver, const char* key) {
  const sunTimerProfile* profile = values->mapping->profile;
  const size_t* cell_of = values->cell_of;
  uint64_t rest = countOf(&profile->solvers[solver].counters, key);
  Cell* first = values->cells;
  for (int i = 0; i < profile->location_count && rest; i++) {
    const sunTimerLocation* location = &profile->locations[i];
    Cell* home = homeOf(values, location, cell_of, solver);
    if (first == values->cells && home->node->solver == solver) first = home;
    for (int j = 0; j < location->tally_count; j++) {
      if (location->tallies[j].solver != solver) continue;
      const uint64_t count = countOf(&location->tallies[j].counters, key);
      home->value.count += count;
      rest -= count < rest ? count : rest;
    }
    cell_of += location->node_count;
  }
  first->value.count += rest;
}

/* What stands for no value: it leaves a sum, a minimum or a maximum as it is. */
static sunTimerCubeValue neutral(sunTimerCubeKind kind) {
  sunTimerCubeValue value = {0};
  if (kind == SUNTIMER_CUBE_MINIMUM) value.seconds = DBL_MAX;
  return value;
}

static sunTimerCubeValue visitsValue(sunTimerCubeKind kind, const sunTimerNode* node) {
  sunTimerCubeValue value = {(uint64_t)node->calls};
  if (node->calls <= 0) return neutral(kind);
  if (kind == SUNTIMER_CUBE_MINIMUM) value.seconds = node->min_seconds;
  if (kind == SUNTIMER_CUBE_MAXIMUM) value.seconds = node->max_seconds;
  return value;
}

static void selectMetric(void* source, int metric) {
  Values* values = source;
  const sunTimerCubeMapping* mapping = values->mapping;
  const sunTimerCubeOrigin origin = values->origins[metric];
  const sunTimerCubeKind kind = values->kind = mapping->cube.metrics[metric].kind;
  const sunTimerCubeValue nothing = neutral(kind);
  const int of_visits = kind != SUNTIMER_CUBE_SECONDS && !origin.counter;
  for (size_t i = 0; i < values->starts[mapping->summary->path_count]; i++) {
    values->cells[i].value = of_visits ? visitsValue(kind, values->cells[i].node) : nothing;
  }
  if (kind == SUNTIMER_CUBE_SECONDS) selectSeconds(values, origin.timer);
  for (int i = 0; origin.counter && i < mapping->profile->solver_count; i++) {
    selectCounter(values, i, origin.counter);
  }
}

/* A run file may list a path twice in one location, so cells combine rather than overwrite. */
static void fillRow(void* source, int cnode, sunTimerCubeValue* row) {
  const Values* values = source;
  const int is_bound =
      values->kind == SUNTIMER_CUBE_MINIMUM || values->kind == SUNTIMER_CUBE_MAXIMUM;
  int path = values->mapping->path_of[cnode];
  /* A configuration repeats its entry point's shortest and longest visit. Zero would spoil the
   * minimum in Cube, and pyCubexR takes DBL_MAX for a number. */
  if (path < 0 && is_bound) path = values->mapping->path_of[cnode - 1];
  for (int i = 0; i < values->mapping->cube.location_count; i++) row[i] = neutral(values->kind);
  if (path < 0) return;
  for (size_t i = values->starts[path]; i < values->starts[path + 1]; i++) {
    const sunTimerCubeValue part = values->cells[i].value;
    sunTimerCubeValue* value = &row[values->cells[i].column];
    switch (values->kind) {
    case SUNTIMER_CUBE_COUNT: value->count += part.count; break;
    case SUNTIMER_CUBE_SECONDS: value->seconds += part.seconds; break;
    case SUNTIMER_CUBE_MINIMUM: value->seconds = fmin(value->seconds, part.seconds); break;
    case SUNTIMER_CUBE_MAXIMUM: value->seconds = fmax(value->seconds, part.seconds); break;
    }
  }
}

int sunTimerCubePrintMetrics(sunTimerCubeMapping* mapping, FILE* stream) {
  const size_t paths = (size_t)mapping->summary->path_count;
  size_t count = 0;
  for (int i = 0; i < mapping->profile->location_count; i++) {
    count += (size_t)mapping->profile->locations[i].node_count;
  }
  Values values = {.mapping = mapping,
                   .chains = calloc(paths, sizeof *values.chains),
                   .cells = calloc(count + 1, sizeof *values.cells),
                   .starts = calloc(paths + 2, sizeof *values.starts),
                   .cell_of = calloc(count + 1, sizeof *values.cell_of)};
  int status = SUNTIMER_ERR_MEMORY;
  if (values.chains) values.origins = sunTimerCubeMapMetrics(mapping, values.chains);
  if (values.origins && values.cells && values.starts && values.cell_of &&
      !mapping->store->failed) {
    placeCells(&values);
    findSelfTimes(&values, count);
    mapping->cube.select = selectMetric;
    mapping->cube.fill = fillRow;
    mapping->cube.source = &values;
    status = sunTimerCubePrint(&mapping->cube, stream);
    mapping->cube.source = NULL;
  }
  free(mapping->cube.metrics);
  free(values.origins);
  free(values.chains);
  free(values.cells);
  free(values.starts);
  free(values.cell_of);
  return status;
}
