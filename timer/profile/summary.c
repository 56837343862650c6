/* One call tree for all locations, and totals by timer. */
#include "summary.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A hash table from (name, parent, solver) to an index. Names are interned, so pointers do. */
typedef struct {
  const char* name;
  int parent, solver, index;
} Slot;

typedef struct {
  Slot* slots;
  size_t capacity;
  int count;
} Table;

static Slot* slotOf(const Table* table, Slot key) {
  const uint64_t mix =
      (uint64_t)(uintptr_t)key.name + ((uint64_t)key.parent << 32) + ((uint64_t)key.solver << 20);
  size_t at = (size_t)((mix ^ mix >> 29) * 0x9E3779B97F4A7C15ULL >> 32);
  for (;; at++) {
    Slot* slot = &table->slots[at & (table->capacity - 1)];
    if (!slot->name ||
        (slot->name == key.name && slot->parent == key.parent && slot->solver == key.solver)) {
      return slot;
    }
  }
}

/* Numbers the keys in the order in which they first come. Returns -1 without memory. */
static int indexOf(Table* table, const char* name, int parent, int solver) {
  if (2 * (size_t)table->count >= table->capacity) {
    Table larger = {NULL, table->capacity ? 2 * table->capacity : 64, table->count};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots) return -1;
    for (size_t i = 0; i < table->capacity; i++) {
      if (table->slots[i].name) *slotOf(&larger, table->slots[i]) = table->slots[i];
    }
    free(table->slots);
    *table = larger;
  }
  const Slot key = {name, parent, solver, table->count};
  Slot* slot = slotOf(table, key);
  if (!slot->name) {
    *slot = key;
    table->count++;
  }
  return slot->index;
}

/* The path of a node whose parent has path `parent`, or -1 without memory. */
static int pathOf(sunTimerSummary* summary, Table* table, const sunTimerNode* node, int parent) {
  const int index =
      parent < 0 ? indexOf(table, "", -1, -1) : indexOf(table, node->name, parent, node->solver);
  if (index < summary->path_count) return index;
  sunTimerPath* paths = sunTimerGrow(summary->paths, summary->path_count++, sizeof *paths);
  if (!paths) return -1;
  summary->paths = paths;
  paths[index].name = node->name;
  paths[index].parent = parent;
  paths[index].solver = node->solver;
  return index;
}

static void addNode(sunTimerPath* path, const sunTimerNode* node) {
  if (node->calls > 0) {
    if (path->calls == 0 || node->min_seconds < path->min_seconds) {
      path->min_seconds = node->min_seconds;
    }
    if (node->max_seconds > path->max_seconds) path->max_seconds = node->max_seconds;
  }
  path->entry |= node->entry;
  path->calls += node->calls;
  path->seconds += node->seconds;
}

/* Makes the paths, each parent before its children. */
static int gatherPaths(sunTimerSummary* summary, const sunTimerProfile* profile) {
  const sunTimerNode root = {.name = "run", .solver = -1};
  Table table = {0};
  int ok = pathOf(summary, &table, &root, -1) == 0;
  for (int i = 0; ok && i < profile->location_count; i++) {
    const sunTimerLocation* location = &profile->locations[i];
    int* path_of = summary->path_of[i];
    for (int j = 0; ok && j < location->node_count; j++) {
      const sunTimerNode* node = &location->nodes[j];
      path_of[j] = j == 0 ? 0 : pathOf(summary, &table, node, path_of[node->parent]);
      ok = path_of[j] >= 0;
      if (ok) addNode(&summary->paths[path_of[j]], node);
    }
  }
  free(table.slots);
  return ok;
}

static int sortInPreorder(sunTimerSummary* summary, size_t node_count) {
  const int count = summary->path_count;
  sunTimerPath* old = summary->paths;
  sunTimerPath* sorted = calloc((size_t)count, sizeof *sorted);
  int* place = calloc((size_t)count, sizeof *place);
  if (sorted && place) {
    /* In `old`, `end` is the number of descendants. In `sorted` it moves on as they are placed. */
    for (int i = count - 1; i > 0; i--) old[old[i].parent].end += old[i].end + 1;
    for (int i = 0; i < count; i++) {
      sunTimerPath path = old[i];
      if (i > 0) {
        path.parent = place[path.parent];
        path.depth = sorted[path.parent].depth + 1;
        place[i] = sorted[path.parent].end;
        sorted[path.parent].end += path.end + 1;
      }
      path.end = place[i] + 1;
      sorted[place[i]] = path;
    }
    int* all = summary->path_of[0];
    for (size_t i = 0; i < node_count; i++) all[i] = place[all[i]];
    summary->paths = sorted;
    sorted = old;
  }
  free(sorted);
  free(place);
  return summary->paths != old;
}

