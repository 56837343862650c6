#include "sizes.h"

#include <stdlib.h>

#include "room.h"

enum {
  PATTERN_VECTORS = 30, /* what the search for a pattern with a few entries a row takes */
  KRYLOV_VECTORS = 12,  /* of the solver and the integrator, beside a basis */
  KLU_VECTORS = 30
};

static double copiesOfJacobian(const sunTimerOffer* offer) {
  return offer->problem->factors_jacobian ? 1 : 2;
}

double sunTimerMatrixBytes(const sunTimerOffer* offer, double entries) {
  const double mass_copies = offer->mass.form ? 2 : 0; /* itself, and its factors */
  return (copiesOfJacobian(offer) + mass_copies) * entries * sizeof(sunTimerReal);
}

static double krylovReals(const sunTimerSpec* spec, double n) {
  const int bases = spec->method->solver == &sunTimerLinearSolvers[SUNTIMER_LINEAR_SPFGMR]  ? 2
                    : spec->method->solver == &sunTimerLinearSolvers[SUNTIMER_LINEAR_SPGMR] ? 1
                                                                                            : 0;
  return n * (KRYLOV_VECTORS + bases * spec->maxl);
}

double sunTimerSolverBytes(const sunTimerOffer* offer, const sunTimerSpec* spec, int has_pattern) {
  const double n = (double)offer->length;
  const sunTimerMatrixKind kind = spec->method->solver->matrix;
  const int has_band =
      kind == SUNTIMER_BAND_MATRIX || spec->preconditioner->kind == CHOICE_PRE_BAND;
  double entries = kind == SUNTIMER_DENSE_MATRIX ? n * n : 0;
  if (has_band && !has_pattern) entries = n * (spec->mu + 2.0 * spec->ml + 1);
  const double reals = (has_pattern ? PATTERN_VECTORS * n : 0) + (kind ? 0 : krylovReals(spec, n));
  return sunTimerMatrixBytes(offer, entries) + reals * sizeof(sunTimerReal);
}

static double kluBytes(const sunTimerOffer* offer, const sunTimerSparse* pattern,
                       double factor_entries) {
  const double spare = 1.2; /* KLU's own margin for pivoting */
  const double matrices = (copiesOfJacobian(offer) + 1) * sunTimerSparseCount(pattern);
  const double entry = (double)sizeof(sunTimerReal) + offer->index_bytes;
  const double factorizations = offer->mass.form ? 2 : 1;
  return (matrices + factorizations * spare * factor_entries) * entry +
         (double)pattern->column_count * KLU_VECTORS * sizeof(sunTimerReal);
}

double sunTimerKluBytes(const sunTimerOffer* offer, const sunTimerSpec* spec,
                        const sunTimerFunctions* functions, const sunTimerSparse* pattern) {
  enum { AMD_INFO = 20, AMD_LOWER_ENTRIES = 9 };
  const int n = pattern->column_count;
  int upper = 0, lower = 0;
  sunTimerSparseBandwidths(pattern, &upper, &lower);
  const double bound = kluBytes(offer, pattern, n * (upper + 2.0 * lower + 1));
  if (spec->ordering == CHOICE_NATURAL || sunTimerMemoryHolds(bound)) return bound;

  double info[AMD_INFO] = {0};
  int* order = sunTimerSparseArray((size_t)n, sizeof *order);
  const int is_counted =
      order && functions->amd_order &&
      functions->amd_order(n, pattern->start, pattern->rows, order, NULL, info) >= 0;
  free(order);
  const double triangle = is_counted ? info[AMD_LOWER_ENTRIES] + n : sunTimerSparseCount(pattern);
  const double beyond_amd = spec->ordering == CHOICE_COLAMD ? 2 : 1;
  return kluBytes(offer, pattern, 2 * triangle * beyond_amd);
}
