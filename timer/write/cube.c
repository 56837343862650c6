/* A profile as a CUBE file: its attributes and its call tree. */
#include <stdlib.h>
#include <string.h>

#include "../version.h"
#include "cube_system.h"
#include "cube_values.h"
#include "write.h"

/* The prefix keeps a user's key from being one of those that change how Cube reads a file. */
static void addAttributes(sunTimerCubeMapping* mapping, const char* prefix,
                          const sunTimerFacts* facts) {
  sunTimerProfile* store = mapping->store;
  for (int i = 0; i < facts->count; i++) {
    const sunTimerFact* fact = &facts->items[i];
    const char* key = sunTimerCubeJoin(store, prefix, fact->key, "");
    if (fact->text) {
      sunTimerFactSetText(store, &mapping->cube.attributes, key, fact->text);
    } else {
      sunTimerFactSetValue(store, &mapping->cube.attributes, key, fact->value);
    }
  }
}

static const char* mirror;

void sunTimerSetCubeMirror(const char* url) { mirror = url; }

static void mapAttributes(sunTimerCubeMapping* mapping) {
  const sunTimerProfile* profile = mapping->profile;
  sunTimerProfile* store = mapping->store;
  sunTimerFacts* attributes = &mapping->cube.attributes;
  if (mirror && *mirror) {
    const char* slash = mirror[strlen(mirror) - 1] == '/' ? "" : "/";
    mapping->cube.mirror = sunTimerCubeJoin(store, "", mirror, slash);
  }
  sunTimerFactSetText(store, attributes, "Creator", "suntimer " SUNTIMER_VERSION);
  sunTimerFactSetText(store, attributes, "CUBE_CT_AGGR", "SUM");
  sunTimerFactSetValue(store, attributes, "wall_seconds", profile->wall_seconds);
  sunTimerFactSetValue(store, attributes, "executions", (double)profile->executions);
  if (profile->traced) sunTimerFactSetText(store, attributes, "traced", "true");
  if (!profile->complete) sunTimerFactSetText(store, attributes, "complete", "false");
  if (profile->sample > 1) sunTimerFactSetValue(store, attributes, "sample", profile->sample);
  addAttributes(mapping, "missing.", &profile->missing);
  addAttributes(mapping, "meta.", &profile->meta);
  addAttributes(mapping, "label.", &profile->labels);
  addAttributes(mapping, "value.", &profile->values);
  addAttributes(mapping, "warning.", &profile->warnings);
  for (int i = 0; i < profile->failure_count; i++) {
    const sunTimerFailure* failure = &profile->failures[i];
    char key[128];
    snprintf(key, sizeof key, "failure.%.64s.%d", failure->entry, failure->flag);
    sunTimerFactAdd(store, attributes, key, (double)failure->count);
  }
}

/* cube_diff pairs cnodes only if their parameters agree. So an entry point has those that state the
 * problem, and the choice of linear solver, which is what runs are compared for, is left to a leaf
 * that has them all. */
