#include "operations.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

#include "sparse/kernels/kernels.h"
#include "sundials/call/layouts.h"

static const sunTimerKernels* kernels;

#define INDEX int32_t
#define NAMED(name) name##32
#include "for_index.h"
#undef INDEX
#undef NAMED

#define INDEX int64_t
#define NAMED(name) name##64
#include "for_index.h"

/* A sunTimerFinder by which the layouts go on knowing a vector that has our operations. */
static sunTimerCallback findProof(const void* operations, const char* name) {
  const int is_proof = strcmp(name, "N_VLinearSum_Serial") == 0;
  return is_proof ? ((const sunTimerOperations*)operations)->vector.LinearSum : NULL;
}

static void prepare(void) {
  kernels = sunTimerKernelsAt(0);
  sunTimerLayoutsLearn(findProof, &operations64);
  sunTimerLayoutsLearn(findProof, &operations32);
}

const sunTimerOperations* kernelOperations(int index_bytes) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, prepare);
  return index_bytes == sizeof(int32_t) ? &operations32 : &operations64;
}
