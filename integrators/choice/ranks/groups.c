/* Each rank gets the whole graph of neighbours, and colours it in the same way. */
#include "groups.h"

#include <stdlib.h>

/* Where the mean rank has more neighbours, the graph is not worth its memory: each goes alone. */
enum { MOST_NEIGHBOURS = 200, NO_GROUP = -1 };

static sunTimerSparseStatus agreeOnMemory(sunTimerRanks ranks, int has_memory) {
  const int is_lacking = sunTimerRanksAny(ranks, !has_memory);
  if (!has_memory) return SPARSE_NO_MEMORY;
  return is_lacking ? SPARSE_FAILED : SPARSE_OK;
}

/* Makes `graph` one whose columns have the lengths of the ranks' lists of neighbours. */
static sunTimerSparseStatus gatherLengths(sunTimerRanks ranks, const sunTimerNeighbours* neighbours,
                                          int edges, sunTimerSparse* graph) {
  const int count = neighbours->number.count;
  sunTimerReal* lengths = sunTimerSparseArray((size_t)count, sizeof *lengths);
  const sunTimerSparseStatus status =
      agreeOnMemory(ranks, lengths && !sunTimerSparseCreate(graph, count, count, edges, 1));
  if (!status) {
    lengths[neighbours->number.own] = (sunTimerReal)neighbours->count;
    sunTimerRanksSum(ranks, lengths, count);
    for (int rank = 0; rank < count; rank++) {
      graph->start[rank + 1] = graph->start[rank] + (int)lengths[rank];
    }
  }
  free(lengths);
  return status;
}

static void gatherLists(sunTimerRanks ranks, const sunTimerNeighbours* neighbours,
                        sunTimerSparse* graph) {
  const int edges = sunTimerSparseCount(graph);
  int next = graph->start[neighbours->number.own];
  for (int rank = 0; rank < neighbours->number.count; rank++) {
    if (neighbours->is_neighbour[rank]) graph->values[next++] = (sunTimerReal)rank;
  }
  sunTimerRanksSum(ranks, graph->values, edges);
  for (int k = 0; k < edges; k++) graph->rows[k] = (int)graph->values[k];
}

static int hasNeighbourIn(const sunTimerSparse* graph, const int* group_of, int rank, int group) {
  for (int k = graph->start[rank]; k < graph->start[rank + 1]; k++) {
    if (group_of[graph->rows[k]] == group) return 1;
  }
  return 0;
}

/* Of the ranks with no group, that which most groups are closed to; then that with the most
 * neighbours that have one. */
static int nextRank(const int* group_of, const int* closed, const int* placed, int count) {
  int best = -1;
  for (int rank = 0; rank < count; rank++) {
    if (group_of[rank] != NO_GROUP) continue;
    const int is_better = best < 0 || closed[rank] > closed[best] ||
                          (closed[rank] == closed[best] && placed[rank] > placed[best]);
    if (is_better) best = rank;
  }
  return best;
}

/* This is Brélaz's DSATUR. Returns whether it had the memory. */
static int colour(const sunTimerSparse* graph, int own, sunTimerGroups* groups) {
  const int count = graph->column_count;
  int* group_of = sunTimerSparseArray(3 * (size_t)count, sizeof *group_of);
  if (!group_of) return 0;
  int *closed = group_of + count, *placed = closed + count;
  for (int rank = 0; rank < count; rank++) group_of[rank] = NO_GROUP;
  groups->count = 0;
  for (int turn = 0; turn < count; turn++) {
    const int rank = nextRank(group_of, closed, placed, count);
    int group = 0;
    while (hasNeighbourIn(graph, group_of, rank, group)) group++;
    for (int k = graph->start[rank]; k < graph->start[rank + 1]; k++) {
      placed[graph->rows[k]]++;
      closed[graph->rows[k]] += !hasNeighbourIn(graph, group_of, graph->rows[k], group);
    }
    group_of[rank] = group;
    if (group >= groups->count) groups->count = group + 1;
  }
  groups->own = group_of[own];
  free(group_of);
  return 1;
}

sunTimerSparseStatus sunTimerGroupRanks(sunTimerRanks ranks, const sunTimerNeighbours* neighbours,
                                        sunTimerGroups* groups) {
  const sunTimerRankNumber number = neighbours->number;
  sunTimerReal edges = (sunTimerReal)neighbours->count;
  sunTimerRanksSum(ranks, &edges, 1);
  if ((double)edges > (double)MOST_NEIGHBOURS * number.count) {
    *groups = (sunTimerGroups){.own = number.own, .count = number.count};
    return SPARSE_OK;
  }
  sunTimerSparse graph = {.start = NULL}, reverse = {.start = NULL};
  sunTimerGroups found = {.count = 0};
  sunTimerSparseStatus status = gatherLengths(ranks, neighbours, (int)edges, &graph);
  if (!status) {
    gatherLists(ranks, neighbours, &graph);
    status = agreeOnMemory(ranks, !sunTimerSparseTranspose(&graph, &reverse) &&
                                      !sunTimerSparseUnite(&graph, &reverse) &&
                                      colour(&graph, number.own, &found));
  }
  sunTimerSparseFree(&graph);
  sunTimerSparseFree(&reverse);
  if (!status) *groups = found;
  return status;
}
