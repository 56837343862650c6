/* Joins the profiles of ranks, and adds up those of repeated executions. */
#include "merge.h"

#include <stdlib.h>

#include "merge_facts.h"
#include "records.h"
#include "summary.h"

/* A profile to be merged. */
typedef struct {
  const sunTimerProfile* profile;
  int index, lowest_rank;
  int* solver_of;  /* for each of its solvers, the index in the merged profile */
  int* rank_of;    /* for each of its locations, the index among the distinct ranks */
  long long first; /* the first of the executions that it stands for */
} Part;

/* A location of a part. */
typedef struct {
  int rank, thread;
  const Part* part;
  const sunTimerLocation* location;
} Source;

/* What the parts so far hold of one rank. */
typedef struct {
  long long executions;
  double wall_seconds;
  const Part* latest;
} Rank;

typedef struct {
  sunTimerProfile* merged;
  Part* parts;
  Source* sources;
  Rank* ranks;
  int part_count;
  size_t source_count, rank_count;
} Merge;

#define ORDER_BY(member)                                                                           \
  if (a->member != b->member) return a->member < b->member ? -1 : 1

static int byLowestRank(const void* left, const void* right) {
  const Part *a = left, *b = right;
  ORDER_BY(lowest_rank);
  return a->index - b->index;
}

static int byExecution(const void* left, const void* right) {
  const Part *a = left, *b = right;
  ORDER_BY(first);
  return 0;
}

static int byLocation(const void* left, const void* right) {
  const Source *a = left, *b = right;
  ORDER_BY(rank);
  ORDER_BY(thread);
  ORDER_BY(part);
  ORDER_BY(location);
  return 0;
}

/* Sorts the parts by rank, so that the order of the files does not show in the result. `numbers`
 * has room for all solvers and locations. */
static void listParts(Merge* merge, const sunTimerProfile* const* profiles, int* numbers) {
  for (int i = 0; i < merge->part_count; i++) {
    const sunTimerProfile* profile = profiles[i];
    Part* part = &merge->parts[i];
    *part = (Part){profile, i, 0, NULL, NULL, 0};
    part->solver_of = numbers;
    part->rank_of = numbers + profile->solver_count;
    numbers = part->rank_of + profile->location_count;
    for (int j = 0; j < profile->location_count; j++) {
      const int rank = profile->locations[j].rank;
      if (j == 0 || rank < part->lowest_rank) part->lowest_rank = rank;
    }
  }
  qsort(merge->parts, (size_t)merge->part_count, sizeof *merge->parts, byLowestRank);
}

static void listSources(Merge* merge) {
  Source* sources = merge->sources;
  for (int i = 0; i < merge->part_count; i++) {
    const Part* part = &merge->parts[i];
    for (int j = 0; j < part->profile->location_count; j++) {
      const sunTimerLocation* location = &part->profile->locations[j];
      sources[merge->source_count++] = (Source){location->rank, location->thread, part, location};
    }
  }
  qsort(sources, merge->source_count, sizeof *sources, byLocation);
  for (size_t i = 0; i < merge->source_count; i++) {
    merge->rank_count += i == 0 || sources[i].rank != sources[i - 1].rank;
    const Part* part = sources[i].part;
    part->rank_of[sources[i].location - part->profile->locations] = (int)merge->rank_count - 1;
  }
}

/* Appends a source's tree, as a tree of its own, to `to`. */
static void copyTree(const Merge* merge, const Source* source, sunTimerLocation* to) {
  for (int i = 0; i < source->location->node_count; i++) {
    sunTimerNode copy = source->location->nodes[i];
    sunTimerNode* node = sunTimerProfileAddNode(merge->merged, to, copy.parent, copy.name);
    if (!node) return;
    copy.name = node->name;
    if (copy.solver >= 0) copy.solver = source->part->solver_of[copy.solver];
    *node = copy;
  }
}

static void addPaths(sunTimerProfile* merged, const sunTimerSummary* sum, sunTimerLocation* to) {
  for (int i = 0; i < sum->path_count; i++) {
    const sunTimerPath* path = &sum->paths[i];
    sunTimerNode* node = sunTimerProfileAddNode(merged, to, path->parent, path->name);
    if (!node) return;
    *node = (sunTimerNode){node->name,  path->parent,  path->solver,      path->entry,
                           path->calls, path->seconds, path->min_seconds, path->max_seconds};
  }
  /* Sums taken in another order may round so that children outweigh their parent. */
  for (int i = sum->path_count - 1; i >= 0; i--) {
    double children = 0;
    for (int j = i + 1; j < sum->paths[i].end; j = sum->paths[j].end) {
      children += to->nodes[j].seconds;
    }
    if (children > to->nodes[i].seconds) to->nodes[i].seconds = children;
  }
}

