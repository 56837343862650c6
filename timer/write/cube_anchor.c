/* The definitions in a .cubex archive. CubeLib's parser takes only a part of XML: the order of
 * elements and attributes, the case of `Id` and which tags close themselves all matter. */
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cube.h"

typedef struct {
  FILE* stream; /* or NULL */
  uint64_t size;
} Sink;

static void putBytes(Sink* sink, const char* bytes, size_t count) {
  if (sink->stream) fwrite(bytes, 1, count, sink->stream);
  sink->size += count;
}

/* How many of the first bytes spell a character that XML or CubeLib cannot hold: a control
 * character, U+FFFE or U+FFFF. */
static int forbiddenBytes(const unsigned char* c) {
  if (c[0] < 0x20 || c[0] == 0x7f) return 1;
  return c[0] == 0xef && c[1] == 0xbf && c[2] >= 0xbe ? 3 : 0;
}

static void putEscaped(Sink* sink, const char* text) {
  static const char special[] = "&<>\"'";
  static const char* const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
  for (int forbidden = 0; *text; text++) {
    char spelt[8] = {*text, 0};
    const char* found = strchr(special, *text);
    const char* shown = found ? entities[found - special] : spelt;
    if (!forbidden) forbidden = forbiddenBytes((const unsigned char*)text);
    if (forbidden) {
      snprintf(spelt, sizeof spelt, "\\x%02X", (unsigned)(unsigned char)*text);
      forbidden--;
    }
    putBytes(sink, shown, strlen(shown));
  }
}

/* Prints markup in which %d stands for an int, and %s for a text that it escapes. */
static void put(Sink* sink, const char* markup, ...) {
  va_list arguments;
  va_start(arguments, markup);
  for (const char* slot; (slot = strchr(markup, '%')) != NULL; markup = slot + 2) {
    char number[16];
    putBytes(sink, markup, (size_t)(slot - markup));
    if (slot[1] == 'd') snprintf(number, sizeof number, "%d", va_arg(arguments, int));
    putEscaped(sink, slot[1] == 'd' ? number : va_arg(arguments, const char*));
  }
  putBytes(sink, markup, strlen(markup));
  va_end(arguments);
}

static void putFacts(Sink* sink, const sunTimerFacts* facts, int as_parameters) {
  for (int i = 0; i < facts->count; i++) {
    const sunTimerFact* fact = &facts->items[i];
    char number[32];
    const char* text = fact->text ? fact->text : number;
    const int numeric = !fact->text && isfinite(fact->value);
    snprintf(number, sizeof number, "%.15g", fact->value);
    if (strtod(number, NULL) != fact->value) snprintf(number, sizeof number, "%.17g", fact->value);
    if (as_parameters) {
      put(sink, "<parameter partype=\"%s\" parkey=\"%s\" parvalue=\"%s\"/>\n",
          numeric ? "numeric" : "string", fact->key, text);
    } else {
      put(sink, "<attr key=\"%s\" value=\"%s\"/>\n", fact->key, text);
    }
  }
}

static void putMetrics(Sink* sink, const sunTimerCube* cube) {
  static const struct {
    const char *type, *data_type, *unit;
  } kinds[] = {[SUNTIMER_CUBE_COUNT] = {"EXCLUSIVE", "UINT64", "occ"},
               [SUNTIMER_CUBE_SECONDS] = {"INCLUSIVE", "DOUBLE", "sec"},
               [SUNTIMER_CUBE_MINIMUM] = {"EXCLUSIVE", "MINDOUBLE", "sec"},
               [SUNTIMER_CUBE_MAXIMUM] = {"EXCLUSIVE", "MAXDOUBLE", "sec"}};
  put(sink, "<metrics>\n");
  for (int i = 0; i < cube->metric_count; i++) {
    const sunTimerCubeMetric* metric = &cube->metrics[i];
    const int next_parent = i + 1 < cube->metric_count ? metric[1].parent : -1;
    put(sink,
        "<metric id=\"%d\" type=\"%s\">\n<disp_name>%s</disp_name><uniq_name>%s</uniq_name>\n", i,
        kinds[metric->kind].type, metric->title, metric->name);
    put(sink, "<dtype>%s</dtype><uom>%s</uom><url>%s</url>\n<descr>%s</descr>\n",
        kinds[metric->kind].data_type, kinds[metric->kind].unit, metric->url, metric->description);
    for (int open = i; open != next_parent; open = cube->metrics[open].parent) {
      put(sink, "</metric>\n");
    }
  }
  put(sink, "</metrics>\n");
}

