/* A profile's locations and topologies as the system tree of a CUBE file. */
#include <stdlib.h>
#include <string.h>

#include "cube_system.h"

typedef struct {
  sunTimerCubeLocation location;
  int index; /* in the profile, and in the end in the file */
} Column;

static int compareInts(int a, int b) { return (a > b) - (a < b); }

static int byRank(const void* left, const void* right) {
  return compareInts(((const Column*)left)->location.rank, ((const Column*)right)->location.rank);
}

static int byThread(const void* left, const void* right) {
  const Column *a = left, *b = right;
  int order = byRank(a, b);
  if (!order) order = compareInts(a->location.thread, b->location.thread);
  return order ? order : compareInts(a->index, b->index);
}

static int byHost(const void* left, const void* right) {
  const int order =
      strcmp(((const Column*)left)->location.host, ((const Column*)right)->location.host);
  return order ? order : byThread(left, right);
}

static int byNode(const void* left, const void* right) {
  const int order =
      compareInts(((const Column*)left)->location.node, ((const Column*)right)->location.node);
  return order ? order : byThread(left, right);
}

/* Sorts into the order of the file. Nodes come in the order of their lowest ranks, which does not
 * depend on the names of the hosts that a job happens to get. */
static void arrange(Column* columns, size_t count) {
  qsort(columns, count, sizeof *columns, byThread);
  for (size_t i = 1; i < count; i++) {
    if (byRank(&columns[i - 1], &columns[i]) == 0)
      columns[i].location.host = columns[i - 1].location.host;
  }
  qsort(columns, count, sizeof *columns, byHost);
  for (size_t i = 0; i < count; i++) {
    sunTimerCubeLocation* at = &columns[i].location;
    const int same = i > 0 && strcmp(columns[i - 1].location.host, at->host) == 0;
    at->node = same ? columns[i - 1].location.node : at->rank;
  }
  qsort(columns, count, sizeof *columns, byNode);
}

/* Fills the file's locations, then keeps the first thread of each rank. Returns their number. */
static size_t addLocations(sunTimerCubeMapping* mapping, Column* columns) {
  sunTimerCube* cube = &mapping->cube;
  size_t ranks = 0;
  for (int i = 0, node = -1, lowest_rank = 0; i < cube->location_count; i++) {
    const Column column = columns[i];
    node += i == 0 || column.location.node != lowest_rank;
    lowest_rank = column.location.node;
    cube->locations[i] = column.location;
    cube->locations[i].node = node;
    cube->mpi |= column.location.rank != 0;
    mapping->column_of[column.index] = i;
    if (i == 0 || byRank(&columns[ranks - 1], &column))
      columns[ranks++] = (Column){column.location, i};
  }
  qsort(columns, ranks, sizeof *columns, byRank);
  return ranks;
}

/* Places the first thread of each rank, but no rank of which the profile has no thread. */
static void addTopology(sunTimerCubeMapping* mapping, const sunTimerTopology* from,
                        const Column* columns, size_t ranks) {
  sunTimerTopology* topology = &mapping->cube.topologies[mapping->cube.topology_count++];
  *topology = *from;
  topology->place_count = 0;
  topology->places = calloc((size_t)from->place_count + 1, sizeof *topology->places);
  if (!topology->places) mapping->store->failed = 1;
  for (size_t i = 0; topology->places && i < (size_t)from->place_count; i++) {
    const Column key = {.location.rank = from->places[i].rank};
    const Column* column = bsearch(&key, columns, ranks, sizeof *columns, byRank);
    if (column)
      topology->places[topology->place_count++] =
          (sunTimerPosition){column->index, from->places[i].coords};
  }
}

void sunTimerCubeMapSystem(sunTimerCubeMapping* mapping) {
  const sunTimerProfile* profile = mapping->profile;
  sunTimerCube* cube = &mapping->cube;
  cube->location_count = profile->location_count ? profile->location_count : 1;
  cube->mpi = sunTimerFactValue(&profile->meta, "ranks") > 0;

  const size_t count = (size_t)cube->location_count;
  Column* columns = calloc(count, sizeof *columns);
  cube->locations = calloc(count, sizeof *cube->locations);
  mapping->column_of = calloc(count, sizeof *mapping->column_of);
  cube->topologies = calloc((size_t)profile->topology_count + 1, sizeof *cube->topologies);
  if (columns && cube->locations && cube->topologies && mapping->column_of) {
    columns[0].location.host = "";
    for (int i = 0; i < profile->location_count; i++) {
      const sunTimerLocation* at = &profile->locations[i];
      columns[i] = (Column){{0, at->rank, at->thread, at->host ? at->host : ""}, i};
    }
    arrange(columns, count);
    const size_t ranks = addLocations(mapping, columns);
    for (int i = 0; i < profile->topology_count; i++)
      addTopology(mapping, &profile->topologies[i], columns, ranks);
  } else {
    mapping->store->failed = 1;
  }
  free(columns);
}
