/* A profile as a CUBE file: its attributes and its call tree. */
#include <stdlib.h>
#include <string.h>

#include "../version.h"
#include "cube.h"
#include "write.h"

/* The prefix keeps a user's key from being one of those that change how Cube reads a file. */
static void addAttributes(sunTimerCube* cube, const char* prefix, const sunTimerFacts* facts) {
  for (int i = 0; i < facts->count; i++) {
    sunTimerFact fact = facts->items[i];
    fact.key = sunTimerCubeText(cube, "%s%s", prefix, fact.key);
    sunTimerFactSet(cube->store, &cube->attributes, fact);
  }
}

static const char* mirror;

void sunTimerSetCubeMirror(const char* url) { mirror = url; }

static void mapAttributes(sunTimerCube* cube) {
  const sunTimerProfile* profile = cube->profile;
  sunTimerProfile* store = cube->store;
  sunTimerFacts* attributes = &cube->attributes;
  if (mirror && *mirror) {
    const char* slash = mirror[strlen(mirror) - 1] == '/' ? "" : "/";
    cube->mirror = sunTimerCubeText(cube, "%s%s", mirror, slash);
  }
  sunTimerFactSetText(store, attributes, "Creator", "suntimer " SUNTIMER_VERSION);
  sunTimerFactSetText(store, attributes, "CUBE_CT_AGGR", "SUM");
  sunTimerFactSetValue(store, attributes, "wall_seconds", profile->wall_seconds);
  sunTimerFactSetValue(store, attributes, "executions", (double)profile->executions);
  if (profile->traced) sunTimerFactSetText(store, attributes, "traced", "true");
  if (!profile->complete) sunTimerFactSetText(store, attributes, "complete", "false");
  if (profile->sample > 1) sunTimerFactSetValue(store, attributes, "sample", profile->sample);
  addAttributes(cube, "missing.", &profile->missing);
  addAttributes(cube, "meta.", &profile->meta);
  addAttributes(cube, "label.", &profile->labels);
  addAttributes(cube, "value.", &profile->values);
  addAttributes(cube, "warning.", &profile->warnings);
  for (int i = 0; i < profile->failure_count; i++) {
    const sunTimerFailure* failure = &profile->failures[i];
    const char* key = sunTimerCubeText(cube, "failure.%.64s.%d", failure->entry, failure->flag);
    sunTimerFactAdd(store, attributes, key, (double)failure->count);
  }
}

/* cube_diff pairs cnodes only if their parameters agree. So an entry point has those that state the
 * problem, and the choice of linear solver, which is what runs are compared for, is left to a leaf
 * that has them all. */
static void addParameters(sunTimerCube* cube, sunTimerFacts* parameters,
                          const sunTimerSolver* solver, int all) {
  sunTimerProfile* store = cube->store;
  sunTimerFactSetText(store, parameters, "package", solver->package);
  sunTimerFactSetText(store, parameters, "method", solver->method);
  if (all) {
    sunTimerFactSetText(store, parameters, "linear_solver", solver->linear_solver);
    sunTimerFactSetText(store, parameters, "preconditioner", solver->preconditioner);
  }
  for (int i = 0; i < solver->settings.count; i++) {
    const sunTimerFact* setting = &solver->settings.items[i];
    const char* key = setting->key;
    if (!all && strcmp(key, "unknowns") != 0 && !strstr(key, "tol")) continue;
    if (setting->max > setting->value) {
      sunTimerFactSetValue(store, parameters, sunTimerCubeText(cube, "%s_min", key),
                           setting->value);
      sunTimerFactSetValue(store, parameters, sunTimerCubeText(cube, "%s_max", key), setting->max);
    } else {
      sunTimerFactSetValue(store, parameters, key, setting->value);
    }
  }
}

/* The index of the region with this name among those from `first` on, added if it is new. */
static int regionFor(sunTimerCube* cube, int first, const char* name, const char* description) {
  int index = first;
  while (index < cube->region_count && cube->regions[index].name != name) index++;
  if (index == cube->region_count) {
    cube->regions[cube->region_count++] = (sunTimerCubeRegion){name, description};
  }
  return index;
}

