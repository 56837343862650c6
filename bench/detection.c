/* Prints the seconds that the first Jacobian of the transport model takes, with its detection and
 * colouring, and the most bytes that are allocated for it at any evaluation. */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "../examples/models/model.h"
#include "sparse/jacobian.h"

static size_t most_bytes;

static size_t bytesInUse(void) {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

static int evaluate(void* context, sunrealtype* y, sunrealtype* yp, sunrealtype* f) {
  (void)context;
  const size_t bytes = bytesInUse();
  if (bytes > most_bytes) most_bytes = bytes;
  modelFunction(0, y, yp, f);
  return 0;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const Model model = modelCreate((int)strtol(argv[1], NULL, 10));
  const size_t n = (size_t)model.unknowns;
  sunrealtype* y = calloc(3 * n, sizeof *y);
  if (!y) return 1;
  sunrealtype* f = y + n;
  sunrealtype* weights = y + 2 * n;
  modelStart(y);
  modelFunction(0, y, NULL, f);
  for (size_t i = 0; i < n; i++) weights[i] = 1 / (model.rtol * y[i] + model.atol);

  const sunTimerModel function = {.unknowns = model.unknowns, .evaluate = evaluate};
  const sunTimerState state = {.y = y, .f = f, .weights = weights, .shift = 1};
  sunTimerJacobian jacobian;
  const size_t before = bytesInUse();
  const double start = now();
  const int failed =
      sunTimerJacobianCreate(&jacobian, &function) || sunTimerJacobianUpdate(&jacobian, &state);
  printf("%.6f %zu\n", now() - start, most_bytes - before);
  sunTimerJacobianFree(&jacobian);
  free(y);
  return failed;
}
