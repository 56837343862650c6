/* The run file: a profile as JSON. docs/run-file.md describes the format. */
#include <math.h>
#include <stdlib.h>

#include "../profile/summary.h"
#include "write.h"

void sunTimerPutJsonString(const char* text, FILE* stream) {
  putc('"', stream);
  for (const unsigned char* c = (const unsigned char*)text; *c; c++) {
    if (*c == '"' || *c == '\\') {
      fprintf(stream, "\\%c", *c);
    } else if (*c < 0x20) {
      fprintf(stream, "\\u%04x", *c);
    } else {
      putc(*c, stream);
    }
  }
  putc('"', stream);
}

/* Prints a number so that it reads back the same. JSON has no NaN or infinity: they are strings. */
static void putNumber(double value, FILE* stream) {
  char text[32];
  if (!isfinite(value)) {
    fputs(isnan(value) ? "\"nan\"" : value > 0 ? "\"inf\"" : "\"-inf\"", stream);
    return;
  }
  snprintf(text, sizeof text, "%.15g", value);
  if (strtod(text, NULL) != value) snprintf(text, sizeof text, "%.17g", value);
  fputs(text, stream);
}

/* Prints `before`, which holds the punctuation and the member's name, and then the value. */
static void number(const char* before, double value, FILE* stream) {
  fputs(before, stream);
  putNumber(value, stream);
}

static void string(const char* before, const char* text, FILE* stream) {
  fputs(before, stream);
  sunTimerPutJsonString(text, stream);
}

static const char* comma(long long index) { return index ? "," : ""; }

static void putFacts(const char* before, const sunTimerFacts* facts, int ranges, FILE* stream) {
  fprintf(stream, "%s{", before);
  for (int i = 0; i < facts->count; i++) {
    const sunTimerFact* fact = &facts->items[i];
    string(i ? ", " : "", fact->key, stream);
    if (fact->text) {
      string(": ", fact->text, stream);
    } else if (ranges) {
      number(": {\"min\": ", fact->value, stream);
      number(", \"max\": ", fact->max, stream);
      putc('}', stream);
    } else {
      number(": ", fact->value, stream);
    }
  }
  putc('}', stream);
}

static void putTimers(const sunTimerSummary* summary, FILE* stream) {
  fputs(",\n \"timers\": {", stream);
  for (int i = 0; i < summary->timer_count; i++) {
    const sunTimerTotal* timer = &summary->timers[i];
    string(i ? ",\n  " : "\n  ", timer->name, stream);
    fprintf(stream, ": {\"calls\": %lld", timer->calls);
    number(", \"seconds\": ", timer->seconds, stream);
    number(", \"self_seconds\": ", timer->self_seconds, stream);
    putc('}', stream);
  }
  putc('}', stream);
}

typedef struct {
  int child, sibling; /* 0 for none */
} Links;

static void putNode(const sunTimerNode* nodes, const Links* links, int index, int depth,
                    FILE* stream) {
  const sunTimerNode* node = &nodes[index];
  fprintf(stream, "\n%*s", 3 + depth, "");
  string("{\"name\": ", node->name, stream);
  if (node->entry) fputs(", \"entry\": true", stream);
  if (node->solver >= 0) fprintf(stream, ", \"solver\": %d", node->solver);
  fprintf(stream, ", \"calls\": %lld", node->calls);
  number(", \"seconds\": ", node->seconds, stream);
  number(", \"min_seconds\": ", node->min_seconds, stream);
  number(", \"max_seconds\": ", node->max_seconds, stream);
  fputs(", \"children\": [", stream);
  for (int child = links[index].child; child; child = links[child].sibling) {
    putNode(nodes, links, child, depth + 1, stream);
    fputs(comma(links[child].sibling), stream);
  }
  fputs("]}", stream);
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
  string(", \"host\": ", location->host ? location->host : "", stream);
  fputs(", \"counters\": [", stream);
  for (int i = 0; i < location->tally_count; i++) {
    fprintf(stream, "%s\n   {\"solver\": %d", comma(i), location->tallies[i].solver);
    putFacts(", \"counters\": ", &location->tallies[i].counters, 0, stream);
    putc('}', stream);
  }
  fputs("], \"tree\":", stream);
  putNode(location->nodes, links, 0, 0, stream);
  putc('}', stream);
  free(links);
  return SUNTIMER_SUCCESS;
}

static void putInterval(const sunTimerInterval* interval, FILE* stream) {
  number("\n    {\"t_begin\": ", interval->t_begin, stream);
  number(", \"t_end\": ", interval->t_end, stream);
  fprintf(stream, ", \"steps\": %lld, \"rejections\": %lld", interval->steps, interval->rejections);
  number(", \"seconds\": ", interval->seconds, stream);
  for (int i = 0; i < SUNTIMER_SPLIT_COUNT; i++) {
    string(i ? ", " : ", \"split\": {", sunTimerBuiltins[i].name, stream);
    number(": ", interval->split[i], stream);
  }
  number("}, \"h_min\": ", interval->h_min, stream);
  number(", \"h_max\": ", interval->h_max, stream);
  number(", \"order\": ", interval->steps ? interval->order_sum / (double)interval->steps : 0,
         stream);
  putc('}', stream);
}

