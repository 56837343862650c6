/* A .cubex archive: a tar file with an index and a data member for each metric, then the anchor. */
#include "cube_format.h"

#include <stdlib.h>
#include <string.h>

#include "../status.h"

enum { BLOCK = 512 };

static const char zeros[BLOCK] = {0};

/* Prints a ustar header, which cannot describe 8 GiB or more. Returns a status. */
static int beginMember(const char* name, uint64_t size, FILE* stream) {
  char header[BLOCK] = {0};
  unsigned checksum = 0;
  if (size >> 33) return SUNTIMER_ERR_LIMIT;
  snprintf(header, 100, "%s", name);
  snprintf(header + 100, 8, "%07o", 0644U);
  snprintf(header + 108, 8, "%07o", 0U);
  snprintf(header + 116, 8, "%07o", 0U);
  snprintf(header + 124, 12, "%011llo", (unsigned long long)size);
  snprintf(header + 136, 12, "%011o", 0U);
  memset(header + 148, ' ', 8);
  header[156] = '0';
  snprintf(header + 257, 6, "ustar");
  memset(header + 263, '0', 2);
  for (int i = 0; i < BLOCK; i++) checksum += (unsigned char)header[i];
  snprintf(header + 148, 7, "%06o", checksum & 0777777U);
  fwrite(header, 1, BLOCK, stream);
  return SUNTIMER_SUCCESS;
}

static void endMember(uint64_t size, FILE* stream) {
  fwrite(zeros, 1, (size_t)((BLOCK - size % BLOCK) % BLOCK), stream);
}

/* What printing any one metric needs. All but `row` have an element for each cnode. */
typedef struct {
  int* family_order;
  int* slots;
  char* stored;
  sunTimerCubeValue* row;
} Space;

/* Inclusive rows are in neither pre-order nor breadth-first order: after the root come, for each
 * cnode in pre-order, all of its children. */
static void orderByFamily(const sunTimerCube* cube, const Space* space) {
  int next = 1;
  for (int i = 1; i < cube->cnode_count; i++) space->slots[cube->cnodes[i].parent]++;
  for (int i = 0; i < cube->cnode_count; i++) {
    const int children = space->slots[i];
    space->slots[i] = next;
    next += children;
    if (i > 0) space->family_order[space->slots[cube->cnodes[i].parent]++] = i;
  }
}

static int cnodeAt(const Space* space, sunTimerCubeKind kind, int position) {
  return kind == SUNTIMER_CUBE_SECONDS ? space->family_order[position] : position;
}

/* CubeLib loses the member after one that fills its last block. These two never do: their sizes
 * are 2 modulo 4. */
static int printMetric(const sunTimerCube* cube, int metric, const Space* space, FILE* stream) {
  const sunTimerCubeKind kind = cube->metrics[metric].kind;
  const size_t columns = (size_t)cube->location_count;
  const uint32_t byte_order = 1;
  const char version_and_sparse[3] = {0, 0, 1};
  uint32_t rows = 0;
  char name[32];

  memset(space->stored, 0, (size_t)cube->cnode_count);
  cube->select(cube->source, metric, space->stored);
  space->stored[0] = 1; /* pyCubexR needs a row */
  for (int i = 0; i < cube->cnode_count; i++) rows += space->stored[i] != 0;

  uint64_t size = 10 + (uint64_t)rows * columns * sizeof *space->row;
  snprintf(name, sizeof name, "%d.data", metric);
  int status = beginMember(name, size, stream);
  if (status) return status;
  fputs("CUBEX.DATA", stream);
  for (int position = 0; position < cube->cnode_count; position++) {
    const int cnode = cnodeAt(space, kind, position);
    if (!space->stored[cnode]) continue;
    cube->fill(cube->source, cnode, space->row);
    fwrite(space->row, sizeof *space->row, columns, stream);
  }
  endMember(size, stream);

  size = 22 + (uint64_t)rows * sizeof rows;
  snprintf(name, sizeof name, "%d.index", metric);
  status = beginMember(name, size, stream);
  fputs("CUBEX.INDEX", stream);
  fwrite(&byte_order, sizeof byte_order, 1, stream);
  fwrite(version_and_sparse, sizeof version_and_sparse, 1, stream);
  fwrite(&rows, sizeof rows, 1, stream);
  for (uint32_t position = 0; position < (uint32_t)cube->cnode_count; position++) {
    if (!space->stored[cnodeAt(space, kind, (int)position)]) continue;
    fwrite(&position, sizeof position, 1, stream);
  }
  endMember(size, stream);
  return status;
}

/* The anchor may fill its last block, so nothing follows it. */
static int printEnd(const sunTimerCube* cube, FILE* stream) {
  const int status = beginMember("anchor.xml", sunTimerCubePrintAnchor(cube, NULL), stream);
  endMember(sunTimerCubePrintAnchor(cube, stream), stream);
  fwrite(zeros, 1, BLOCK, stream);
  fwrite(zeros, 1, BLOCK, stream);
  return status;
}

int sunTimerCubePrint(const sunTimerCube* cube, FILE* stream) {
  const size_t cnodes = (size_t)cube->cnode_count;
  const Space space = {calloc(cnodes, sizeof(int)), calloc(cnodes, sizeof(int)), malloc(cnodes),
                       calloc((size_t)cube->location_count, sizeof(sunTimerCubeValue))};
  int status = SUNTIMER_ERR_MEMORY;
  if (space.family_order && space.slots && space.stored && space.row) {
    status = SUNTIMER_SUCCESS;
    orderByFamily(cube, &space);
    for (int i = 0; i < cube->metric_count && !status; i++) {
      status = printMetric(cube, i, &space, stream);
    }
    if (!status) status = printEnd(cube, stream);
  }
  free(space.family_order);
  free(space.slots);
  free(space.stored);
  free(space.row);
  return status;
}
