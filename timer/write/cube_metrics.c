/* The metric tree of a CUBE file, and the chain in it to which each call path belongs. */
#include <string.h>

#include "cube.h"

#define TOP(timer)                                                                                 \
  { SUNTIMER_BUILTIN_##timer, -1 }
#define UNDER(parent, timer)                                                                       \
  { SUNTIMER_BUILTIN_##timer, SUNTIMER_BUILTIN_##parent }

/* The metrics below `time`, in pre-order. A phase such as NONLINEAR_SOLVE holds parts of several
 * of them, so it has no place in a tree and shows in the call tree alone. */
static const struct {
  int timer, parent;
} tree[] = {
    TOP(FEVAL),
    TOP(LS_SETUP),
    UNDER(LS_SETUP, JACOBIAN_GENERATION),
    UNDER(JACOBIAN_GENERATION, FEVAL_JACOBIAN_GENERATION),
    UNDER(LS_SETUP, JACOBIAN_FACTORIZATION),
    UNDER(JACOBIAN_FACTORIZATION, KLU_ANALYZE),
    UNDER(JACOBIAN_FACTORIZATION, KLU_FACTOR),
    UNDER(JACOBIAN_FACTORIZATION, KLU_REFACTOR),
    UNDER(LS_SETUP, PRE_SETUP),
    UNDER(PRE_SETUP, FEVAL_PRE_SETUP),
    UNDER(PRE_SETUP, PRE_COMMUNICATION),
    UNDER(LS_SETUP, LINEAR_SYSTEM),
    TOP(LS_SOLVE),
    UNDER(LS_SOLVE, ATIMES),
    UNDER(ATIMES, FEVAL_LS_SOLVE),
    UNDER(LS_SOLVE, PRE_SOLVE),
    UNDER(LS_SOLVE, JTIMES_SETUP),
    TOP(ROOT_FUNCTION),
    TOP(QUADRATURE_RHS),
    TOP(SENSITIVITY_RHS),
    UNDER(SENSITIVITY_RHS, FEVAL_SENSITIVITY),
    TOP(QUADRATURE_SENSITIVITY_RHS),
    TOP(MASS_SETUP),
    UNDER(MASS_SETUP, MASS_GENERATION),
    UNDER(MASS_SETUP, MASS_PRE_SETUP),
    TOP(MASS_TIMES),
    TOP(MASS_SOLVE),
    UNDER(MASS_SOLVE, MASS_PRE_SOLVE),
    TOP(PROJECTION),
    TOP(RELAXATION),
    TOP(DOMINANT_EIGENVALUE),
    TOP(ERROR_WEIGHTS),
    TOP(USER_HOOK),
};

enum { TREE_SIZE = sizeof tree / sizeof *tree, NO_METRIC = -2 };

static int parentOf(int timer) {
  for (int i = 0; i < TREE_SIZE; i++) {
    if (tree[i].timer == timer) return tree[i].parent;
  }
  return NO_METRIC;
}

int sunTimerCubeWithin(int inner, int outer) {
  while (inner >= 0 && inner != outer) inner = parentOf(inner);
  return inner == outer;
}

/* A timer takes its time further down its caller's chain, and never into another chain: all that a
 * preconditioner does is the preconditioner's, a whole solve included. A chain starts at its top,
 * so that a program's own call of KLU does not pass for a linear system setup. */
static int chainOf(int timer, int callers) {
  if (timer < 0) return callers;
  const int fits = callers < 0 ? parentOf(timer) == -1 : sunTimerCubeWithin(timer, callers);
  return fits ? timer : callers;
}

/* Returns the new metric's index. Its `url` comes as the name of an anchor in the manual. */
static int add(sunTimerCube* cube, sunTimerCubeMetric metric) {
  metric.url = sunTimerCubeText(cube, "@mirror@cube.md#%s", metric.url);
  cube->metrics[cube->metric_count] = metric;
  return cube->metric_count++;
}

static int addBasic(sunTimerCube* cube, const char* name, const char* title,
                    const char* description, sunTimerCubeKind kind) {
  return add(cube, (sunTimerCubeMetric){name, title, description, name, kind, -1, -1, NULL});
}

/* The classic timers are in every file, and the others where they have time. */
static void addTimers(sunTimerCube* cube, int time) {
  int metric_of[SUNTIMER_BUILTIN_COUNT] = {0};
  char used[SUNTIMER_BUILTIN_COUNT] = {0};
  for (int i = 0; i < cube->summary->path_count; i++) {
    for (int timer = cube->chains[i]; timer >= 0; timer = parentOf(timer)) used[timer] = 1;
  }
  for (int i = 0; i < TREE_SIZE; i++) {
    const int timer = tree[i].timer;
    const sunTimerTerm* term = &sunTimerBuiltins[timer];
    char lower[64] = {0};
    if (timer >= SUNTIMER_CLASSIC_COUNT && !used[timer]) continue;
    for (size_t c = 0; term->name[c] && c + 1 < sizeof lower; c++) {
      const char letter = term->name[c];
      lower[c] = (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
    }
    const char* name = sunTimerProfileString(cube->store, lower);
    const int parent = tree[i].parent < 0 ? time : metric_of[tree[i].parent];
    const sunTimerCubeMetric metric = {
        name, name, term->description, name, SUNTIMER_CUBE_SECONDS, parent, timer, NULL};
    metric_of[timer] = add(cube, metric);
  }
}

/* Solvers that have a counter of the same name share its metric. */
static void addCounter(sunTimerCube* cube, const char* counter) {
  const char* name = counter;
  for (int i = 0; i < cube->metric_count; i++) {
    if (cube->metrics[i].counter == counter) return;
    if (strcmp(cube->metrics[i].name, name) == 0) name = sunTimerCubeText(cube, "%s_count", name);
  }
  const char* description = sunTimerCubeText(cube, "SUNDIALS' own count of %s", counter);
  const sunTimerCubeMetric metric = {
      name, name, description, "solver-counters", SUNTIMER_CUBE_COUNT, -1, -1, counter};
  add(cube, metric);
}

void sunTimerCubeMapMetrics(sunTimerCube* cube) {
  const sunTimerProfile* profile = cube->profile;
  size_t most = 4 + TREE_SIZE;
  for (int i = 0; i < profile->solver_count; i++)
    most += (size_t)profile->solvers[i].counters.count;
  cube->metrics = sunTimerCubeArray(cube, most, sizeof *cube->metrics);
  cube->chains = sunTimerCubeArray(cube, (size_t)cube->summary->path_count, sizeof *cube->chains);
  if (cube->store->failed) return;

  for (int i = 0; i < cube->summary->path_count; i++) {
    const sunTimerPath* path = &cube->summary->paths[i];
    cube->chains[i] = i == 0 ? -1 : chainOf(path->builtin, cube->chains[path->parent]);
  }
  addBasic(cube, "visits", "Visits", "Number of visits", SUNTIMER_CUBE_COUNT);
  const int on_cpu = strcmp(sunTimerFactText(&profile->meta, "clock"), "cpu") == 0;
  const int time = addBasic(cube, "time", "Time", on_cpu ? "CPU time" : "Wall-clock time",
                            SUNTIMER_CUBE_SECONDS);
  addTimers(cube, time);
  addBasic(cube, "min_time", "Minimum Inclusive Time", "The shortest visit, callees included",
           SUNTIMER_CUBE_MINIMUM);
  addBasic(cube, "max_time", "Maximum Inclusive Time", "The longest visit, callees included",
           SUNTIMER_CUBE_MAXIMUM);
  for (int i = 0; i < profile->solver_count; i++) {
    const sunTimerFacts* counters = &profile->solvers[i].counters;
    for (int j = 0; j < counters->count; j++) addCounter(cube, counters->items[j].key);
  }
}
