/* A profile on its way to a CUBE4 file, in the subset that both CubeLib and pyCubexR read.
 * docs/cube.md describes the mapping.
 *
 * When memory runs out, the store's `failed` is set and what follows is dropped. */
#ifndef SUNTIMER_CUBE_H
#define SUNTIMER_CUBE_H

#include <stdint.h>
#include <stdio.h>

#include "../profile/figures.h"
#include "../profile/summary.h"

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
  int timer;           /* for seconds: the built-in timer, or -1 for all the time */
  const char* counter; /* for a count: the solvers' counter, or NULL for visits */
} sunTimerCubeMetric;

typedef struct {
  const char *name, *description;
} sunTimerCubeRegion;

typedef struct {
  int region, parent;
  int path; /* in the summary, or -1 for a solver's configuration */
  sunTimerFacts parameters;
} sunTimerCubeCnode;

/* The threads of a process are neighbours, and so are the processes of a node. */
typedef struct {
  int node, rank, thread;
  const char* host;
  int index; /* in the profile */
} sunTimerCubeLocation;

/* A whole file. It has at least one of each definition, and exactly one root cnode. */
typedef struct {
  const sunTimerProfile* profile;
  const sunTimerSummary* summary;
  sunTimerProfile* store; /* holds the strings, and notes any failure */
  void** arrays;          /* from sunTimerCubeArray */
  int array_count;

  sunTimerFacts attributes;
  const char* mirror; /* what "@mirror@" in a url stands for, or NULL */
  sunTimerCubeMetric* metrics;
  sunTimerCubeRegion* regions;
  sunTimerCubeCnode* cnodes;
  sunTimerCubeLocation* locations;
  sunTimerTopology* topologies; /* a place's `rank` is the index of a location */
  int metric_count, region_count, cnode_count, location_count, topology_count;
  int mpi; /* the processes are MPI ranks */

  int* column_of; /* for each location of the profile, its index in the file */
  int* chains;    /* for each path, the timer of the deepest metric to hold its self time, or -1 */
  struct sunTimerCubeCell* cells;
  size_t* starts;  /* the first cell of each path, and then the number of cells */
  size_t* cell_of; /* for the nodes of all locations, one location after the other */
} sunTimerCube;

/* A zeroed array or NULL, and a string of the store. Both are freed with the cube. */
void* sunTimerCubeArray(sunTimerCube* cube, size_t count, size_t size);
const char* sunTimerCubeText(sunTimerCube* cube, const char* format, ...) SUNTIMER_PRINTF(2, 3);

/* These fill in the locations and topologies; the metrics and chains; and after those the cells. */
void sunTimerCubeMapSystem(sunTimerCube* cube);
void sunTimerCubeMapMetrics(sunTimerCube* cube);
void sunTimerCubeMapCells(sunTimerCube* cube);

/* Whether the metric of `inner` is that of `outer` or lies below it. -1 stands for `time`. */
int sunTimerCubeWithin(int inner, int outer);

/* Gives the cells a metric's values, and then fills a row of them, one for each location. */
void sunTimerCubeSelect(const sunTimerCube* cube, const sunTimerCubeMetric* metric);
void sunTimerCubeFillRow(const sunTimerCube* cube, sunTimerCubeKind kind, int cnode,
                         sunTimerCubeValue* row);

/* Prints the member anchor.xml, and returns the number of bytes. A NULL stream only counts. */
uint64_t sunTimerCubePrintAnchor(const sunTimerCube* cube, FILE* stream);

/* Prints the archive. Returns a status, which also tells of an earlier lack of memory. */
int sunTimerCubePrint(sunTimerCube* cube, FILE* stream);

#endif
