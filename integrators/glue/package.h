/* What the glue of all packages shares.
 *
 * The generated <package>_timer.c includes the package's private headers, defines
 * SUNTIMER_PACKAGE_NAME, SUNTIMER_COUNTERS(X) as a list of X(name, expression), and
 * SUNTIMER_MISSING as the names of what this release's series lacks, each with a comma. It then
 * includes the package's file from this folder. */
#ifndef SUNTIMER_PACKAGE_H
#define SUNTIMER_PACKAGE_H

#include "linear.h"
#include "vectors.h"
#include "views.h"

/* Declares `name` as a pointer to the struct at `address` where `present` holds, and otherwise to
 * one full of zeros, so that a counter's expression needs no test. */
#define SUNTIMER_PART(type, name, present, address)                                                \
  static const struct type no_##name;                                                              \
  const struct type* const name = (present) ? (const struct type*)(address) : &no_##name;          \
  (void)name

/* The body of a package's Blame. `mask` may be NULL. If the largest weighted error times `scale` is
 * not above 1, the test failed on another process, or on something other than the state. */
static inline void sunTimerBlameWorst(struct SUNTIMER_SOLVER_STRUCT* mem, N_Vector error,
                                      N_Vector weights, N_Vector mask, double scale) {
  sunTimerExtremes found = {.largest_at = -1};
  if (sunTimerScan(error, weights, mask, &found) && isgreater((double)found.largest * scale, 1.0))
    SUNTIMER_BLAME(mem, found.largest_at);
}

#define SUNTIMER_NAME_COUNTER(name, expression) #name,
#define SUNTIMER_READ_COUNTER(name, expression) readCounter(reader, (expression));

static const char* const counter_names[] = {SUNTIMER_COUNTERS(SUNTIMER_NAME_COUNTER) NULL};
enum { COUNTER_COUNT = sizeof counter_names / sizeof counter_names[0] - 1 };
typedef char counters_fit[(int)COUNTER_COUNT <= (int)SUNTIMER_MAX_COUNTERS ? 1 : -1];

/* What is done with each counter. All of it is inlined, so each use of readCounters becomes one
 * straight pass over the solver. */
typedef struct {
  enum { SUNTIMER_COPY, SUNTIMER_ADD_CHANGE, SUNTIMER_ONLY_TOTAL } use;
  long* values;
  long long* sums;
  int at;
  unsigned long total;
} sunTimerReader;

SUNTIMER_ALWAYS_INLINE void readCounter(sunTimerReader* reader, long value) {
  const int at = reader->at++;
  reader->total += (unsigned long)value;
  if (reader->use == SUNTIMER_COPY) reader->values[at] = value;
  if (reader->use == SUNTIMER_ADD_CHANGE)
    sunTimerAddChange(value, &reader->values[at], &reader->sums[at]);
}

/* Each package's file defines these three, and SUNTIMER_RESUMABLE before it includes this one. */
SUNTIMER_ALWAYS_INLINE void describe(void* solver, sunTimerSetup* setup);
SUNTIMER_ALWAYS_INLINE void readCounters(void* solver, sunTimerReader* reader);
static void locate(void* solver, double* t, double* h);

static void count(void* solver, long* counters) {
  sunTimerReader reader = {.use = SUNTIMER_COPY, .values = counters};
  readCounters(solver, &reader);
}

static unsigned long addChanges(void* solver, long* seen, long long* sums) {
  sunTimerReader reader = {.use = SUNTIMER_ADD_CHANGE, .values = seen, .sums = sums};
  readCounters(solver, &reader);
  return reader.total;
}

/* Between two calls a counter can only be zeroed, so the same total means the same counters. */
static int isUnchanged(void* solver, const sunTimerSetup* before, unsigned long total) {
  sunTimerSetup setup;
  sunTimerReader reader = {.use = SUNTIMER_ONLY_TOTAL};
  readCounters(solver, &reader);
  if (SUNTIMER_UNLIKELY(reader.total != total)) return 0;
  sunTimerSetupPreset(&setup);
  describe(solver, &setup);
  return sunTimerSetupsAreAlike(&setup, before) && sunTimerSameBits(setup.t, before->t);
}

static const char* const missing[] = {SUNTIMER_MISSING NULL};

const sunTimerPackage SUNTIMER_OWN(Package) = {.name = SUNTIMER_PACKAGE_NAME,
                                               .release = SUNDIALS_VERSION,
                                               .probes = "patched",
                                               .missing = missing,
                                               .resumable = SUNTIMER_RESUMABLE,
                                               .counter_names = counter_names,
                                               .counter_count = COUNTER_COUNT,
                                               .describe = describe,
                                               .count = count,
                                               .locate = locate,
                                               .add_changes = addChanges,
                                               .is_unchanged = isUnchanged};

/* Gives the tolerances. `atols` is NULL for a scalar one, and is read only at a `fresh` start. */
SUNTIMER_ALWAYS_INLINE void sunTimerDescribeTolerances(sunrealtype rtol, sunrealtype atol,
                                                       N_Vector atols, int fresh,
                                                       sunTimerSetup* setup) {
  sunTimerExtremes found = {(sunrealtype)INFINITY, -1, -1, 0};
  setup->rtol = (double)rtol;
  if (!atols) {
    setup->atol_min = setup->atol_max = (double)atol;
  } else if (fresh && sunTimerScan(atols, NULL, NULL, &found) && found.largest_at >= 0) {
    setup->atol_min = (double)found.least;
    setup->atol_max = (double)found.largest;
  }
}

#endif