static void findSelfTimes(sunTimerSummary* summary) {
  sunTimerPath* paths = summary->paths;
  for (int i = summary->path_count - 1; i >= 0; i--) {
    /* The children have added themselves up here. Only rounding can make them too large. */
    const double self = paths[i].seconds - paths[i].self_seconds;
    paths[i].self_seconds = self > 0 ? self : 0;
    if (i > 0) paths[paths[i].parent].self_seconds += paths[i].seconds;
  }
}

static int gatherTimers(sunTimerSummary* summary) {
  Table table = {0};
  int* inside_until = calloc((size_t)summary->path_count, sizeof *inside_until);
  summary->timers = calloc((size_t)summary->path_count, sizeof *summary->timers);
  int ok = inside_until && summary->timers;
  summary->paths[0].owner = summary->paths[0].builtin = summary->paths[0].timer = -1;
  summary->paths[0].outermost = 1;
  for (int i = 1; ok && i < summary->path_count; i++) {
    sunTimerPath* path = &summary->paths[i];
    path->timer = indexOf(&table, path->name, 0, 0);
    ok = path->timer >= 0;
    if (!ok) break;
    sunTimerTotal* timer = &summary->timers[path->timer];
    if (!timer->name)
      *timer = (sunTimerTotal){path->name, sunTimerBuiltinFind(path->name), 0, 0, 0, 0};
    path->builtin = timer->builtin;
    path->owner = path->solver >= 0 ? path->solver : summary->paths[path->parent].owner;
    path->outermost = i >= inside_until[path->timer];
    if (path->outermost) {
      inside_until[path->timer] = path->end;
      timer->seconds += path->seconds;
    }
    timer->entry |= path->entry;
    timer->calls += path->calls;
    timer->self_seconds += path->self_seconds;
  }
  summary->timer_count = table.count;
  free(table.slots);
  free(inside_until);
  return ok;
}

/* Gives each location its part of one block, which follows the pointers. */
static int** createMap(const sunTimerProfile* profile, size_t node_count) {
  const size_t rows = (size_t)profile->location_count + 1;
  int** map = calloc(1, rows * sizeof *map + node_count * sizeof **map);
  if (!map) return NULL;
  map[0] = (int*)(map + rows);
  for (size_t i = 1; i < rows; i++) map[i] = map[i - 1] + profile->locations[i - 1].node_count;
  return map;
}

sunTimerSummary* sunTimerSummaryCreate(const sunTimerProfile* profile) {
  sunTimerSummary* summary = calloc(1, sizeof *summary);
  if (!summary) return NULL;
  size_t node_count = 0;
  for (int i = 0; i < profile->location_count; i++) {
    node_count += (size_t)profile->locations[i].node_count;
  }
  summary->path_of = createMap(profile, node_count);
  if (summary->path_of && gatherPaths(summary, profile) && sortInPreorder(summary, node_count)) {
    findSelfTimes(summary);
    summary->seconds = summary->paths[0].seconds;
    if (gatherTimers(summary)) return summary;
  }
  sunTimerSummaryFree(summary);
  return NULL;
}

void sunTimerSummaryFree(sunTimerSummary* summary) {
  if (!summary) return;
  free(summary->paths);
  free(summary->timers);
  free((void*)summary->path_of);
  free(summary);
}

double sunTimerSummaryOverhead(const sunTimerSummary* summary, const sunTimerProfile* profile) {
  /* An entry point also reads its solver's counters and settings, which preloaded probes can do
   * only through getters. bench/overhead.py and bench/preload.py measure both. */
  const int is_preloaded = strcmp(sunTimerFactText(&profile->meta, "probes"), "preloaded") == 0;
  const double visits_per_entry = is_preloaded ? 10 : 3;
  double visits = 0;
  for (int i = 1; i < summary->path_count; i++) {
    visits +=
        (double)summary->paths[i].calls * (summary->paths[i].solver >= 0 ? visits_per_entry : 1);
  }
  const double seconds = visits * profile->visit_seconds;
  return seconds < summary->seconds ? seconds : summary->seconds;
}

const sunTimerTotal* sunTimerSummaryTimer(const sunTimerSummary* summary, const char* name) {
  for (int i = 0; i < summary->timer_count; i++) {
    if (strcmp(summary->timers[i].name, name) == 0) return &summary->timers[i];
  }
  return NULL;
}

sunTimerTotal sunTimerSummarySolverTotal(const sunTimerSummary* summary, int solver, int builtin) {
  sunTimerTotal total = {
      builtin < 0 ? "" : sunTimerBuiltins[builtin].name, builtin, builtin < 0, 0, 0, 0};
  int inside_until = 0;
  for (int i = 1; i < summary->path_count; i++) {
    const sunTimerPath* path = &summary->paths[i];
    if (builtin < 0 ? path->solver != solver : path->owner != solver || path->builtin != builtin) {
      continue;
    }
    if (i >= inside_until) {
      inside_until = path->end;
      total.seconds += path->seconds;
    }
    if (!*total.name) total.name = path->name;
    total.calls += path->calls;
    total.self_seconds += path->self_seconds;
  }
  return total;
}
