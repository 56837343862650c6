/* A profile's locations and topologies as the system tree of a CUBE file. */
#include <stdlib.h>
#include <string.h>

#include "cube.h"

typedef sunTimerCubeLocation Location;

static int compareInts(int a, int b) { return (a > b) - (a < b); }

static int byRank(const void* left, const void* right) {
  return compareInts(((const Location*)left)->rank, ((const Location*)right)->rank);
}

static int byThread(const void* left, const void* right) {
  const Location *a = left, *b = right;
  int order = byRank(a, b);
  if (!order) order = compareInts(a->thread, b->thread);
  return order ? order : compareInts(a->index, b->index);
}

static int byHost(const void* left, const void* right) {
  const int order = strcmp(((const Location*)left)->host, ((const Location*)right)->host);
  return order ? order : byThread(left, right);
}

static int byNode(const void* left, const void* right) {
  const int order = compareInts(((const Location*)left)->node, ((const Location*)right)->node);
  return order ? order : byThread(left, right);
}

/* Sorts into the order of the file. Nodes come in the order of their lowest ranks, which does not
 * depend on the names of the hosts that a job happens to get. */
static void arrange(Location* locations, size_t count) {
  qsort(locations, count, sizeof *locations, byThread);
  for (Location* at = locations + 1; at < locations + count; at++) {
    if (at[-1].rank == at->rank) at->host = at[-1].host;
  }
  qsort(locations, count, sizeof *locations, byHost);
  for (Location* at = locations; at < locations + count; at++) {
    const int same = at > locations && strcmp(at[-1].host, at->host) == 0;
    at->node = same ? at[-1].node : at->rank;
  }
  qsort(locations, count, sizeof *locations, byNode);
}

/* Numbers the nodes, and lists the first thread of each rank. Returns the number of those. */
static size_t numberLocations(sunTimerCube* cube, Location* masters) {
  size_t ranks = 0;
  for (int i = 0, node = -1, lowest_rank = 0; i < cube->location_count; i++) {
    Location* at = &cube->locations[i];
    node += i == 0 || at->node != lowest_rank;
    lowest_rank = at->node;
    at->node = node;
    cube->mpi |= at->rank != 0;
    cube->column_of[at->index] = i;
    if (i == 0 || at[-1].rank != at->rank) masters[ranks++] = *at;
  }
  qsort(masters, ranks, sizeof *masters, byRank);
  return ranks;
}

/* Places the first thread of each rank, but no rank of which the profile has no thread. */
static void addTopology(sunTimerCube* cube, const sunTimerTopology* from, const Location* masters,
                        size_t ranks) {
  sunTimerTopology* topology = &cube->topologies[cube->topology_count++];
  *topology = *from;
  topology->place_count = 0;
  topology->places = sunTimerCubeArray(cube, (size_t)from->place_count, sizeof *from->places);
  for (int i = 0; topology->places && i < from->place_count; i++) {
    const Location key = {.rank = from->places[i].rank};
    const Location* master = bsearch(&key, masters, ranks, sizeof *masters, byRank);
    if (master)
      topology->places[topology->place_count++] =
          (sunTimerPosition){cube->column_of[master->index], from->places[i].coords};
  }
}

void sunTimerCubeMapSystem(sunTimerCube* cube) {
  const sunTimerProfile* profile = cube->profile;
  cube->location_count = profile->location_count ? profile->location_count : 1;
  cube->mpi = sunTimerFactValue(&profile->meta, "ranks") > 0;

  const size_t count = (size_t)cube->location_count;
  Location* masters = sunTimerCubeArray(cube, count, sizeof *masters);
  cube->locations = sunTimerCubeArray(cube, count, sizeof *cube->locations);
  cube->column_of = sunTimerCubeArray(cube, count, sizeof *cube->column_of);
  cube->topologies =
      sunTimerCubeArray(cube, (size_t)profile->topology_count, sizeof *cube->topologies);
  if (cube->store->failed) return;
  cube->locations[0].host = "";
  for (int i = 0; i < profile->location_count; i++) {
    const sunTimerLocation* at = &profile->locations[i];
    cube->locations[i] = (Location){0, at->rank, at->thread, at->host ? at->host : "", i};
  }
  arrange(cube->locations, count);
  const size_t ranks = numberLocations(cube, masters);
  for (int i = 0; i < profile->topology_count; i++)
    addTopology(cube, &profile->topologies[i], masters, ranks);
}
