/* The values of a CUBE file's metrics, by call path and location. */
#include <float.h>
#include <math.h>

#include "cube.h"

/* A node of a location. Cells are sorted by path, so a row is a run of them, and parents come
 * before their children. */
typedef struct sunTimerCubeCell {
  const sunTimerNode* node;
  size_t parent; /* a cell; a root is its own parent */
  int column;
  double self_seconds;
  sunTimerCubeValue value; /* of the selected metric */
} Cell;

static void placeCells(const sunTimerCube* cube) {
  const sunTimerProfile* profile = cube->profile;
  const sunTimerSummary* summary = cube->summary;
  /* A path's count becomes its start one element further on, and filling moves that to its end. */
  for (int i = 0; i < profile->location_count; i++) {
    for (int j = 0; j < profile->locations[i].node_count; j++) {
      cube->starts[summary->path_of[i][j] + 2]++;
    }
  }
  for (int i = 0; i < summary->path_count; i++) cube->starts[i + 2] += cube->starts[i + 1];
  size_t* cell_of = cube->cell_of;
  for (int i = 0; i < profile->location_count; i++) {
    const sunTimerLocation* location = &profile->locations[i];
    for (int j = 0; j < location->node_count; j++) {
      const sunTimerNode* node = &location->nodes[j];
      cell_of[j] = cube->starts[summary->path_of[i][j] + 1]++;
      cube->cells[cell_of[j]] =
          (Cell){node, cell_of[j ? node->parent : 0], cube->column_of[i], 0, {0}};
    }
    cell_of += location->node_count;
  }
}

/* Rounds all seconds to multiples of one power of two, about 2^-52 of the whole. Then every sum
 * and difference that a reader takes is exact, and rounding cannot make one negative. */
static void findSelfTimes(const sunTimerCube* cube, size_t count) {
  int exponent = 0;
  (void)frexp(cube->summary->seconds, &exponent);
  for (size_t i = count; i-- > 0;) {
    Cell* cell = &cube->cells[i];
    const double children = cell->self_seconds; /* they have added themselves up here */
    const double rounded = ldexp(round(ldexp(cell->node->seconds, 52 - exponent)), exponent - 52);
    const double seconds = rounded > children ? rounded : children;
    cell->self_seconds = seconds - children;
    if (cell->parent != i) cube->cells[cell->parent].self_seconds += seconds;
  }
}

void sunTimerCubeMapCells(sunTimerCube* cube) {
  const size_t paths = (size_t)cube->summary->path_count;
  size_t count = 0;
  for (int i = 0; i < cube->profile->location_count; i++) {
    count += (size_t)cube->profile->locations[i].node_count;
  }
  cube->cells = sunTimerCubeArray(cube, count, sizeof *cube->cells);
  cube->starts = sunTimerCubeArray(cube, paths + 2, sizeof *cube->starts);
  cube->cell_of = sunTimerCubeArray(cube, count, sizeof *cube->cell_of);
  if (cube->store->failed) return;
  placeCells(cube);
  findSelfTimes(cube, count);
}

static void selectSeconds(const sunTimerCube* cube, int timer) {
  for (int path = cube->summary->path_count - 1; path >= 0; path--) {
    const int own = sunTimerCubeWithin(cube->chains[path], timer);
    for (size_t i = cube->starts[path]; i < cube->starts[path + 1]; i++) {
      Cell* cell = &cube->cells[i];
      if (own) cell->value.seconds += cell->self_seconds;
      if (path > 0) cube->cells[cell->parent].value.seconds += cell->value.seconds;
    }
  }
}

/* The cell of a location's dearest entry into a solver, or else that of its root. */
static Cell* homeOf(const sunTimerCube* cube, const sunTimerLocation* location,
                    const size_t* cell_of, int solver) {
  int home = 0;
  for (int i = 1; i < location->node_count; i++) {
    const sunTimerNode* node = &location->nodes[i];
    if (node->solver == solver && (!home || node->seconds > location->nodes[home].seconds))
      home = i;
  }
  return &cube->cells[cell_of[home]];
}

static uint64_t countOf(const sunTimerFacts* counters, const char* key) {
  const double count = sunTimerFactValue(counters, key);
  return count > 0 && count < 0x1p63 ? (uint64_t)count : 0;
}

/* Each location gets its own part of a solver's count. Where a run file tells only the sum, that
 * goes to the first location that entered the solver. */
static void selectCounter(const sunTimerCube* cube, int solver, const char* key) {
  const sunTimerProfile* profile = cube->profile;
  const size_t* cell_of = cube->cell_of;
  uint64_t rest = countOf(&profile->solvers[solver].counters, key);
  Cell* first = cube->cells;
  for (int i = 0; i < profile->location_count && rest; i++) {
    const sunTimerLocation* location = &profile->locations[i];
    Cell* home = homeOf(cube, location, cell_of, solver);
    if (first == cube->cells && home->node->solver == solver) first = home;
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

void sunTimerCubeSelect(const sunTimerCube* cube, const sunTimerCubeMetric* metric) {
  const sunTimerCubeKind kind = metric->kind;
  const sunTimerCubeValue nothing = neutral(kind);
  const int of_visits = kind != SUNTIMER_CUBE_SECONDS && !metric->counter;
  for (size_t i = 0; i < cube->starts[cube->summary->path_count]; i++) {
    cube->cells[i].value = of_visits ? visitsValue(kind, cube->cells[i].node) : nothing;
  }
  if (kind == SUNTIMER_CUBE_SECONDS) selectSeconds(cube, metric->timer);
  for (int i = 0; metric->counter && i < cube->profile->solver_count; i++) {
    selectCounter(cube, i, metric->counter);
  }
}

/* A run file may list a path twice in one location, so cells combine rather than overwrite. */
void sunTimerCubeFillRow(const sunTimerCube* cube, sunTimerCubeKind kind, int cnode,
                         sunTimerCubeValue* row) {
  const int is_bound = kind == SUNTIMER_CUBE_MINIMUM || kind == SUNTIMER_CUBE_MAXIMUM;
  int path = cube->cnodes[cnode].path;
  /* A configuration repeats its entry point's shortest and longest visit. Zero would spoil the
   * minimum in Cube, and pyCubexR takes DBL_MAX for a number. */
  if (path < 0 && is_bound) path = cube->cnodes[cnode - 1].path;
  for (int i = 0; i < cube->location_count; i++) row[i] = neutral(kind);
  if (path < 0) return;
  for (size_t i = cube->starts[path]; i < cube->starts[path + 1]; i++) {
    const sunTimerCubeValue part = cube->cells[i].value;
    sunTimerCubeValue* value = &row[cube->cells[i].column];
    switch (kind) {
    case SUNTIMER_CUBE_COUNT: value->count += part.count; break;
    case SUNTIMER_CUBE_SECONDS: value->seconds += part.seconds; break;
    case SUNTIMER_CUBE_MINIMUM: value->seconds = fmin(value->seconds, part.seconds); break;
    case SUNTIMER_CUBE_MAXIMUM: value->seconds = fmax(value->seconds, part.seconds); break;
    }
  }
}
