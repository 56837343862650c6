/* A profile as bytes. Each struct goes as it lies in memory, followed by what it points to. */
#include "pack.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "../status.h"
#include "../version.h"

/* Opens the bytes, and differs where the structs may. */
typedef struct {
  char version[16];
  int profile, node, solver;
} Layout;

static const Layout layout = {SUNTIMER_VERSION, sizeof(sunTimerProfile), sizeof(sunTimerNode),
                              sizeof(sunTimerSolver)};

typedef struct {
  char* bytes; /* NULL while only counting */
  size_t count;
} Packer;

static void put(Packer* packer, const void* data, size_t size) {
  if (packer->bytes && size) memcpy(packer->bytes + packer->count, data, size);
  packer->count += size;
}

static void putText(Packer* packer, const char* text) {
  if (text) put(packer, text, strlen(text) + 1);
}

static void putFacts(Packer* packer, const sunTimerFacts* facts) {
  for (int i = 0; i < facts->count; i++) {
    put(packer, &facts->items[i], sizeof *facts->items);
    putText(packer, facts->items[i].key);
    putText(packer, facts->items[i].text);
  }
}

static void putSolver(Packer* packer, const sunTimerSolver* solver) {
  put(packer, solver, sizeof *solver);
  putText(packer, solver->package);
  putText(packer, solver->method);
  putText(packer, solver->linear_solver);
  putText(packer, solver->preconditioner);
  putFacts(packer, &solver->settings);
  putFacts(packer, &solver->counters);
  for (int i = 0; i < solver->component_count; i++) putText(packer, solver->components[i].name);
  for (int i = 0; i < SUNTIMER_SIGN_COUNT; i++) putText(packer, solver->signs[i].name);
}

static void putLocation(Packer* packer, const sunTimerLocation* location) {
  put(packer, location, sizeof *location);
  putText(packer, location->host);
  for (int i = 0; i < location->node_count; i++) {
    put(packer, &location->nodes[i], sizeof *location->nodes);
    putText(packer, location->nodes[i].name);
  }
  for (int i = 0; i < location->tally_count; i++) {
    put(packer, &location->tallies[i], sizeof *location->tallies);
    putFacts(packer, &location->tallies[i].counters);
  }
}

static void putTopology(Packer* packer, const sunTimerTopology* topology) {
  const size_t row = (size_t)topology->ndims * sizeof(int);
  put(packer, topology, sizeof *topology);
  putText(packer, topology->name);
  put(packer, topology->sizes, row);
  put(packer, topology->periodic, row);
  put(packer, topology->places, (size_t)topology->place_count * (sizeof(int) + row));
}

static void putProfile(Packer* packer, const sunTimerProfile* profile) {
  put(packer, &layout, sizeof layout);
  put(packer, profile, sizeof *profile);
  putFacts(packer, &profile->meta);
  putFacts(packer, &profile->labels);
  putFacts(packer, &profile->values);
  putFacts(packer, &profile->warnings);
  putFacts(packer, &profile->missing);
  for (int i = 0; i < profile->failure_count; i++) {
    put(packer, &profile->failures[i], sizeof *profile->failures);
    putText(packer, profile->failures[i].entry);
  }
  for (int i = 0; i < profile->solver_count; i++) putSolver(packer, &profile->solvers[i]);
  for (int i = 0; i < profile->location_count; i++) putLocation(packer, &profile->locations[i]);
  for (int i = 0; i < profile->topology_count; i++) putTopology(packer, &profile->topologies[i]);
}

char* sunTimerPack(const sunTimerProfile* profile, int* count) {
  Packer packer = {NULL, 0};
  putProfile(&packer, profile);
  *count = (int)(packer.count & INT_MAX);
  packer = (Packer){packer.count <= INT_MAX ? malloc(packer.count) : NULL, 0};
  if (packer.bytes) putProfile(&packer, profile);
  return packer.bytes;
}

typedef struct {
  const char *at, *end;
  sunTimerProfile* profile;
  int cut_short;
} Unpacker;

/* Whether all has gone well so far. Only then is `data` filled. */
static int get(Unpacker* unpacker, void* data, size_t size) {
  if (size > (size_t)(unpacker->end - unpacker->at)) unpacker->cut_short = 1;
  if (unpacker->cut_short || unpacker->profile->failed) return 0;
  memcpy(data, unpacker->at, size);
  unpacker->at += size;
  return 1;
}

/* `sent` is the sender's pointer, which tells only whether there is a text. */
static const char* getText(Unpacker* unpacker, const char* sent) {
  if (!sent) return NULL;
  const char* text = unpacker->at;
  const char* last = memchr(text, 0, (size_t)(unpacker->end - text));
  unpacker->cut_short |= !last;
  unpacker->at = last ? last + 1 : text;
  return last ? sunTimerProfileString(unpacker->profile, text) : "";
}

/* Replaces the sender's list by one of the new profile. */
static sunTimerFacts getFacts(Unpacker* unpacker, sunTimerFacts sent) {
  sunTimerFacts facts = {.items = NULL};
  sunTimerFact fact;
  for (int i = 0; i < sent.count && get(unpacker, &fact, sizeof fact); i++) {
    const sunTimerFacts one = {.items = &fact, .count = 1};
    fact.key = getText(unpacker, fact.key);
    fact.text = getText(unpacker, fact.text);
    sunTimerFactsCopy(unpacker->profile, &facts, &one);
  }
  return facts;
}