/* cube_diff matches regions by file and lines too, so these are the same in all runs. */
static void putProgram(Sink* sink, const sunTimerCube* cube) {
  put(sink, "<program>\n");
  for (int i = 0; i < cube->region_count; i++) {
    const sunTimerCubeRegion* region = &cube->regions[i];
    put(sink, "<region id=\"%d\" mod=\"suntimer\" begin=\"-1\" end=\"-1\">\n", i);
    put(sink, "<name>%s</name><mangled_name>%s</mangled_name>\n", region->name, region->name);
    put(sink, "<paradigm>user</paradigm><role>function</role><url></url><descr>%s</descr>\n",
        region->description);
    put(sink, "</region>\n");
  }
  for (int i = 0; i < cube->cnode_count; i++) {
    const sunTimerCubeCnode* cnode = &cube->cnodes[i];
    const int next_parent = i + 1 < cube->cnode_count ? cnode[1].parent : -1;
    put(sink, "<cnode id=\"%d\" calleeId=\"%d\">\n", i, cnode->region);
    putFacts(sink, &cnode->parameters, 1);
    for (int open = i; open != next_parent; open = cube->cnodes[open].parent) {
      put(sink, "</cnode>\n");
    }
  }
  put(sink, "</program>\n");
}

static void putTopology(Sink* sink, const sunTimerTopology* topology) {
  const int ndims = topology->sizes.count;
  put(sink, "<cart name=\"%s\" ndims=\"%d\">\n", topology->name, ndims);
  for (int d = 0; d < ndims; d++) {
    put(sink, "<dim name=\"dimension %d\" size=\"%d\" periodic=\"%s\"/>\n", d,
        topology->sizes.values[d], topology->periodic.values[d] ? "true" : "false");
  }
  for (int i = 0; i < topology->place_count; i++) {
    const sunTimerPosition* place = &topology->places[i];
    put(sink, "<coord locId=\"%d\">", place->rank);
    for (int d = 0; d < ndims; d++) put(sink, d ? " %d" : "%d", place->coords.values[d]);
    put(sink, "</coord>\n");
  }
  put(sink, "</cart>\n");
}

/* cube_diff refuses nodes whose names differ, so nodes are numbered and the host is an attribute.
 */
static void putSystem(Sink* sink, const sunTimerCube* cube) {
  int processes = 0;
  put(sink, "<system>\n<systemtreenode Id=\"0\"><name>machine</name><class>machine</class>\n");
  for (int i = 0; i < cube->location_count; i++) {
    const sunTimerCubeLocation* at = &cube->locations[i];
    const int last = i + 1 == cube->location_count;
    const int opens = i == 0 || at[-1].rank != at->rank, closes = last || at[1].rank != at->rank;
    if (i == 0 || at[-1].node != at->node) {
      put(sink, "<systemtreenode Id=\"%d\"><name>node %d</name><class>node</class>\n", at->node + 1,
          at->node);
      put(sink, "<descr>%s</descr><attr key=\"host\" value=\"%s\"/>\n", at->host, at->host);
    }
    if (opens) {
      put(sink, "<locationgroup Id=\"%d\">", processes++);
      put(sink, cube->mpi ? "<name>MPI Rank %d</name>" : "<name>Process</name>", at->rank);
      put(sink, "<rank>%d</rank><type>process</type>\n", at->rank);
    }
    /* Among several threads, number 0 is the first to have timed anything: maybe not the master. */
    put(sink, "<location Id=\"%d\">", i);
    put(sink, opens && closes ? "<name>Master thread</name>" : "<name>Thread %d</name>",
        at->thread);
    put(sink, "<rank>%d</rank><type>thread</type></location>\n", at->thread);
    if (closes) put(sink, "</locationgroup>\n");
    if (last || at[1].node != at->node) put(sink, "</systemtreenode>\n");
  }
  put(sink, "</systemtreenode>\n<topologies>\n");
  for (int i = 0; i < cube->topology_count; i++) putTopology(sink, &cube->topologies[i]);
  put(sink, "</topologies>\n</system>\n");
}

uint64_t sunTimerCubePrintAnchor(const sunTimerCube* cube, FILE* stream) {
  Sink sink = {stream, 0};
  put(&sink, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<cube version=\"4.4\">\n");
  putFacts(&sink, &cube->attributes, 0);
  put(&sink, "<doc><mirrors>");
  if (cube->mirror) put(&sink, "<murl>%s</murl>", cube->mirror);
  put(&sink, "</mirrors></doc>\n");
  putMetrics(&sink, cube);
  putProgram(&sink, cube);
  putSystem(&sink, cube);
  put(&sink, "</cube>\n");
  return sink.size;
}