/* The sum of several trees is the summary of a profile that holds just them. */
static void addTrees(const Merge* merge, const Source* sources, int count, sunTimerLocation* to) {
  sunTimerProfile group = {.locations = calloc((size_t)count, sizeof *group.locations)};
  for (; group.locations && group.location_count < count; group.location_count++) {
    copyTree(merge, &sources[group.location_count], &group.locations[group.location_count]);
  }
  sunTimerSummary* sum = group.locations ? sunTimerSummaryCreate(&group) : NULL;
  if (sum) {
    addPaths(merge->merged, sum, to);
  } else {
    merge->merged->failed = 1;
  }
  sunTimerSummaryFree(sum);
  for (int i = 0; i < group.location_count; i++) free(group.locations[i].nodes);
  free(group.locations);
}

static void addLocations(const Merge* merge) {
  const Source* end = merge->sources + merge->source_count;
  for (const Source* first = merge->sources; first < end && !merge->merged->failed;) {
    int count = 1;
    while (first + count < end && first[count].rank == first->rank &&
           first[count].thread == first->thread) {
      count++;
    }
    sunTimerLocation* to = sunTimerProfileAddLocation(merge->merged, first->rank, first->thread,
                                                      first->location->host);
    if (to && count == 1) copyTree(merge, first, to);
    if (to && count > 1) addTrees(merge, first, count, to);
    for (int i = 0; to && i < count; i++) { /* adds up their counters */
      sunTimerRecordMerge(merge->merged, sunTimerLocationMembers, to, first[i].location,
                          first[i].part->solver_of);
    }
    first += count;
  }
}

/* The k-th time that a rank comes, it belongs to the k-th execution. */
static void countExecutions(const Merge* merge, Part* part) {
  sunTimerProfile* merged = merge->merged;
  const sunTimerProfile* profile = part->profile;
  for (int i = 0; i < profile->location_count; i++) {
    Rank* rank = &merge->ranks[part->rank_of[i]];
    if (rank->latest == part) continue;
    if (rank->executions > part->first) part->first = rank->executions;
    *rank = (Rank){rank->executions + profile->executions,
                   rank->wall_seconds + profile->wall_seconds, part};
    if (rank->executions > merged->executions) merged->executions = rank->executions;
    if (rank->wall_seconds > merged->wall_seconds) merged->wall_seconds = rank->wall_seconds;
  }
}

/* Each execution lasts as long as its slowest rank. A part that is itself a sum of executions
 * cannot be taken apart, and then the largest sum of any rank has to do. Reorders the parts. */
static void addWallTimes(const Merge* merge) {
  double sum = 0, slowest = 0;
  qsort(merge->parts, (size_t)merge->part_count, sizeof *merge->parts, byExecution);
  for (int i = 0; i < merge->part_count; i++) {
    const Part* part = &merge->parts[i];
    if (part->profile->executions > 1) return;
    if (i > 0 && part[-1].first != part->first) {
      sum += slowest;
      slowest = 0;
    }
    if (part->profile->wall_seconds > slowest) slowest = part->profile->wall_seconds;
  }
  merge->merged->wall_seconds = sum + slowest;
}

static void noteMissingRanks(const Merge* merge) {
  int seldom = 0;
  for (size_t i = 0; i < merge->rank_count; i++) {
    seldom += merge->ranks[i].executions < merge->merged->executions;
  }
  sunTimerMergeNoteRanks(merge->merged, (int)merge->rank_count, seldom);
}

static void addParts(Merge* merge) {
  listSources(merge);
  for (int i = 0; i < merge->part_count; i++) {
    Part* part = &merge->parts[i];
    sunTimerMergeFacts(merge->merged, part->profile);
    for (int j = 0; j < part->profile->solver_count; j++) {
      part->solver_of[j] = sunTimerProfileAddSolver(merge->merged, &part->profile->solvers[j]);
    }
    if (sunTimerStopOutweighs(&part->profile->stopped, &merge->merged->stopped))
      merge->merged->stopped = (sunTimerStop){0}; /* which makes room for the part's */
    sunTimerRecordMerge(merge->merged, sunTimerRunMembers, merge->merged, part->profile,
                        part->solver_of);
    countExecutions(merge, part);
  }
  addLocations(merge);
  noteMissingRanks(merge);
  addWallTimes(merge);
}

sunTimerProfile* sunTimerMerge(const sunTimerProfile* const* parts, int count) {
  size_t locations = 1, solvers = 0;
  for (int i = 0; i < count; i++) {
    locations += (size_t)parts[i]->location_count;
    solvers += (size_t)parts[i]->solver_count;
  }
  int* numbers = calloc(locations + solvers, sizeof *numbers);
  Merge merge = {.merged = sunTimerProfileCreate(),
                 .parts = calloc((size_t)count + 1, sizeof *merge.parts),
                 .sources = calloc(locations, sizeof *merge.sources),
                 .ranks = calloc(locations, sizeof *merge.ranks),
                 .part_count = count};
  const int ready = numbers && merge.merged && merge.parts && merge.sources && merge.ranks;
  if (ready) {
    listParts(&merge, parts, numbers);
    addParts(&merge);
  }
  free(numbers);
  free(merge.parts);
  free(merge.sources);
  free(merge.ranks);
  if (ready && !merge.merged->failed) return merge.merged;
  sunTimerProfileFree(merge.merged);
  return NULL;
}
