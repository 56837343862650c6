/* A made-up profile with something in every part, and a writer's output as bytes. */
#ifndef SUNTIMER_MADE_UP_H
#define SUNTIMER_MADE_UP_H

#include "../timer/check.h"
#include "write/write.h"

static inline void addMadeUpSolver(sunTimerProfile* profile, const char* linear_solver) {
  const sunTimerComponent named = {3, 0, 9, "ozone"}, unnamed = {4, 0, 2, NULL};
  sunTimerSolver* solver = sunTimerProfileSolver(profile, "CVODE", "BDF", linear_solver, "none");
  sunTimerFactWiden(profile, &solver->settings, "rtol", 1e-6, 1e-4);
  sunTimerFactWiden(profile, &solver->settings, "krylov_dimension", 5, 5);
  sunTimerFactAdd(profile, &solver->counters, "steps", 100);
  sunTimerFactAdd(profile, &solver->counters, "time", 7);
  sunTimerSolverAddComponent(profile, solver, &named);
  sunTimerSolverAddComponent(profile, solver, &unnamed);
  solver->rejected[SUNTIMER_CAUSE_ERROR_TEST] = (sunTimerCost){2, 0.5};
  solver->timeline.intervals[solver->timeline.count++] =
      (sunTimerInterval){.t_end = 1, .seconds = 2, .steps = 100};
}

/* Node i has i + 1 calls. The tree is deep enough to tell the orders of a CUBE file's rows apart:
 * run( CVode( LS_SOLVE( ATIMES ), FEVAL ), CVode( ROOT_FUNCTION ) ). */
static inline void addMadeUpTree(sunTimerProfile* profile, sunTimerLocation* location) {
  static const sunTimerNode nodes[] = {
      {"run", -1, -1, 0, 1, 64, 64, 64},      {"CVode", 0, 0, 1, 2, 32, 12, 20},
      {"LS_SOLVE", 1, -1, 0, 3, 16, 5, 6},    {"ATIMES", 2, -1, 0, 4, 8, 1, 3},
      {"FEVAL", 1, -1, 0, 5, 4, 0.5, 1},      {"CVode", 0, 1, 1, 6, 2, 0.25, 0.5},
      {"ROOT_FUNCTION", 5, -1, 0, 7, 1, 0, 1}};
  for (size_t i = 0; i < sizeof nodes / sizeof *nodes; i++) {
    sunTimerNode* node = sunTimerProfileAddNode(profile, location, 0, NULL);
    *node = nodes[i];
    node->name = sunTimerProfileString(profile, nodes[i].name);
  }
  sunTimerFactAdd(profile, sunTimerProfileTally(profile, location, 0), "steps", 100);
}

/* One rank of four, with one thread. */
static inline sunTimerProfile* madeUpProfile(int rank) {
  const int sizes[] = {2, 2}, periodic[] = {1, 0}, coords[] = {rank / 2, rank % 2};
  sunTimerProfile* profile = sunTimerProfileCreate();
  REQUIRE(profile);
  profile->wall_seconds = 64 + rank;
  profile->visit_seconds = 2e-8;
  profile->tick_seconds = 1e-9;
  profile->traced = 1;
  sunTimerFactSetText(profile, &profile->meta, "clock", "monotonic");
  sunTimerFactSetText(profile, &profile->meta, "sundials_version", "7.1.1");
  sunTimerFactSetValue(profile, &profile->meta, "ranks", 4);
  sunTimerFactSetText(profile, &profile->labels, "note", "<a\n&\xef\xbf\xbe>");
  sunTimerFactSetValue(profile, &profile->values, "error", 0.1);
  sunTimerFactSetValue(profile, &profile->warnings, "lost", 1);
  addMadeUpSolver(profile, "spgmr");
  addMadeUpSolver(profile, "band");
  addMadeUpTree(profile, sunTimerProfileAddLocation(profile, rank, 0, rank % 2 ? "odd" : "even"));
  sunTimerProfilePlace(profile, "grid", 2, sizes, periodic, rank, coords);
  REQUIRE(!profile->failed);
  return profile;
}

typedef struct {
  int status;
  size_t size;
  char bytes[1 << 17]; /* and then a zero */
} Output;

/* `scratch` names a file that no other test uses. */
static inline void capture(sunTimerWriter writer, const sunTimerProfile* profile,
                           const char* scratch, Output* output) {
  FILE* stream = fopen(scratch, "w+b");
  REQUIRE(stream);
  output->status = writer(profile, stream);
  rewind(stream);
  output->size = fread(output->bytes, 1, sizeof output->bytes, stream);
  REQUIRE(output->size < sizeof output->bytes);
  output->bytes[output->size] = 0;
  fclose(stream);
  remove(scratch);
}

#endif
