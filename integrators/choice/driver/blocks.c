/* Reads distributed vectors without their headers and libraries, which would bring MPI. */
#include "driver.h"

#ifdef __ELF__
/* It is there if the program has made such a vector. */
extern N_Vector N_VGetLocalVector_MPIPlusX(N_Vector vector) __attribute__((weak));

static N_Vector localVectorOf(N_Vector vector) {
  return N_VGetLocalVector_MPIPlusX ? N_VGetLocalVector_MPIPlusX(vector) : NULL;
}
#else
static N_Vector localVectorOf(N_Vector vector) {
  (void)vector;
  return NULL;
}
#endif

long long sunTimerBlockLength(N_Vector vector) {
  const N_Vector_ID id = N_VGetVectorID(vector);
  if (id == SUNDIALS_NVEC_PARALLEL) return *(const sunindextype*)vector->content; /* local_length */
  N_Vector local = id == SUNDIALS_NVEC_MPIPLUSX ? localVectorOf(vector) : NULL;
  return local && sunTimerIsOnHost(local) ? N_VGetLength(local) : -1;
}
