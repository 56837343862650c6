/* Fills the table of SUNDIALS' functions, and calls those that take indices. */
#include "functions.h"

#include <stdint.h>

const char* sunTimerFunctionsFind(sunTimerFunctions* functions, int index_bytes,
                                  sunTimerNeeds needs, const char* constructor, sunTimerFinder find,
                                  const void* library) {
  const char* missing = NULL;
  *functions = (sunTimerFunctions){.index_bytes = index_bytes};
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FIND(result, name, parameters)                                                             \
  functions->name = (result(*) parameters)find(library, #name);                                    \
  if (!functions->name) missing = #name;
  /* NOLINTEND(bugprone-macro-parentheses) */
  CHOICE_FUNCTIONS(FIND)
  if (needs == CHOICE_NEEDS_KLU) {
    CHOICE_KLU_FUNCTIONS(FIND)
  } else if (needs == CHOICE_NEEDS_ORDERINGS) {
    CHOICE_ORDERING_FUNCTIONS(FIND)
  }
#undef FIND
  functions->constructor = find(library, constructor);
  return functions->constructor ? missing : constructor;
}

/* Expands CALL with the type of an index. */
#define WITH_INDEX(CALL) (functions->index_bytes == 4 ? CALL(int32_t) : CALL(int64_t))

void* sunTimerNewDense(const sunTimerFunctions* functions, long long n, void* context) {
#define CALL(I) ((void* (*)(I, I, void*))functions->SUNDenseMatrix)((I)n, (I)n, context)
  return WITH_INDEX(CALL);
#undef CALL
}

void* sunTimerNewBand(const sunTimerFunctions* functions, long long n, long long upper,
                      long long lower, void* context) {
#define CALL(I)                                                                                    \
  ((void* (*)(I, I, I, I, void*))functions->SUNBandMatrixStorage)((I)n, (I)upper, (I)lower,        \
                                                                  (I)(upper + lower), context)
  return WITH_INDEX(CALL);
#undef CALL
}

void* sunTimerNewSparse(const sunTimerFunctions* functions, long long n, long long nonzeros,
                        int by_rows, void* context) {
#define CALL(I)                                                                                    \
  ((void* (*)(I, I, I, int, void*))functions->SUNSparseMatrix)((I)n, (I)n, (I)nonzeros, by_rows,   \
                                                               context)
  return WITH_INDEX(CALL);
#undef CALL
}

int sunTimerRestartKlu(const sunTimerFunctions* functions, void* solver, void* matrix,
                       int nonzeros) {
  enum { REINIT_FULL = 1 };
#define CALL(I)                                                                                    \
  ((int (*)(void*, void*, I, int))functions->SUNLinSol_KLUReInit)(solver, matrix, nonzeros,        \
                                                                  REINIT_FULL)
  return WITH_INDEX(CALL);
#undef CALL
}

int sunTimerUseBandPreconditioner(const sunTimerFunctions* functions,
                                  const sunTimerIntegrator* integrator, long long n,
                                  long long upper, long long lower,
                                  sunTimerCallback local_residual) {
  const sunTimerCallback init = integrator->band_preconditioner;
#define BAND(I) ((int (*)(void*, I, I, I))init)(integrator->mem, (I)n, (I)upper, (I)lower)
  /* IDA has no band preconditioner, but on one process the band-block-diagonal one is just that. */
#define BLOCKS(I)                                                                                  \
  ((int (*)(void*, I, I, I, I, I, sunTimerReal, sunTimerCallback, sunTimerCallback))init)(         \
      integrator->mem, (I)n, (I)upper, (I)lower, (I)upper, (I)lower, 0, local_residual, NULL)
  return local_residual ? WITH_INDEX(BLOCKS) : WITH_INDEX(BAND);
#undef BAND
#undef BLOCKS
}

int sunTimerFitsIndex(int index_bytes, double entries) {
  return entries <= (index_bytes == 4 ? (double)INT32_MAX : (double)INT64_MAX);
}
