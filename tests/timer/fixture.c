/* What the recorder's tests share. */
#include "fixture.h"

#ifdef SUNTIMER_TEST_CLOCK
sunTimerTicks sunTimerTestClock;
#endif

static __thread sunTimerProfile* latest;

void forget(void) {
  sunTimerProfileFree(latest);
  latest = NULL;
}

static void checkTree(const sunTimerLocation* location) {
  double* inside = calloc((size_t)location->node_count, sizeof *inside);
  REQUIRE(inside);
  for (int i = location->node_count - 1; i >= 0; i--) {
    const sunTimerNode* node = &location->nodes[i];
    REQUIRE(node->parent < i && (node->parent >= 0) == (i > 0));
    REQUIRE(node->calls >= 0 && node->seconds >= 0 && inside[i] <= node->seconds * (1 + 1e-12));
    REQUIRE(0 <= node->min_seconds && node->min_seconds <= node->max_seconds);
    REQUIRE(node->max_seconds <= node->seconds);
    if (i > 0) inside[node->parent] += node->seconds;
  }
  free(inside);
}

const sunTimerProfile* look(void) {
  forget();
  latest = sunTimerSnapshot(-1);
  REQUIRE(latest && latest->location_count > 0);
  for (int i = 0; i < latest->location_count; i++) checkTree(&latest->locations[i]);
  for (int i = 0; i < latest->solver_count; i++) {
    const sunTimerTimeline* timeline = &latest->solvers[i].timeline;
    for (int j = 0; j < timeline->count; j++) {
      REQUIRE(timeline->intervals[j].t_begin <= timeline->intervals[j].t_end);
      REQUIRE(j == 0 || timeline->intervals[j - 1].t_end <= timeline->intervals[j].t_begin);
    }
  }
  return latest;
}

sunTimerNode nodeAt(const sunTimerProfile* profile, const char* path) {
  const sunTimerLocation* location = &profile->locations[0];
  int at = 0;
  for (int i = 1; *path && i < location->node_count; i++) {
    const size_t length = strcspn(path, "/");
    const sunTimerNode* node = &location->nodes[i];
    if (node->parent != at || strlen(node->name) != length ||
        strncmp(node->name, path, length) != 0)
      continue;
    at = i;
    path += length + (path[length] == '/');
  }
  return *path ? (sunTimerNode){.calls = -1} : location->nodes[at];
}

unsigned draw(unsigned long long* seed, unsigned bound) {
  *seed = *seed * 6364136223846793005ULL + 1442695040888963407ULL;
  return (unsigned)(*seed >> 33) % bound;
}

static void describe(void* mem, sunTimerSetup* setup) {
  const Toy* toy = mem;
  setup->method = toy->method ? toy->method : "toy";
  setup->unknowns = 3;
  setup->atol_min = 1e-9;
  setup->atol_max = 1e-6;
  setup->t = toy->t;
}

static void count(void* mem, long* counters) {
  counters[0] = ((const Toy*)mem)->steps;
  counters[1] = ((const Toy*)mem)->evaluations;
}

static void locate(void* mem, double* t, double* h) {
  *t = ((const Toy*)mem)->t;
  *h = ((const Toy*)mem)->h;
}

static unsigned long totalOf(const Toy* toy) {
  return (unsigned long)(toy->steps + toy->evaluations);
}

static unsigned long addChanges(void* mem, long* seen, long long* sums) {
  const Toy* toy = mem;
  sunTimerAddChange(toy->steps, &seen[0], &sums[0]);
  sunTimerAddChange(toy->evaluations, &seen[1], &sums[1]);
  return totalOf(toy);
}

static int isUnchanged(void* mem, const sunTimerSetup* before, unsigned long total) {
  sunTimerSetup setup;
  sunTimerSetupPreset(&setup);
  describe(mem, &setup);
  return totalOf(mem) == total && sunTimerSetupsAreAlike(&setup, before) &&
         sunTimerSameBits(setup.t, before->t);
}

static const char* const counter_names[] = {"steps", "rhs_evals"};
static const char* const missing[] = {"PRE_SOLVE", NULL};
const sunTimerPackage toy_package = {.name = "TOY",
                                     .release = "1.2.3",
                                     .probes = "patched",
                                     .missing = missing,
                                     .resumable = -1,
                                     .counter_names = counter_names,
                                     .counter_count = 2,
                                     .describe = describe,
                                     .count = count,
                                     .locate = locate,
                                     .add_changes = addChanges,
                                     .is_unchanged = isUnchanged};

static int evaluate(Toy* toy) {
  toy->evaluations++;
  pass(10);
  return toy->callback ? toy->callback(toy) : 0;
}

static int zeroCounters(Toy* toy) { return (int)(toy->steps = toy->evaluations = 0); }

static int attempt(Toy* toy) {
  SUNTIMER_ATTEMPT(toy);
  pass(1);
  const int result = SUNTIMER_CALL(toy, FEVAL, evaluate(toy));
  (void)SUNTIMER_CALL(toy, LS_SOLVE, pass(5));
  if (result > 0) {
    SUNTIMER_BLAME(toy, result);
    SUNTIMER_REJECT(toy, SUNTIMER_CAUSE_ERROR_TEST);
  }
  return result;
}

static int takeSteps(Toy* toy, int steps) {
  if (toy->zero_on_entry) (void)SUNTIMER_RECOUNT(toy, zeroCounters(toy));
  while (steps > 0) {
    const int result = attempt(toy);
    if (result < 0) return result;
    if (result > 0) continue;
    toy->t += toy->h;
    toy->steps++;
    steps--;
    SUNTIMER_STEP(toy, toy->t, toy->h, 2);
    if (toy->growth > 0) toy->h *= toy->growth;
  }
  return 0;
}

int toySolve(Toy* toy, int steps) {
  SUNTIMER_ENTER("Solve", toy, &toy_package, STEPS);
  return SUNTIMER_LEAVE(takeSteps(toy, steps));
}

int toyWrap(Toy* toy, int steps) {
  SUNTIMER_ENTER("Wrap", toy, &toy_package, OUTER);
  return SUNTIMER_LEAVE(SUNTIMER_CALL(toy, ADJOINT_REPLAY, toySolve(toy, steps)));
}
