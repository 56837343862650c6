/* The calls of entry points that failed. */
#include "failures.h"

#include <math.h>
#include <string.h>

#include "../system/threads.h"
#include "allocate.h"
#include "names.h"
#include "warnings.h"

enum { KEPT_CALLS = 8 };

/* The report gives the first call's t and h. That one may yet be resumed, so a few more are kept.
 */
typedef struct sunTimerFailureCount Count;
struct sunTimerFailureCount {
  sunTimerFailedCall calls[KEPT_CALLS]; /* the oldest first; calls[0] always has the key */
  int kept;
  long long count;
  Count* next;
};

static Count* counts; /* under the state lock */

static int isAlike(const sunTimerFailedCall* a, const sunTimerFailedCall* b) {
  return a->entry == b->entry && a->log == b->log && a->flag == b->flag;
}

Count* sunTimerFailureAdd(const sunTimerFailedCall* call) {
  sunTimerLock(SUNTIMER_LOCK_STATE);
  Count** link = &counts;
  while (*link && !isAlike((*link)->calls, call)) link = &(*link)->next;
  if (!*link) *link = sunTimerAllocate(sizeof **link);
  Count* count = *link;
  if (count) count->count++;
  if (count && count->kept < KEPT_CALLS) count->calls[count->kept++] = *call;
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  if (!count) sunTimerWarn(SUNTIMER_WARN_MEMORY);
  return count;
}

void sunTimerFailureCancel(const sunTimerHandle* solver) {
  Count* count = solver->failure;
  sunTimerLock(SUNTIMER_LOCK_STATE);
  if (count->count > 0) count->count--;
  int at = count->kept - 1;
  while (at >= 0 && count->calls[at].solver != solver) at--;
  if (at >= 0) {
    count->kept--;
    memmove(&count->calls[at], &count->calls[at + 1],
            (size_t)(count->kept - at) * sizeof *count->calls);
  }
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
}

void sunTimerFailuresForget(void) {
  for (Count* count = counts; count; count = count->next) {
    count->count = 0;
    count->kept = 0;
  }
}

static int solverIndex(sunTimerProfile* profile, const sunTimerLog* log) {
  const sunTimerSolver* solver = log ? sunTimerProfileSolver(profile, log->names[0], log->names[1],
                                                             log->names[2], log->names[3])
                                     : NULL;
  return solver ? (int)(solver - profile->solvers) : -1;
}

void sunTimerFailuresCopy(sunTimerProfile* profile) {
  sunTimerNameBuffer buffer;
  for (const Count* count = counts; count; count = count->next) {
    const sunTimerFailedCall* first = count->calls;
    if (!count->count) continue;
    const sunTimerFailure failure = {.entry = sunTimerNameOf(first->entry, &buffer),
                                     .solver = solverIndex(profile, first->log),
                                     .flag = first->flag,
                                     .count = count->count,
                                     .t = count->kept ? first->t : (double)NAN,
                                     .h = count->kept ? first->h : (double)NAN};
    sunTimerProfileAddFailure(profile, &failure);
  }
}
