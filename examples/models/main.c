/* Solves a model and prints the size of its solution over time. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "model.h"

#ifndef SUN_COMM_NULL
#define SUN_COMM_NULL NULL /* SUNDIALS 6 */
#endif

enum { OUTPUTS = 20, FEWEST = 50, MOST = 1000000 };

void* allocate(size_t count, size_t size) {
  void* memory = calloc(count ? count : 1, size);
  if (!memory) {
    fputs("out of memory\n", stderr);
    exit(1);
  }
  return memory;
}

double scatter(int index, int property) {
  uint64_t bits = ((uint64_t)index << 8) + (uint64_t)property + 1;
  for (int round = 0; round < 3; round++) {
    bits *= 0x9E3779B97F4A7C15U;
    bits ^= bits >> 29;
  }
  return ldexp((double)(bits >> 11), -53);
}

static int solve(const Model* model, N_Vector y) {
  double sum = 0;
  for (int output = 1; output <= OUTPUTS; output++) {
    if (integratorAdvance((sunrealtype)(model->end * output / OUTPUTS), y) < 0) return 1;
    sum += N_VDotProd(y, y);
  }
  printf("%d unknowns, root mean square %.7g", model->unknowns,
         sqrt(sum / OUTPUTS / model->unknowns));
  return 0;
}

int main(int argc, char** argv) {
  char* end = "";
  const long size = argc > 1 ? strtol(argv[1], &end, 10) : 1000;
  if (argc > 3 || *end || size < FEWEST || size > MOST) {
    fprintf(stderr, "usage: %s [UNKNOWNS, from %d to %d]\n", argv[0], FEWEST, MOST);
    return 2;
  }
  const Model model = modelCreate((int)size);
  SUNContext context = NULL;
  SUNContext_Create(SUN_COMM_NULL, &context);
  N_Vector y = N_VNew_Serial(model.unknowns, context);
  N_VConst(0, y);
  modelStart(N_VGetArrayPointer(y));

  Linear linear = linearCreate(&model, y, argc > 2 ? argv[2] : NULL);
  const int failed = integratorCreate(&model, y, &linear) || solve(&model, y);
  const long steps = integratorFree();
  if (!failed) printf(", %ld steps\n", steps);

  linearFree(&linear);
  N_VDestroy(y);
  SUNContext_Free(&context);
  modelFree();
  return failed;
}
