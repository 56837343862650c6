/* The run file: a profile as JSON. docs/run-file.md describes the format. */
#include <stdlib.h>

#include "json_solver.h"
#include "json_values.h"
#include "write.h"

static void putTimers(const sunTimerSummary* summary, FILE* stream) {
  fputs(",\n \"timers\": {", stream);
  for (int i = 0; i < summary->timer_count; i++) {
    const sunTimerTotal* timer = &summary->timers[i];
    sunTimerJsonString(i ? ",\n  " : "\n  ", timer->name, stream);
    fprintf(stream, ": {\"calls\": %lld", timer->calls);
    sunTimerJsonNumber(", \"seconds\": ", timer->seconds, stream);
    sunTimerJsonNumber(", \"self_seconds\": ", timer->self_seconds, stream);
    putc('}', stream);
  }
  putc('}', stream);
}

typedef struct {
  int child, sibling; /* 0 for none */
} Links;

static void openNode(const sunTimerNode* node, int depth, FILE* stream) {
  fprintf(stream, "\n%*s", 3 + depth, "");
  sunTimerJsonString("{\"name\": ", node->name, stream);
  if (node->entry) fputs(", \"entry\": true", stream);
  if (node->solver >= 0) fprintf(stream, ", \"solver\": %d", node->solver);
  fprintf(stream, ", \"calls\": %lld", node->calls);
  sunTimerJsonNumber(", \"seconds\": ", node->seconds, stream);
  sunTimerJsonNumber(", \"min_seconds\": ", node->min_seconds, stream);
  sunTimerJsonNumber(", \"max_seconds\": ", node->max_seconds, stream);
  fputs(", \"children\": [", stream);
}

/* A loop, since a thread with a small stack may write a deep tree. */
static void putTree(const sunTimerNode* nodes, const Links* links, FILE* stream) {
  for (int index = 0, depth = 0;;) {
    openNode(&nodes[index], depth, stream);
    if (links[index].child) {
      index = links[index].child;
      depth++;
      continue;
    }
    for (; index > 0 && !links[index].sibling; index = nodes[index].parent, depth--) {
      fputs("]}", stream);
    }
    fputs("]}", stream);
    if (index == 0) return;
    putc(',', stream);
    index = links[index].sibling;
  }
}

static int putLocation(const sunTimerLocation* location, FILE* stream) {
  Links* links = calloc((size_t)location->node_count, sizeof *links);
  if (!links) return SUNTIMER_ERR_MEMORY;
  for (int i = location->node_count - 1; i > 0; i--) {
    Links* parent = &links[location->nodes[i].parent];
    links[i].sibling = parent->child;
    parent->child = i;
  }
  fprintf(stream, "\n  {\"rank\": %d, \"thread\": %d", location->rank, location->thread);
  sunTimerJsonString(", \"host\": ", location->host ? location->host : "", stream);
  fputs(", \"counters\": [", stream);
  for (int i = 0; i < location->tally_count; i++) {
    fprintf(stream, "%s\n   {\"solver\": %d", sunTimerJsonComma(i), location->tallies[i].solver);
    sunTimerJsonFacts(", \"counters\": ", &location->tallies[i].counters, 0, stream);
    putc('}', stream);
  }
  fputs("], \"tree\":", stream);
  putTree(location->nodes, links, stream);
  putc('}', stream);
  free(links);
  return SUNTIMER_SUCCESS;
}

static void putIntegers(const char* before, const int* values, int count, FILE* stream) {
  fprintf(stream, "%s[", before);
  for (int i = 0; i < count; i++) fprintf(stream, "%s%d", i ? ", " : "", values[i]);
  putc(']', stream);
}

static void putTopology(const sunTimerTopology* topology, FILE* stream) {
  sunTimerJsonString("\n  {\"name\": ", topology->name, stream);
  putIntegers(", \"sizes\": ", topology->sizes, topology->ndims, stream);
  putIntegers(", \"periodic\": ", topology->periodic, topology->ndims, stream);
  fputs(", \"places\": [", stream);
  for (int i = 0; i < topology->place_count; i++) {
    const int* place = topology->places + (size_t)i * (size_t)(topology->ndims + 1);
    fprintf(stream, "%s\n   {\"rank\": %d", sunTimerJsonComma(i), place[0]);
    putIntegers(", \"coords\": ", place + 1, topology->ndims, stream);
    putc('}', stream);
  }
  fputs("]}", stream);
}

static int putWarnings(const sunTimerProfile* profile, FILE* stream) {
  sunTimerProfile* copy = sunTimerProfileCreate();
  if (!copy) return SUNTIMER_ERR_MEMORY;
  sunTimerWarningsWithFailures(copy, &copy->warnings, profile);
  sunTimerJsonFacts(",\n \"warnings\": ", &copy->warnings, 0, stream);
  const int status = copy->failed ? SUNTIMER_ERR_MEMORY : SUNTIMER_SUCCESS;
  sunTimerProfileFree(copy);
  return status;
}

static void putHead(const sunTimerProfile* profile, const sunTimerSummary* summary, FILE* stream) {
  fprintf(stream, "{\"format\": \"suntimer-run\", \"version\": %d", SUNTIMER_FORMAT_VERSION);
  sunTimerJsonNumber(",\n \"wall_seconds\": ", profile->wall_seconds, stream);
  fprintf(stream, ", \"executions\": %lld", profile->executions);
  sunTimerJsonNumber(", \"visit_seconds\": ", profile->visit_seconds, stream);
  sunTimerJsonNumber(", \"overhead_seconds\": ", sunTimerSummaryOverhead(summary, profile), stream);
  sunTimerJsonNumber(", \"tick_seconds\": ", profile->tick_seconds, stream);
  fprintf(stream, ", \"traced\": %s", profile->traced ? "true" : "false");
  fprintf(stream, ",\n \"complete\": %s", profile->complete ? "true" : "false");
  if (profile->sample > 1) fprintf(stream, ", \"sample\": %d", profile->sample);
  fputs(", \"missing\": [", stream);
  for (int i = 0; i < profile->missing.count; i++) {
    sunTimerJsonString(i ? ", " : "", profile->missing.items[i].key, stream);
  }
  putc(']', stream);
  sunTimerJsonFacts(",\n \"meta\": ", &profile->meta, 0, stream);
  sunTimerJsonFacts(",\n \"labels\": ", &profile->labels, 0, stream);
  sunTimerJsonFacts(",\n \"values\": ", &profile->values, 0, stream);
}

int sunTimerWriteJson(const sunTimerProfile* profile, FILE* stream) {
  sunTimerSummary* summary = sunTimerSummaryCreate(profile);
  if (!summary) return SUNTIMER_ERR_MEMORY;
  putHead(profile, summary, stream);
  int status = putWarnings(profile, stream);
  putTimers(summary, stream);
  fputs(",\n \"locations\": [", stream);
  for (int i = 0; i < profile->location_count && !status; i++) {
    fputs(sunTimerJsonComma(i), stream);
    status = putLocation(&profile->locations[i], stream);
  }
  putc(']', stream);
  if (!status) status = sunTimerJsonSolvers(profile, summary, stream);
  sunTimerSummaryFree(summary);
  fputs(",\n \"topologies\": [", stream);
  for (int i = 0; i < profile->topology_count; i++) {
    fputs(sunTimerJsonComma(i), stream);
    putTopology(&profile->topologies[i], stream);
  }
  fputs("]}\n", stream);
  return status;
}