static void getSolver(Unpacker* unpacker) {
  sunTimerSolver sent;
  if (!get(unpacker, &sent, sizeof sent)) return;
  sent.package = getText(unpacker, sent.package);
  sent.method = getText(unpacker, sent.method);
  sent.linear_solver = getText(unpacker, sent.linear_solver);
  sent.preconditioner = getText(unpacker, sent.preconditioner);
  sunTimerSolver* solver = sunTimerProfileSolver(unpacker->profile, sent.package, sent.method,
                                                 sent.linear_solver, sent.preconditioner);
  if (!solver || unpacker->cut_short || unpacker->profile->failed) return;
  sent.settings = getFacts(unpacker, sent.settings);
  sent.counters = getFacts(unpacker, sent.counters);
  for (int i = 0; i < sent.component_count; i++) {
    sent.components[i].name = getText(unpacker, sent.components[i].name);
  }
  for (int i = 0; i < SUNTIMER_SIGN_COUNT; i++) {
    sent.signs[i].name = getText(unpacker, sent.signs[i].name);
  }
  *solver = sent;
}

static void getFailure(Unpacker* unpacker) {
  sunTimerFailure sent;
  if (!get(unpacker, &sent, sizeof sent)) return;
  sent.entry = getText(unpacker, sent.entry);
  sunTimerProfileAddFailure(unpacker->profile, &sent);
}

static void getLocation(Unpacker* unpacker) {
  sunTimerLocation sent;
  sunTimerNode copy;
  sunTimerTally tally;
  if (!get(unpacker, &sent, sizeof sent)) return;
  sunTimerLocation* location = sunTimerProfileAddLocation(unpacker->profile, sent.rank, sent.thread,
                                                          getText(unpacker, sent.host));
  for (int i = 0; location && i < sent.node_count && get(unpacker, &copy, sizeof copy); i++) {
    copy.name = getText(unpacker, copy.name);
    sunTimerNode* node = sunTimerProfileAddNode(unpacker->profile, location, 0, NULL);
    if (node) *node = copy;
  }
  for (int i = 0; location && i < sent.tally_count && get(unpacker, &tally, sizeof tally); i++) {
    sunTimerFacts* counters = sunTimerProfileTally(unpacker->profile, location, tally.solver);
    if (counters) *counters = getFacts(unpacker, tally.counters);
  }
}

static void getTopology(Unpacker* unpacker) {
  sunTimerTopology sent;
  if (!get(unpacker, &sent, sizeof sent)) return;
  const char* name = getText(unpacker, sent.name);
  const size_t ndims = (size_t)sent.ndims;
  int* shape = calloc(3 * ndims + 1, sizeof *shape);
  if (!shape) {
    unpacker->profile->failed = 1;
    return;
  }
  int* place = shape + 2 * ndims;
  get(unpacker, shape, 2 * ndims * sizeof *shape);
  for (int i = 0; i < sent.place_count && get(unpacker, place, (ndims + 1) * sizeof *place); i++) {
    sunTimerProfilePlace(unpacker->profile, name, sent.ndims, shape, shape + ndims, place[0],
                         place + 1);
  }
  free(shape);
}

static void getProfile(Unpacker* unpacker) {
  sunTimerProfile* profile = unpacker->profile;
  sunTimerProfile sent;
  if (!get(unpacker, &sent, sizeof sent)) return;
  profile->wall_seconds = sent.wall_seconds;
  profile->executions = sent.executions;
  profile->visit_seconds = sent.visit_seconds;
  profile->tick_seconds = sent.tick_seconds;
  profile->traced = sent.traced;
  profile->complete = sent.complete;
  profile->sample = sent.sample;
  profile->jacobian_check = sent.jacobian_check;
  profile->meta = getFacts(unpacker, sent.meta);
  profile->labels = getFacts(unpacker, sent.labels);
  profile->values = getFacts(unpacker, sent.values);
  profile->warnings = getFacts(unpacker, sent.warnings);
  profile->missing = getFacts(unpacker, sent.missing);
  for (int i = 0; i < sent.failure_count; i++) getFailure(unpacker);
  for (int i = 0; i < sent.solver_count; i++) getSolver(unpacker);
  for (int i = 0; i < sent.location_count; i++) getLocation(unpacker);
  for (int i = 0; i < sent.topology_count; i++) getTopology(unpacker);
}

int sunTimerUnpack(const char* bytes, int count, sunTimerProfile** profile) {
  *profile = NULL;
  if (count < (int)sizeof layout || memcmp(bytes, &layout, sizeof layout) != 0) {
    return SUNTIMER_ERR_FORMAT;
  }
  Unpacker unpacker = {bytes + sizeof layout, bytes + count, sunTimerProfileCreate(), 0};
  if (!unpacker.profile) return SUNTIMER_ERR_MEMORY;
  getProfile(&unpacker);
  if (unpacker.profile->failed || unpacker.cut_short) {
    const int status = unpacker.profile->failed ? SUNTIMER_ERR_MEMORY : SUNTIMER_ERR_FORMAT;
    sunTimerProfileFree(unpacker.profile);
    return status;
  }
  *profile = unpacker.profile;
  return SUNTIMER_SUCCESS;
}