static void putSolver(const sunTimerSolver* solver, FILE* stream) {
  string("\n  {\"package\": ", solver->package, stream);
  string(", \"method\": ", solver->method, stream);
  string(", \"linear_solver\": ", solver->linear_solver, stream);
  string(", \"preconditioner\": ", solver->preconditioner, stream);
  putFacts(",\n   \"settings\": ", &solver->settings, 1, stream);
  putFacts(",\n   \"counters\": ", &solver->counters, 0, stream);
  for (int i = 0; i < SUNTIMER_CAUSE_COUNT; i++) {
    string(i ? ", " : ",\n   \"rejected\": {", sunTimerCauses[i].name, stream);
    fprintf(stream, ": {\"attempts\": %lld", solver->rejected[i].count);
    number(", \"seconds\": ", solver->rejected[i].seconds, stream);
    putc('}', stream);
  }
  fprintf(stream, "},\n   \"restarts\": {\"count\": %lld, \"steps\": %lld", solver->restarts.count,
          solver->restart_steps);
  number(", \"seconds\": ", solver->restarts.seconds, stream);
  fputs("},\n   \"timeline\": [", stream);
  for (int i = 0; i < solver->timeline.count; i++) {
    fputs(comma(i), stream);
    putInterval(&solver->timeline.intervals[i], stream);
  }
  fputs("],\n   \"limiting_components\": [", stream);
  for (int i = 0; i < solver->component_count; i++) {
    const sunTimerComponent* component = &solver->components[i];
    fprintf(stream, "%s\n    {\"index\": %lld, \"rank\": %d, \"count\": %lld", comma(i),
            component->index, component->rank, component->count);
    if (component->name) string(", \"name\": ", component->name, stream);
    putc('}', stream);
  }
  fputs("]}", stream);
}

static void putIntegers(const char* before, const int* values, int count, FILE* stream) {
  fprintf(stream, "%s[", before);
  for (int i = 0; i < count; i++) fprintf(stream, "%s%d", i ? ", " : "", values[i]);
  putc(']', stream);
}

static void putTopology(const sunTimerTopology* topology, FILE* stream) {
  string("\n  {\"name\": ", topology->name, stream);
  putIntegers(", \"sizes\": ", topology->sizes, topology->ndims, stream);
  putIntegers(", \"periodic\": ", topology->periodic, topology->ndims, stream);
  fputs(", \"places\": [", stream);
  for (int i = 0; i < topology->place_count; i++) {
    const int* place = topology->places + (size_t)i * (size_t)(topology->ndims + 1);
    fprintf(stream, "%s\n   {\"rank\": %d", comma(i), place[0]);
    putIntegers(", \"coords\": ", place + 1, topology->ndims, stream);
    putc('}', stream);
  }
  fputs("]}", stream);
}

int sunTimerWriteJson(const sunTimerProfile* profile, FILE* stream) {
  int status = SUNTIMER_SUCCESS;
  sunTimerSummary* summary = sunTimerSummaryCreate(profile);
  if (!summary) return SUNTIMER_ERR_MEMORY;

  fprintf(stream, "{\"format\": \"suntimer-run\", \"version\": %d", SUNTIMER_FORMAT_VERSION);
  number(",\n \"wall_seconds\": ", profile->wall_seconds, stream);
  fprintf(stream, ", \"executions\": %lld", profile->executions);
  number(", \"visit_seconds\": ", profile->visit_seconds, stream);
  number(", \"overhead_seconds\": ", sunTimerSummaryOverhead(summary, profile), stream);
  number(", \"tick_seconds\": ", profile->tick_seconds, stream);
  fprintf(stream, ", \"traced\": %s", profile->traced ? "true" : "false");
  putFacts(",\n \"meta\": ", &profile->meta, 0, stream);
  putFacts(",\n \"labels\": ", &profile->labels, 0, stream);
  putFacts(",\n \"values\": ", &profile->values, 0, stream);
  putFacts(",\n \"warnings\": ", &profile->warnings, 0, stream);
  putTimers(summary, stream);
  sunTimerSummaryFree(summary);

  fputs(",\n \"locations\": [", stream);
  for (int i = 0; i < profile->location_count && !status; i++) {
    fputs(comma(i), stream);
    status = putLocation(&profile->locations[i], stream);
  }
  fputs("],\n \"solvers\": [", stream);
  for (int i = 0; i < profile->solver_count; i++) {
    fputs(comma(i), stream);
    putSolver(&profile->solvers[i], stream);
  }
  fputs("],\n \"topologies\": [", stream);
  for (int i = 0; i < profile->topology_count; i++) {
    fputs(comma(i), stream);
    putTopology(&profile->topologies[i], stream);
  }
  fputs("]}\n", stream);
  return status;
}