static void addParameters(sunTimerProfile* store, sunTimerFacts* parameters,
                          const sunTimerSolver* solver, int all) {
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
      sunTimerFactSetValue(store, parameters, sunTimerCubeJoin(store, "", key, "_min"),
                           setting->value);
      sunTimerFactSetValue(store, parameters, sunTimerCubeJoin(store, "", key, "_max"),
                           setting->max);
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
static const char* nameOf(const sunTimerCubeMapping* mapping, int index) {
  const sunTimerPath* path = &mapping->summary->paths[index];
  if (path->solver < 0 || !hasNamesake(mapping->summary, index)) return path->name;
  const sunTimerSolver* solver = &mapping->profile->solvers[path->solver];
  const char* name = sunTimerCubeJoin(mapping->store, path->name, " (", solver->package);
  name = sunTimerCubeJoin(mapping->store, name, ", ", solver->method);
  name = sunTimerCubeJoin(mapping->store, name, ", ", solver->linear_solver);
  name = sunTimerCubeJoin(mapping->store, name, ", ", solver->preconditioner);
  return sunTimerCubeJoin(mapping->store, name, ")", "");
}

static const char* descriptionOf(const sunTimerPath* path) {
  if (path->builtin >= 0) return sunTimerBuiltins[path->builtin].description;
  if (path->parent < 0) return "All that a thread did";
  return path->entry ? "An entry point of SUNDIALS" : "A timer of the program";
}

static sunTimerFacts* addCnode(sunTimerCubeMapping* mapping, int region, int parent, int path) {
  sunTimerCube* cube = &mapping->cube;
  mapping->path_of[cube->cnode_count] = path;
  cube->cnodes[cube->cnode_count] = (sunTimerCubeCnode){.region = region, .parent = parent};
  return &cube->cnodes[cube->cnode_count++].parameters;
}

/* `cnode_of` has room for each path, and `region_of` is zero for each timer and for the root. */
static void addCnodes(sunTimerCubeMapping* mapping, int* cnode_of, int* region_of) {
  static const char configuration[] = "[configuration]";
  sunTimerCube* cube = &mapping->cube;
  for (int i = 0; i < mapping->summary->path_count; i++) {
    const sunTimerPath* path = &mapping->summary->paths[i];
    const char* name = nameOf(mapping, i);
    int* known = &region_of[path->timer + 1];
    const int first = name != path->name ? 0 : *known ? *known : cube->region_count;
    const int region = regionFor(cube, first, name, descriptionOf(path));
    if (name == path->name) *known = region;

    cnode_of[i] = cube->cnode_count;
    sunTimerFacts* parameters = addCnode(mapping, region, i ? cnode_of[path->parent] : -1, i);
    if (path->solver < 0) continue;
    const sunTimerSolver* solver = &mapping->profile->solvers[path->solver];
    addParameters(mapping->store, parameters, solver, 0);
    const int leaf = regionFor(cube, 0, configuration, "Takes no time: see its parameters");
    addParameters(mapping->store, addCnode(mapping, leaf, cnode_of[i], -1), solver, 1);
  }
}

static void mapCalls(sunTimerCubeMapping* mapping) {
  const size_t paths = (size_t)mapping->summary->path_count;
  int* cnode_of = calloc(paths, sizeof *cnode_of);
  int* region_of = calloc(paths, sizeof *region_of);
  mapping->path_of = calloc(2 * paths, sizeof *mapping->path_of);
  mapping->cube.cnodes = calloc(2 * paths, sizeof *mapping->cube.cnodes);
  mapping->cube.regions = calloc(paths + 1, sizeof *mapping->cube.regions);
  if (cnode_of && region_of && mapping->path_of && mapping->cube.cnodes && mapping->cube.regions) {
    addCnodes(mapping, cnode_of, region_of);
  } else {
    mapping->store->failed = 1;
  }
  free(cnode_of);
  free(region_of);
}

int sunTimerWriteCube(const sunTimerProfile* profile, FILE* stream) {
  sunTimerSummary* summary = sunTimerSummaryCreate(profile);
  sunTimerCubeMapping mapping = {
      .profile = profile, .summary = summary, .store = sunTimerProfileCreate()};
  sunTimerCube* cube = &mapping.cube;
  int status = SUNTIMER_ERR_MEMORY;
  if (summary && mapping.store) {
    mapAttributes(&mapping);
    mapCalls(&mapping);
    sunTimerCubeMapSystem(&mapping);
    if (!mapping.store->failed) status = sunTimerCubePrintMetrics(&mapping, stream);
  }
  for (int i = 0; i < cube->cnode_count; i++) sunTimerFactsFree(&cube->cnodes[i].parameters);
  for (int i = 0; i < cube->topology_count; i++) free(cube->topologies[i].places);
  free(cube->topologies);
  sunTimerFactsFree(&cube->attributes);
  free(cube->cnodes);
  free(cube->regions);
  free(cube->locations);
  free(mapping.column_of);
  free(mapping.path_of);
  sunTimerProfileFree(mapping.store);
  sunTimerSummaryFree(summary);
  return status;
}
