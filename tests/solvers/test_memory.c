/* Memory after ten million steps is that after ten thousand. */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

#include "fixtures/truth.h"

static size_t heapBytes(void) {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

/* All that the process has mapped, in case the memory does not come from malloc. */
static long mappedPages(void) {
  char line[128] = "";
  FILE* file = fopen("/proc/self/statm", "r");
  assert_non_null(file);
  assert_non_null(fgets(line, sizeof line, file));
  fclose(file);
  return strtol(line, NULL, 10);
}

/* A hundred steps make one time unit. */
static void takeSteps(Solver* solver, long steps) {
  assert_at_most(0, solverAdvance(solver, (sunrealtype)steps / 100));
  assert_near(solverCounters(solver).steps, steps, 100);
}

static void tenMillionSteps(void** state) {
  Model model = {.size = 1, .parameters = {0, 1}};
  const Setup setup = {
      .linear_solver = "dense", .analytic = 1, .max_step = SUN_RCONST(0.01), .max_steps = 20000000};
  Solver* solver = solverCreate(tested, &setup, &model);
  takeSteps(solver, 10000);
  const long pages = mappedPages();
  const size_t bytes = heapBytes();
  takeSteps(solver, 10000000);
  assert_at_most(mappedPages(), pages);
  assert_at_most(heapBytes(), bytes);
  freeAndCheck(solver);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(tenMillionSteps)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
