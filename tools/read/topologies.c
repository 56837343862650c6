/* Reads a run file's process topologies. */
#include <limits.h>

#include "command.h"
#include "members.h"

enum { MAX_TOPOLOGIES = 1024, MAX_DIMENSIONS = 64, MAX_PLACES = 100000 };

/* Reads an array of `count` whole numbers. Without `sizes` each is at least `low`; with them, each
 * is also below its size. */
static void readIntegers(Reader* reader, const json_t* object, const char* key, int count, int low,
                         const int* sizes, int* values) {
  const json_t* array = getArray(reader, object, key, MAX_DIMENSIONS);
  if (json_array_size(array) != (size_t)count)
    refuse(reader, key, "must have one number for each dimension");
  for (int i = 0; i < count; i++) {
    values[i] = asInteger(reader, json_array_get(array, (size_t)i), key, low,
                          sizes ? sizes[i] - 1 : INT_MAX);
  }
}

static void readTopology(Reader* reader, const json_t* object) {
  int sizes[MAX_DIMENSIONS], periodic[MAX_DIMENSIONS], coords[MAX_DIMENSIONS];
  const char* name = getText(reader, object, "name", "");
  int ndims = (int)json_array_size(getArray(reader, object, "sizes", MAX_DIMENSIONS));
  if (ndims == 0) refuse(reader, "sizes", "must have at least one dimension");
  readIntegers(reader, object, "sizes", ndims, 1, NULL, sizes);
  readIntegers(reader, object, "periodic", ndims, 0, NULL, periodic);

  const json_t* places = getArray(reader, object, "places", MAX_PLACES);
  for (size_t i = 0; i < json_array_size(places); i++) {
    const json_t* place = asObject(reader, json_array_get(places, i), "places");
    int rank = getIndex(reader, place, "rank");
    readIntegers(reader, place, "coords", ndims, 0, sizes, coords);
    if (reader->error) return;
    sunTimerProfilePlace(reader->profile, name, ndims, sizes, periodic, rank, coords);
  }
}

void readTopologies(Reader* reader, const json_t* run) {
  const json_t* topologies = getArray(reader, run, "topologies", MAX_TOPOLOGIES);
  reader->part = "topologies";
  for (size_t i = 0; i < json_array_size(topologies) && !reader->error; i++) {
    reader->index = i;
    readTopology(reader, asObject(reader, json_array_get(topologies, i), "topology"));
  }
  reader->part = NULL;
}
