/* The patterns that this process has detected, for programs that make an integrator for each cell.
 * One is only a guess for another integrator, whose first Jacobian checks it. Any thread may call
 * these functions, and none waits for another. */
#ifndef SUNTIMER_CHOICE_SHARED_PATTERNS_H
#define SUNTIMER_CHOICE_SHARED_PATTERNS_H

#include "choice/offer.h"
#include "sparse/matrix.h"

/* It lives as long as the process. */
typedef struct sunTimerSharedPattern sunTimerSharedPattern;

/* The likeliest one for this function and size, or NULL. */
sunTimerSharedPattern* sunTimerSharedFind(const sunTimerOffer* offer);

/* Keeps a copy of the pattern, unless there is one. NULL where it is too large to keep. */
sunTimerSharedPattern* sunTimerSharedAdd(const sunTimerOffer* offer, const sunTimerSparse* pattern);

const sunTimerSparse* sunTimerSharedEntries(const sunTimerSharedPattern* shared);

/* What follows from a pattern alone. */
typedef enum {
  SHARED_AMD_ORDER,
  SHARED_COLAMD_ORDER,
  SHARED_FIGURES,
  SHARED_RESULTS
} sunTimerSharedResult;

/* Copies a result out, and returns whether it was known. `shared` may be NULL in both. */
int sunTimerSharedRecall(const sunTimerSharedPattern* shared, sunTimerSharedResult which,
                         void* result, size_t bytes);
void sunTimerSharedRemember(sunTimerSharedPattern* shared, sunTimerSharedResult which,
                            const void* result, size_t bytes);

#endif
