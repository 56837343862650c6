/* A new profile, its strings, its locations and its topologies. */
#include "profile.h"

#include <stdlib.h>
#include <string.h>

#include "utf8.h"

sunTimerProfile* sunTimerProfileCreate(void) {
  sunTimerProfile* profile = calloc(1, sizeof *profile);
  if (!profile) return NULL;
  profile->executions = 1;
  profile->complete = 1;
  return profile;
}

void* sunTimerGrow(void* array, int count, size_t size) {
  /* The capacity is the next power of two, so it needs no member of its own. */
  if ((count & (count - 1)) == 0) {
    array = realloc(array, (count ? 2 * (size_t)count : 1) * size);
    if (!array) return NULL;
  }
  memset((char*)array + (size_t)count * size, 0, size);
  return array;
}

void* sunTimerProfileFail(sunTimerProfile* profile) {
  profile->failed = 1;
  return NULL;
}

size_t sunTimerHash(const char* text) {
  size_t hash = 2166136261U; /* FNV-1a */
  for (; *text; text++) hash = (hash ^ (unsigned char)*text) * 16777619U;
  return hash ^ hash >> 16;
}

/* The slot that holds `text`, or the empty one where it belongs. */
static const char** stringSlot(const char** strings, size_t capacity, const char* text) {
  size_t slot = sunTimerHash(text) & (capacity - 1);
  while (strings[slot] && strcmp(strings[slot], text) != 0) slot = (slot + 1) & (capacity - 1);
  return &strings[slot];
}

static int growStrings(sunTimerProfile* profile) {
  const size_t capacity = profile->string_capacity ? 2 * profile->string_capacity : 128;
  const char** strings = calloc(capacity, sizeof *strings);
  if (!strings) return 0;
  for (size_t i = 0; i < profile->string_capacity; i++) {
    const char* text = profile->strings[i];
    if (text) *stringSlot(strings, capacity, text) = text;
  }
  free((void*)profile->strings);
  profile->strings = strings;
  profile->string_capacity = capacity;
  return 1;
}

static const char* intern(sunTimerProfile* profile, const char* text) {
  if (2 * profile->string_count >= profile->string_capacity && !growStrings(profile)) return NULL;
  const char** slot = stringSlot(profile->strings, profile->string_capacity, text);
  if (*slot) return *slot;
  char* copy = sunTimerValidUtf8(text);
  if (!copy) return NULL;
  slot = stringSlot(profile->strings, profile->string_capacity, copy);
  if (*slot) {
    free(copy);
  } else {
    *slot = copy;
    profile->string_count++;
  }
  return *slot;
}

const char* sunTimerProfileString(sunTimerProfile* profile, const char* text) {
  if (!text) return NULL;
  text = intern(profile, text);
  if (!text) profile->failed = 1;
  return text ? text : "";
}

sunTimerLocation* sunTimerProfileAddLocation(sunTimerProfile* profile, int rank, int thread,
                                             const char* host) {
  sunTimerLocation* all = sunTimerGrow(profile->locations, profile->location_count, sizeof *all);
  if (!all) return sunTimerProfileFail(profile);
  profile->locations = all;
  sunTimerLocation* location = &all[profile->location_count++];
  location->rank = rank;
  location->thread = thread;
  location->host = sunTimerProfileString(profile, host);
  return location;
}

sunTimerNode* sunTimerProfileAddNode(sunTimerProfile* profile, sunTimerLocation* location,
                                     int parent, const char* name) {
  sunTimerNode* all = sunTimerGrow(location->nodes, location->node_count, sizeof *all);
  if (!all) return sunTimerProfileFail(profile);
  location->nodes = all;
  sunTimerNode* node = &all[location->node_count++];
  node->name = sunTimerProfileString(profile, name);
  node->parent = parent;
  node->solver = -1;
  return node;
}

static sunTimerTopology* topologyOf(sunTimerProfile* profile, const char* name, int ndims,
                                    const int* sizes, const int* periodic) {
  const size_t bytes = (size_t)ndims * sizeof *sizes;
  for (int i = 0; i < profile->topology_count; i++) {
    sunTimerTopology* old = &profile->topologies[i];
    if (old->name == name && old->sizes.count == ndims && !memcmp(old->sizes.values, sizes, bytes))
      return old;
  }
  sunTimerTopology* all = sunTimerGrow(profile->topologies, profile->topology_count, sizeof *all);
  if (!all) return sunTimerProfileFail(profile);
  profile->topologies = all;
  sunTimerTopology* topology = &all[profile->topology_count++];
  topology->name = name;
  topology->sizes.count = topology->periodic.count = ndims;
  memcpy(topology->sizes.values, sizes, bytes);
  for (int i = 0; periodic && i < ndims; i++) topology->periodic.values[i] = periodic[i] != 0;
  return topology;
}

void sunTimerProfilePlace(sunTimerProfile* profile, const char* name, int ndims, const int* sizes,
                          const int* periodic, int rank, const int* coords) {
  sunTimerTopology* topology =
      topologyOf(profile, sunTimerProfileString(profile, name), ndims, sizes, periodic);
  if (!topology) return;
  const int count = topology->place_count;
  int at = 0;
  for (int end = count; at < end;) {
    const int middle = at + (end - at) / 2;
    if (topology->places[middle].rank < rank) {
      at = middle + 1;
    } else {
      end = middle;
    }
  }
  if (at == count || topology->places[at].rank != rank) {
    sunTimerPosition* all = sunTimerGrow(topology->places, count, sizeof *all);
    if (!all) {
      profile->failed = 1;
      return;
    }
    memmove(all + at + 1, all + at, (size_t)(count - at) * sizeof *all);
    topology->places = all;
    topology->place_count++;
  }
  topology->places[at] = (sunTimerPosition){rank, {.count = ndims}};
  memcpy(topology->places[at].coords.values, coords, (size_t)ndims * sizeof *coords);
}
