/* The promises of profile.h that no single member can keep. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "members.h"

static void checkTimeline(Reader* reader, const sunTimerTimeline* timeline) {
  for (int i = 0; i < timeline->count; i++) {
    const sunTimerInterval* interval = &timeline->intervals[i];
    if (!isfinite(interval->t_begin) || !isfinite(interval->t_end) ||
        interval->t_begin > interval->t_end)
      refuse(reader, "timeline", "has an interval that is not finite, or ends before it begins");
    if (!(interval->h_min >= 0 && interval->h_max >= 0))
      refuse(reader, "timeline", "has a step size that is negative or not a number");
    if (i > 0 && interval->t_begin < interval[-1].t_end)
      refuse(reader, "timeline", "has intervals that overlap or are out of order");
  }
}

static void checkSolver(Reader* reader, sunTimerSolver* solver) {
  if (solver != sunTimerProfileSolver(reader->profile, solver->package, solver->method,
                                      solver->linear_solver, solver->preconditioner))
    refuse(reader, "package", "and the rest of the configuration repeat an earlier solver's");
  checkTimeline(reader, &solver->timeline);
  const int count = solver->component_count;
  solver->component_count = 0;
  for (int i = 0; i < count; i++) {
    const sunTimerComponent component = solver->components[i];
    sunTimerSolverAddComponent(reader->profile, solver, &component);
  }
}

static void checkTallies(Reader* reader, sunTimerLocation* location) {
  for (int i = 0; i < location->tally_count; i++) {
    const sunTimerTally* tally = &location->tallies[i];
    if (&tally->counters != sunTimerProfileTally(reader->profile, location, tally->solver))
      refuse(reader, "counters", "has one solver twice");
  }
}

static int byPlace(const void* left, const void* right) {
  const sunTimerLocation *a = left, *b = right;
  return a->rank != b->rank ? a->rank - b->rank : a->thread - b->thread;
}

static void sortLocations(Reader* reader) {
  sunTimerProfile* profile = reader->profile;
  if (profile->location_count > 1)
    qsort(profile->locations, (size_t)profile->location_count, sizeof(sunTimerLocation), byPlace);
  for (int i = 1; i < profile->location_count; i++) {
    if (byPlace(&profile->locations[i - 1], &profile->locations[i]) == 0)
      refuse(reader, "locations", "has the same rank and thread twice");
  }
}

static int byRank(const void* a, const void* b) {
  return ((const sunTimerPosition*)a)->rank - ((const sunTimerPosition*)b)->rank;
}

static void checkTopology(Reader* reader, sunTimerTopology* topology) {
  static const char one_each[] = "must have one number for each dimension";
  const sunTimerIndices* sizes = &topology->sizes;
  sunTimerPosition* places = topology->places;
  if (!sizes->count) refuse(reader, "sizes", "must have at least one dimension");
  for (int d = 0; d < sizes->count; d++) {
    if (!sizes->values[d]) refuse(reader, "sizes", "must be at least 1");
  }
  if (topology->periodic.count != sizes->count) refuse(reader, "periodic", one_each);
  if (places) qsort(places, (size_t)topology->place_count, sizeof *places, byRank);
  for (int i = 0; places && i < topology->place_count; i++) {
    if (i > 0 && places[i - 1].rank == places[i].rank)
      refuse(reader, "places", "has one rank twice");
    if (places[i].coords.count != sizes->count) refuse(reader, "coords", one_each);
    for (int d = 0; d < sizes->count; d++) {
      if (places[i].coords.values[d] >= sizes->values[d])
        refuse(reader, "coords", "must be below \"sizes\"");
    }
  }
}

/* Adds the failures anew, which joins those that are alike. One without a count came once. */
static void joinFailures(Reader* reader, const json_t* objects) {
  sunTimerProfile* profile = reader->profile;
  sunTimerFailure* failures = profile->failures;
  profile->failures = NULL;
  profile->failure_count = 0;
  for (size_t i = 0; i < json_array_size(objects); i++) {
    if (strlen(failures[i].entry) > SUNTIMER_MAX_ENTRY_NAME)
      refuse(reader, "entry", "of a failure is longer than 64 bytes");
    if (!json_object_get(json_array_get(objects, i), "count")) failures[i].count = 1;
    sunTimerProfileAddFailure(profile, &failures[i]);
  }
  free(failures);
}

void checkRun(Reader* reader, const json_t* run) {
  sunTimerProfile* profile = reader->profile;
  if (profile->executions < 1) refuse(reader, "executions", "must be at least 1");
  if (json_object_get(run, "jacobian_check") && !profile->jacobian_check.verdict)
    refuse(reader, "verdict", "must be right, approximate or wrong");
  reader->part = "solvers";
  for (reader->index = 0; reader->index < (size_t)profile->solver_count; reader->index++)
    checkSolver(reader, &profile->solvers[reader->index]);
  reader->part = "locations";
  for (reader->index = 0; reader->index < (size_t)profile->location_count; reader->index++)
    checkTallies(reader, &profile->locations[reader->index]);
  reader->part = "topologies";
  for (reader->index = 0; reader->index < (size_t)profile->topology_count; reader->index++)
    checkTopology(reader, &profile->topologies[reader->index]);
  reader->part = NULL;
  sortLocations(reader);
  joinFailures(reader, json_object_get(run, "failures"));
}
