/* A .cubex archive: a tar file with an index and a data member for each metric, then the anchor. */
#include <string.h>

#include "../status.h"
#include "cube.h"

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

/* Inclusive rows are in neither pre-order nor breadth-first order: after the root come, for each
 * cnode in pre-order, all of its children. Both arrays have a zero for each cnode. */
static void orderByFamily(const sunTimerCube* cube, int* slots, int* order) {
  int next = 1;
  for (int i = 1; i < cube->cnode_count; i++) slots[cube->cnodes[i].parent]++;
  for (int i = 0; i < cube->cnode_count; i++) {
    const int children = slots[i];
    slots[i] = next;
    next += children;
    if (i > 0) order[slots[cube->cnodes[i].parent]++] = i;
  }
}

/* CubeLib loses the member after one that fills its last block. Data and index never do: their
 * sizes are 2 modulo 4. */
static int printData(const sunTimerCube* cube, int metric, const int* family_order,
                     sunTimerCubeValue* row, FILE* stream) {
  const sunTimerCubeKind kind = cube->metrics[metric].kind;
  const size_t columns = (size_t)cube->location_count;
  const uint64_t size = 10 + (uint64_t)cube->cnode_count * columns * sizeof *row;
  char name[32];
  snprintf(name, sizeof name, "%d.data", metric);
  const int status = beginMember(name, size, stream);
  if (status) return status;
  fputs("CUBEX.DATA", stream);
  sunTimerCubeSelect(cube, &cube->metrics[metric]);
  for (int position = 0; position < cube->cnode_count; position++) {
    const int cnode = kind == SUNTIMER_CUBE_SECONDS ? family_order[position] : position;
    sunTimerCubeFillRow(cube, kind, cnode, row);
    fwrite(row, sizeof *row, columns, stream);
  }
  endMember(size, stream);
  return SUNTIMER_SUCCESS;
}

/* A sparse index that lists every row: pyCubexR reads no dense one, and no minimum with gaps. */
static int printIndex(const sunTimerCube* cube, int metric, FILE* stream) {
  const uint32_t byte_order = 1, rows = (uint32_t)cube->cnode_count;
  const char version_and_sparse[3] = {0, 0, 1};
  const uint64_t size = 22 + (uint64_t)rows * sizeof rows;
  char name[32];
  snprintf(name, sizeof name, "%d.index", metric);
  const int status = beginMember(name, size, stream);
  fputs("CUBEX.INDEX", stream);
  fwrite(&byte_order, sizeof byte_order, 1, stream);
  fwrite(version_and_sparse, sizeof version_and_sparse, 1, stream);
  fwrite(&rows, sizeof rows, 1, stream);
  for (uint32_t position = 0; position < rows; position++) {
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

int sunTimerCubePrint(sunTimerCube* cube, FILE* stream) {
  int* order = sunTimerCubeArray(cube, (size_t)cube->cnode_count, 2 * sizeof *order);
  sunTimerCubeValue* row = sunTimerCubeArray(cube, (size_t)cube->location_count, sizeof *row);
  if (cube->store->failed) return SUNTIMER_ERR_MEMORY;
  orderByFamily(cube, order + cube->cnode_count, order);
  for (int i = 0; i < cube->metric_count; i++) {
    int status = printData(cube, i, order, row, stream);
    if (!status) status = printIndex(cube, i, stream);
    if (status) return status;
  }
  return printEnd(cube, stream);
}
