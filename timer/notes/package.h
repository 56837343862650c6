/* What a package of solvers tells the recorder about them. */
#ifndef SUNTIMER_NOTES_PACKAGE_H
#define SUNTIMER_NOTES_PACKAGE_H

#include <limits.h>
#include <stdint.h>
#include <string.h>

#include "../system/atomic.h"

enum { SUNTIMER_MAX_COUNTERS = 40 };

/* A solver's configuration when it is entered. Strings are literals. A number that does not apply,
 * or that has been given before and is dear to find again, stays at its preset of -1. */
typedef struct {
  const char *method, *linear_solver, *preconditioner; /* preset to NULL, for none */
  double unknowns, rtol, atol_min, atol_max, krylov_dimension;
  double t; /* where the next step will begin; preset to 0 */
} sunTimerSetup;

SUNTIMER_ALWAYS_INLINE void sunTimerSetupPreset(sunTimerSetup* setup) {
  setup->method = NULL;
  setup->linear_solver = NULL;
  setup->preconditioner = NULL;
  setup->unknowns = -1;
  setup->rtol = -1;
  setup->atol_min = -1;
  setup->atol_max = -1;
  setup->krylov_dimension = -1;
  setup->t = 0;
}

SUNTIMER_ALWAYS_INLINE int sunTimerSameBits(double a, double b) {
  uint64_t a_bits;
  uint64_t b_bits;
  memcpy(&a_bits, &a, sizeof a);
  memcpy(&b_bits, &b, sizeof b);
  return SUNTIMER_LIKELY(a_bits == b_bits);
}

/* Whether they are the same but for `t`, down to the strings' addresses. */
SUNTIMER_ALWAYS_INLINE int sunTimerSetupsAreAlike(const sunTimerSetup* a, const sunTimerSetup* b) {
  return SUNTIMER_LIKELY(a->method == b->method && a->linear_solver == b->linear_solver &&
                         a->preconditioner == b->preconditioner) &&
         sunTimerSameBits(a->unknowns, b->unknowns) && sunTimerSameBits(a->rtol, b->rtol) &&
         sunTimerSameBits(a->atol_min, b->atol_min) && sunTimerSameBits(a->atol_max, b->atol_max) &&
         sunTimerSameBits(a->krylov_dimension, b->krylov_dimension);
}

/* Adds a counter's change since it was last `seen` to a shared sum. */
SUNTIMER_ALWAYS_INLINE void sunTimerAddChange(long value, long* seen, long long* sum) {
  if (SUNTIMER_LIKELY(value == *seen)) return;
  /* One that has fallen was zeroed in between. */
  SUNTIMER_ADD(*sum, SUNTIMER_LIKELY(value > *seen) ? value - *seen : value);
  *seen = value;
}

/* How to read one package's solvers. `describe` and `count` run at every entry, so they are cheap.
 * All must cope with a solver that is not yet initialized, never communicate, and change nothing.
 */
typedef struct {
  const char* name;
  const char* release;              /* of the library that holds it; or NULL */
  const char* probes;               /* "patched" or "preloaded" */
  const char* const* missing;       /* what the probes cannot see, ended by NULL; or NULL */
  int resumable;                    /* the failure after which programs call again to go on; or 0 */
  const char* const* counter_names; /* one named "steps" counts what SUNTIMER_STEP sees */
  int counter_count;
  void (*describe)(void* mem, sunTimerSetup* setup);
  void (*count)(void* mem, long* counters);        /* fills all counter_count of them */
  void (*locate)(void* mem, double* t, double* h); /* where it failed, preset to NaN */

  /* Two short cuts, which matter where a program takes one step a call. The first
   * does sunTimerAddChange for each counter, and returns the total of all. The second tells whether
   * that is still their total, and `describe` would give this setup. */
  unsigned long (*add_changes)(void* mem, long* seen, long long* sums);
  int (*is_unchanged)(void* mem, const sunTimerSetup* setup, unsigned long total);
} sunTimerPackage;

#endif