static int hasNamesake(const sunTimerSummary* summary, int index) {
  const sunTimerPath* paths = summary->paths;
  const int parent = paths[index].parent;
  for (int i = parent + 1; i < paths[parent].end; i = paths[i].end) {
    if (i != index && paths[i].timer == paths[index].timer) return 1;
  }
  return 0;
}

/* Extra-P knows a call path by its names alone, so siblings that share one get their solver's. */
static const char* nameOf(sunTimerCube* cube, int index) {
  const sunTimerPath* path = &cube->summary->paths[index];
  if (path->solver < 0 || !hasNamesake(cube->summary, index)) return path->name;
  const sunTimerSolver* solver = &cube->profile->solvers[path->solver];
  return sunTimerCubeText(cube, "%s (%s, %s, %s, %s)", path->name, solver->package, solver->method,
                          solver->linear_solver, solver->preconditioner);
}

static const char* descriptionOf(const sunTimerPath* path) {
  if (path->builtin >= 0) return sunTimerBuiltins[path->builtin].description;
  if (path->parent < 0) return "All that a thread did";
  return path->entry ? "An entry point of SUNDIALS" : "A timer of the program";
}

static sunTimerFacts* addCnode(sunTimerCube* cube, int region, int parent, int path) {
  cube->cnodes[cube->cnode_count] =
      (sunTimerCubeCnode){.region = region, .parent = parent, .path = path};
  return &cube->cnodes[cube->cnode_count++].parameters;
}

static void mapCalls(sunTimerCube* cube) {
  static const char configuration[] = "[configuration]";
  const size_t paths = (size_t)cube->summary->path_count;
  int* cnode_of = sunTimerCubeArray(cube, paths, sizeof *cnode_of);
  int* region_of = sunTimerCubeArray(cube, paths, sizeof *region_of); /* the root, then by timer */
  cube->cnodes = sunTimerCubeArray(cube, 2 * paths, sizeof *cube->cnodes);
  cube->regions = sunTimerCubeArray(cube, paths + 1, sizeof *cube->regions);
  if (cube->store->failed) return;
  for (int i = 0; i < cube->summary->path_count; i++) {
    const sunTimerPath* path = &cube->summary->paths[i];
    const char* name = nameOf(cube, i);
    int* known = &region_of[path->timer + 1];
    const int first = name != path->name ? 0 : *known ? *known : cube->region_count;
    const int region = regionFor(cube, first, name, descriptionOf(path));
    if (name == path->name) *known = region;

    cnode_of[i] = cube->cnode_count;
    sunTimerFacts* parameters = addCnode(cube, region, i ? cnode_of[path->parent] : -1, i);
    if (path->solver < 0) continue;
    const sunTimerSolver* solver = &cube->profile->solvers[path->solver];
    addParameters(cube, parameters, solver, 0);
    const int leaf = regionFor(cube, 0, configuration, "Takes no time: see its parameters");
    addParameters(cube, addCnode(cube, leaf, cnode_of[i], -1), solver, 1);
  }
}

int sunTimerWriteCube(const sunTimerProfile* profile, FILE* stream) {
  sunTimerSummary* summary = sunTimerSummaryCreate(profile);
  sunTimerCube cube = {.profile = profile, .summary = summary, .store = sunTimerProfileCreate()};
  int status = SUNTIMER_ERR_MEMORY;
  if (summary && cube.store) {
    mapAttributes(&cube);
    mapCalls(&cube);
    sunTimerCubeMapSystem(&cube);
    sunTimerCubeMapMetrics(&cube);
    sunTimerCubeMapCells(&cube);
    status = sunTimerCubePrint(&cube, stream);
  }
  sunTimerFactsFree(&cube.attributes);
  for (int i = 0; i < cube.cnode_count; i++) sunTimerFactsFree(&cube.cnodes[i].parameters);
  for (int i = 0; i < cube.array_count; i++) free(cube.arrays[i]);
  free((void*)cube.arrays);
  sunTimerProfileFree(cube.store);
  sunTimerSummaryFree(summary);
  return status;
}
