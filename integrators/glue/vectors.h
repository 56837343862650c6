/* Reads solvers' vectors without changing them and without communication. */
#ifndef SUNTIMER_VECTORS_H
#define SUNTIMER_VECTORS_H

#include <math.h>

#include <nvector/nvector_manyvector.h>
#include <sundials/sundials_math.h>

/* Before release 7 the packages are compiled without MPI's headers. */
#if SUNDIALS_VERSION_MAJOR >= 7 && SUNDIALS_MPI_ENABLED
#define SUNTIMER_MPI_VECTORS
#include <nvector/nvector_mpimanyvector.h>
#endif

static inline N_Vector_ID sunTimerVectorId(N_Vector v) {
  return v->ops->nvgetvectorid ? v->ops->nvgetvectorid(v) : SUNDIALS_NVEC_CUSTOM;
}

/* The global length, or -1. A user's distributed vector might communicate to find it. */
static inline double sunTimerLength(N_Vector v) {
  if (!v || !v->ops->nvgetlength) return -1;
  if (v->ops->nvgetcommunicator && sunTimerVectorId(v) == SUNDIALS_NVEC_CUSTOM) return -1;
  return (double)v->ops->nvgetlength(v);
}

/* This process's elements and their number, or NULL where they may not be on the host. */
static inline const SUNTIMER_REAL* sunTimerHostData(N_Vector v, sunindextype* length) {
  N_Vector_ID id = sunTimerVectorId(v);
  if (id != SUNDIALS_NVEC_SERIAL && id != SUNDIALS_NVEC_PARALLEL && id != SUNDIALS_NVEC_OPENMP &&
      id != SUNDIALS_NVEC_PTHREADS) {
    return NULL;
  }
  *length = *(const sunindextype*)v->content; /* the first member in all four */
  return v->ops->nvgetarraypointer(v);
}

/* The parts of a ManyVector and their number, or NULL for another vector. */
static inline N_Vector* sunTimerParts(N_Vector v, sunindextype* count) {
  N_Vector_ID id = sunTimerVectorId(v);
  if (id == SUNDIALS_NVEC_MANYVECTOR) {
    *count = ((N_VectorContent_ManyVector)v->content)->num_subvectors;
    return ((N_VectorContent_ManyVector)v->content)->subvec_array;
  }
#ifdef SUNTIMER_MPI_VECTORS
  if (id == SUNDIALS_NVEC_MPIMANYVECTOR || id == SUNDIALS_NVEC_MPIPLUSX) {
    *count = ((N_VectorContent_MPIManyVector)v->content)->num_subvectors;
    return ((N_VectorContent_MPIManyVector)v->content)->subvec_array;
  }
#endif
  return NULL;
}

/* The extremes of the elements seen so far. */
typedef struct {
  SUNTIMER_REAL least, largest;
  long long largest_at, seen;
} sunTimerExtremes;

/* Takes in |v * weights| wherever mask > 0; those two may be NULL. Returns 0 where some of the data
 * is out of reach. The solver's norm has formed the same products, and the comparisons are quiet,
 * so no new floating-point flag is raised. */
static inline int sunTimerScan(N_Vector v, N_Vector weights, N_Vector mask, sunTimerExtremes* out) {
  sunindextype n = 0;
  const SUNTIMER_REAL* x = sunTimerHostData(v, &n);
  if (!x) {
    N_Vector* parts = sunTimerParts(v, &n);
    N_Vector* weight_parts = weights ? sunTimerParts(weights, &n) : NULL;
    N_Vector* mask_parts = mask ? sunTimerParts(mask, &n) : NULL;
    for (sunindextype i = 0; parts && i < n; i++) {
      if (!sunTimerScan(parts[i], weight_parts ? weight_parts[i] : NULL,
                        mask_parts ? mask_parts[i] : NULL, out)) {
        return 0;
      }
    }
    return parts != NULL;
  }
  const SUNTIMER_REAL* w = weights ? weights->ops->nvgetarraypointer(weights) : NULL;
  const SUNTIMER_REAL* m = mask ? mask->ops->nvgetarraypointer(mask) : NULL;
  for (sunindextype i = 0; i < n; i++) {
    if (m && !isgreater(m[i], (SUNTIMER_REAL)0)) continue;
    SUNTIMER_REAL size = SUNRabs(w ? x[i] * w[i] : x[i]);
    if (isless(size, out->least)) out->least = size;
    if (isgreater(size, out->largest)) {
      out->largest = size;
      out->largest_at = out->seen + i;
    }
  }
  out->seen += n;
  return 1;
}

/* The local index of the largest weighted error, or -1 if that times `scale` is not above 1: the
 * test then failed on another process, or on something other than the state. */
static inline long long sunTimerWorst(N_Vector error, N_Vector weights, N_Vector mask,
                                      double scale) {
  sunTimerExtremes found = {0, 0, -1, 0};
  if (!sunTimerScan(error, weights, mask, &found)) return -1;
  return isgreater((double)found.largest * scale, 1.0) ? found.largest_at : -1;
}

#endif
