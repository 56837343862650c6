/* Reads a run file's locations and their call trees. */
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "members.h"

enum { MAX_LOCATIONS = 1000000, MAX_CHILDREN = 1000000 };

/* Makes a node hold its children. More than an error of rounding is refused. */
static void coverChildren(Reader* reader, sunTimerNode* node, double children_seconds) {
  if (children_seconds > node->seconds * (1 + 1e-6) + 1e-9)
    refuse(reader, node->name, "took less time than its children together");
  if (children_seconds > node->seconds) node->seconds = children_seconds;
}

static void readTallies(Reader* reader, sunTimerLocation* location, const json_t* object) {
  const json_t* tallies = getArray(reader, object, "counters", MAX_CHILDREN);
  for (size_t i = 0; i < json_array_size(tallies) && !reader->error; i++) {
    const json_t* tally = asObject(reader, json_array_get(tallies, i), "counters");
    int count = location->tally_count;
    sunTimerFacts* counters =
        need(sunTimerProfileTally(reader->profile, location, getSolver(reader, tally)));
    if (location->tally_count == count) refuse(reader, "counters", "has one solver twice");
    getFacts(reader, tally, "counters", FACTS_COUNTS, counters);
  }
}

/* Adds a node with all below it, and returns its seconds. */
static double readNode(Reader* reader, sunTimerLocation* location, const json_t* object, int parent,
                       int depth) {
  if (depth > SUNTIMER_MAX_DEPTH) refuse(reader, "tree", "is deeper than the limit of 256");
  required(reader, object, "name");
  required(reader, object, "calls");
  required(reader, object, "seconds");
  if (reader->error) return 0;

  int index = location->node_count;
  const char* name = getText(reader, object, "name", "");
  sunTimerNode* node =
      need(sunTimerProfileAddNode(reader->profile, location, parent, parent < 0 ? "run" : name));
  node->calls = getCount(reader, object, "calls");
  node->seconds = getSeconds(reader, object, "seconds");
  node->min_seconds = getSeconds(reader, object, "min_seconds");
  node->max_seconds = getSeconds(reader, object, "max_seconds");
  if (parent >= 0 && json_object_get(object, "solver")) node->solver = getSolver(reader, object);
  node->entry = parent >= 0 && (getFlag(reader, object, "entry") || node->solver >= 0);

  const json_t* children = getArray(reader, object, "children", MAX_CHILDREN);
  double children_seconds = 0;
  for (size_t i = 0; i < json_array_size(children); i++) {
    const json_t* child = asObject(reader, json_array_get(children, i), "children");
    children_seconds += readNode(reader, location, child, index, depth + 1);
  }
  coverChildren(reader, &location->nodes[index], children_seconds);
  return location->nodes[index].seconds;
}

static int byName(const void* a, const void* b) {
  return strcmp(((const sunTimerNode*)a)->name, ((const sunTimerNode*)b)->name);
}

/* "timers" repeats what the trees say, and is ignored beside them. Where a script has written
 * totals and a bare root, their self times become the root's children. */
static void readTotals(Reader* reader, const json_t* run) {
  sunTimerProfile* profile = reader->profile;
  json_t* timers = getObject(reader, run, "timers");
  if (reader->error || profile->location_count != 1 || profile->locations->node_count != 1) return;

  sunTimerLocation* location = profile->locations;
  const char* name;
  json_t* value;
  double seconds = 0;
  json_object_foreach(timers, name, value) {
    const json_t* timer = asObject(reader, value, name);
    sunTimerNode* node = need(sunTimerProfileAddNode(profile, location, 0, name));
    node->calls = getCount(reader, timer, "calls");
    node->seconds = getSeconds(reader, timer,
                               json_object_get(timer, "self_seconds") ? "self_seconds" : "seconds");
    seconds += node->seconds;
  }
  qsort(location->nodes + 1, (size_t)location->node_count - 1, sizeof(sunTimerNode), byName);
  coverChildren(reader, location->nodes, seconds);
}

static int byPlace(const void* left, const void* right) {
  const sunTimerLocation *a = left, *b = right;
  return a->rank != b->rank ? a->rank - b->rank : a->thread - b->thread;
}

void readLocations(Reader* reader, const json_t* run) {
  sunTimerProfile* profile = reader->profile;
  required(reader, run, "locations");
  const json_t* locations = getArray(reader, run, "locations", MAX_LOCATIONS);
  reader->part = "locations";
  for (size_t i = 0; i < json_array_size(locations) && !reader->error; i++) {
    reader->index = i;
    const json_t* object = asObject(reader, json_array_get(locations, i), "location");
    int rank = getIndex(reader, object, "rank"), thread = getIndex(reader, object, "thread");
    sunTimerLocation* location = need(
        sunTimerProfileAddLocation(profile, rank, thread, getText(reader, object, "host", "")));
    readTallies(reader, location, object);
    readNode(reader, location, asObject(reader, required(reader, object, "tree"), "tree"), -1, 0);
  }
  reader->part = NULL;

  if (profile->location_count > 1)
    qsort(profile->locations, (size_t)profile->location_count, sizeof(sunTimerLocation), byPlace);
  for (int i = 1; i < profile->location_count; i++) {
    if (byPlace(&profile->locations[i - 1], &profile->locations[i]) == 0)
      refuse(reader, "locations", "has the same rank and thread twice");
  }
  readTotals(reader, run);
}
