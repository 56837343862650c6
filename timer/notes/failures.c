/* The calls of entry points that failed. */
#include "failures.h"

#include <math.h>
#include <string.h>

#include "../system/locks.h"
#include "allocate.h"
#include "names.h"
#include "warnings.h"

typedef sunTimerFailureCount Count;

static int isAlike(const sunTimerFailedCall* a, const sunTimerFailedCall* b) {
  return a->entry == b->entry && a->log == b->log && a->flag == b->flag;
}

Count* sunTimerFailureAdd(const sunTimerFailedCall* call) {
  sunTimerLock(SUNTIMER_LOCK_STATE);
  Count** link = &sunTimerNotes.failures;
  while (*link && !isAlike((*link)->calls, call)) link = &(*link)->next;
  if (!*link) *link = sunTimerAllocate(sizeof **link);
  Count* count = *link;
  if (count) count->count++;
  if (count && count->kept < SUNTIMER_KEPT_CALLS) count->calls[count->kept++] = *call;
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  if (!count) sunTimerWarn(SUNTIMER_WARN_MEMORY);
  return count;
}

void sunTimerFailureCancel(Count* count, const void* solver) {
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
  for (Count* count = sunTimerNotes.failures; count; count = count->next) {
    count->count = 0;
    count->kept = 0;
  }
}

void sunTimerFailuresCopy(const sunTimerNotebook* notebook, sunTimerProfile* profile) {
  sunTimerNameBuffer buffer;
  for (const Count* count = notebook->failures; count; count = count->next) {
    const sunTimerFailedCall* first = count->calls;
    if (!count->count) continue;
    const sunTimerFailure failure = {.entry = sunTimerNameIn(notebook, first->entry, &buffer),
                                     .solver = sunTimerLogIndex(profile, first->log),
                                     .flag = first->flag,
                                     .count = count->count,
                                     .t = count->kept ? first->t : (double)NAN,
                                     .h = count->kept ? first->h : (double)NAN};
    sunTimerProfileAddFailure(profile, &failure);
  }
}
