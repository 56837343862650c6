/* Reads solvers' vectors without changing them and without communication.
 *
 * A vector's kind may be the user's. Any vector may claim an id, and any optional operation may be
 * NULL or be left over from a table that was copied. So its content is read only if its N_VScale,
 * which every solver calls, is SUNDIALS' own function for that content. Otherwise it is read
 * through its operations, or not at all. */
#ifndef SUNTIMER_VECTORS_H
#define SUNTIMER_VECTORS_H

#include <math.h>

#include <nvector/nvector_manyvector.h>
#include <nvector/nvector_serial.h>
#include <sundials/sundials_math.h>

/* Before release 7 the packages are compiled without MPI's headers. */
#if SUNDIALS_VERSION_MAJOR >= 7 && SUNDIALS_MPI_ENABLED
#define SUNTIMER_MPI_VECTORS
#include <nvector/nvector_mpimanyvector.h>
#endif

/* Whether `v` has the content of a kind whose library the package does not link. */
#if defined(__GNUC__) && defined(__ELF__)
extern __typeof__(N_VScale) N_VScale_ManyVector __attribute__((weak, visibility("default")));
extern __typeof__(N_VScale) N_VScale_MPIManyVector __attribute__((weak, visibility("default")));
extern __typeof__(N_VScale) N_VScale_Parallel __attribute__((weak, visibility("default")));
#define SUNTIMER_IS_KIND(v, kind) ((v)->ops->nvscale && (v)->ops->nvscale == N_VScale_##kind)
#elif defined(__APPLE__)
#include <dlfcn.h>
#define SUNTIMER_IS_KIND(v, kind)                                                                  \
  ((v)->ops->nvscale && (void*)(v)->ops->nvscale == dlsym(RTLD_DEFAULT, "N_VScale_" #kind))
#else
#define SUNTIMER_IS_KIND(v, kind) 0
#endif

static inline int sunTimerIsSerial(N_Vector v) { return v->ops->nvscale == N_VScale_Serial; }

static inline N_Vector_ID sunTimerVectorId(N_Vector v) {
  return v->ops->nvgetvectorid ? v->ops->nvgetvectorid(v) : SUNDIALS_NVEC_CUSTOM;
}

/* The global length, or -1. A user's distributed vector might communicate to find it. */
static inline double sunTimerLength(N_Vector v) {
  if (!v) return -1;
  if (SUNTIMER_LIKELY(sunTimerIsSerial(v))) return (double)NV_LENGTH_S(v);
  if (!v->ops->nvgetlength || v->ops->nvgetlength == N_VGetLength_Serial) return -1;
  if (v->ops->nvgetcommunicator && sunTimerVectorId(v) == SUNDIALS_NVEC_CUSTOM) return -1;
  return (double)v->ops->nvgetlength(v);
}

/* The number of this process's elements in a vector that says they are on the host, or -1. */
static inline sunindextype sunTimerHostLength(N_Vector v) {
  switch (sunTimerVectorId(v)) {
  case SUNDIALS_NVEC_SERIAL:
  case SUNDIALS_NVEC_OPENMP:
  case SUNDIALS_NVEC_PTHREADS:
    return v->ops->nvgetcommunicator ? -1 : (sunindextype)sunTimerLength(v);
  case SUNDIALS_NVEC_PARALLEL:
    if (SUNTIMER_IS_KIND(v, Parallel)) return *(const sunindextype*)v->content; /* local_length */
    return -1;
  default: return -1;
  }
}

/* This process's elements and their number, or NULL where they are out of reach. */
static inline const sunrealtype* sunTimerHostData(N_Vector v, sunindextype* length) {
  *length = sunTimerHostLength(v);
  if (*length < 0) return NULL;
  if (sunTimerIsSerial(v)) return NV_DATA_S(v);
  if (!v->ops->nvgetarraypointer || v->ops->nvgetarraypointer == N_VGetArrayPointer_Serial) {
    return NULL;
  }
  return v->ops->nvgetarraypointer(v);
}

/* The parts of a ManyVector and their number, or NULL for another vector. */
static inline N_Vector* sunTimerParts(N_Vector v, sunindextype* count) {
  if (SUNTIMER_IS_KIND(v, ManyVector)) {
    *count = ((N_VectorContent_ManyVector)v->content)->num_subvectors;
    return ((N_VectorContent_ManyVector)v->content)->subvec_array;
  }
#ifdef SUNTIMER_MPI_VECTORS
  if (SUNTIMER_IS_KIND(v, MPIManyVector)) { /* MPIPlusX is one too */
    *count = ((N_VectorContent_MPIManyVector)v->content)->num_subvectors;
    return ((N_VectorContent_MPIManyVector)v->content)->subvec_array;
  }
#endif
  return NULL;
}

/* The extremes of the elements seen so far. */
typedef struct {
  sunrealtype least, largest;
  long long largest_at, seen;
} sunTimerExtremes;

static inline void sunTimerScanElements(const sunrealtype* x, sunindextype n,
                                        sunTimerExtremes* out) {
  for (sunindextype i = 0; i < n; i++) {
    const sunrealtype size = SUNRabs(x[i]);
    if (isless(size, out->least)) out->least = size;
    if (!isgreater(size, out->largest)) continue;
    out->largest = size;
    out->largest_at = out->seen + i;
  }
}

/* Runs at each failed error test, so it looks for the largest only. */
static inline void sunTimerScanProducts(const sunrealtype* x, const sunrealtype* w,
                                        const sunrealtype* m, sunindextype n,
                                        sunTimerExtremes* out) {
  sunrealtype largest = out->largest;
  for (sunindextype i = 0; i < n; i++) {
    const sunrealtype size = SUNRabs(x[i] * w[i]);
    if (SUNTIMER_LIKELY(!isgreater(size, largest))) continue;
    if (m && !isgreater(m[i], (sunrealtype)0)) continue;
    largest = size;
    out->largest_at = out->seen + i;
  }
  out->largest = largest;
}

/* sunTimerScan for vectors that have no parts. */
static inline int sunTimerScanHost(N_Vector v, N_Vector weights, N_Vector mask,
                                   sunTimerExtremes* out) {
  sunindextype n = 0, weight_count = 0, mask_count = 0;
  const sunrealtype* x = sunTimerHostData(v, &n);
  const sunrealtype* w = weights ? sunTimerHostData(weights, &weight_count) : NULL;
  const sunrealtype* m = mask ? sunTimerHostData(mask, &mask_count) : NULL;
  if (n == 0) return 1;
  if (!x || (weights && (!w || weight_count != n)) || (mask && (!m || mask_count != n))) return 0;
  if (w) {
    sunTimerScanProducts(x, w, m, n, out);
  } else {
    sunTimerScanElements(x, n, out);
  }
  out->seen += n;
  return 1;
}

/* Takes in |v|, or else |v * weights| wherever mask > 0; those two may be NULL. Returns 0 where
 * some of the data is out of reach. The solver's norm has formed the same products, and the
 * comparisons are quiet, so no new floating-point flag is raised. */
static inline int sunTimerScan(N_Vector v, N_Vector weights, N_Vector mask, sunTimerExtremes* out) {
  sunindextype n = 0, weight_count = 0, mask_count = 0;
  N_Vector* parts = sunTimerParts(v, &n);
  if (!parts) return sunTimerScanHost(v, weights, mask, out);
  N_Vector* weight_parts = weights ? sunTimerParts(weights, &weight_count) : NULL;
  N_Vector* mask_parts = mask ? sunTimerParts(mask, &mask_count) : NULL;
  if ((weights && weight_count != n) || (mask && mask_count != n)) return 0;
  for (sunindextype i = 0; i < n; i++) {
    if (!sunTimerScan(parts[i], weight_parts ? weight_parts[i] : NULL,
                      mask_parts ? mask_parts[i] : NULL, out)) {
      return 0;
    }
  }
  return 1;
}

#endif
