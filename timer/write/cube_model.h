/* What a CUBE4 file holds, in the subset that both CubeLib and pyCubexR read. */
#ifndef SUNTIMER_CUBE_MODEL_H
#define SUNTIMER_CUBE_MODEL_H

#include <stdint.h>

#include "../profile/profile.h"

typedef enum {
  SUNTIMER_CUBE_COUNT,   /* of the call-tree node alone */
  SUNTIMER_CUBE_SECONDS, /* of the node and its subtree */
  SUNTIMER_CUBE_MINIMUM, /* seconds that combine by their minimum */
  SUNTIMER_CUBE_MAXIMUM
} sunTimerCubeKind;

typedef union {
  uint64_t count;
  double seconds;
} sunTimerCubeValue;

/* Metrics and cnodes come in pre-order, and `parent` is -1 at the top. A metric's values include
 * those of its children. */
typedef struct {
  const char *name, *title, *description, *url;
  sunTimerCubeKind kind;
  int parent;
} sunTimerCubeMetric;

typedef struct {
  const char *name, *description;
} sunTimerCubeRegion;

typedef struct {
  int region, parent;
  sunTimerFacts parameters;
} sunTimerCubeCnode;

/* The threads of a process are neighbours, and so are the processes of a node. */
typedef struct {
  int node, rank, thread;
  const char* host;
} sunTimerCubeLocation;

/* A whole file. It has at least one of each definition, and exactly one root cnode. */
typedef struct {
  sunTimerFacts attributes;
  const char* mirror; /* what "@mirror@" in a url stands for, or NULL */
  sunTimerCubeMetric* metrics;
  sunTimerCubeRegion* regions;
  sunTimerCubeCnode* cnodes;
  sunTimerCubeLocation* locations;
  sunTimerTopology* topologies; /* a place's `rank` is the index of a location */
  int metric_count, region_count, cnode_count, location_count, topology_count;
  int mpi; /* the processes are MPI ranks */

  /* Prepares a metric's values. */
  void (*select)(void* source, int metric);
  /* Fills a row of the metric selected last, one value for each location. */
  void (*fill)(void* source, int cnode, sunTimerCubeValue* row);
  void* source;
} sunTimerCube;

#endif
