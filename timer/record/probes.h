/* The recorder's side of the probes, which entries.c, returns.c and probes.c define.
 * SUNDIALS 6 compiles this as C90 with the compiler's extensions. */
#ifndef SUNTIMER_RECORD_PROBES_H
#define SUNTIMER_RECORD_PROBES_H

#include "../abi.h"
#include "../profile/jacobian.h"
#include "live.h"

/* SUNTimer_ProbeEnter, _ProbeOpen and _ProbePattern, once the module has started. */
void sunTimerRecordEntry(sunTimerEntry* entry, sunTimerSite* site, sunTimerHandle* handle,
                         void* mem, const void* stack, const void* caller);
void sunTimerRecordOpen(sunTimerHandle* handle, int builtin, const void* stack);
void sunTimerRecordPattern(const sunTimerPattern* pattern);

typedef enum {
  SUNTIMER_EVENT_RUNNING, /* the solver's own code runs, though another was entered last */
  SUNTIMER_EVENT_ZEROING,
  SUNTIMER_EVENT_ZEROED,
  SUNTIMER_EVENT_RESTART,
  SUNTIMER_EVENT_FREE
} sunTimerEvent;

SUNTIMER_PROBE_EXPORT int SUNTimer_ProbeLeave(const sunTimerEntry* entry, int result);

/* The first takes NULL where no solver is at hand. A close returns `result`. */
SUNTIMER_PROBE_EXPORT SUNTIMER_COLD int SUNTimer_ProbeClose(sunTimerHandle* handle, int builtin,
                                                            int result);
SUNTIMER_PROBE_EXPORT SUNTIMER_COLD int SUNTimer_ProbeCloseAfter(sunTimerLive* live, int builtin,
                                                                 sunTimerTicks ticks, int result);
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeAttempt(sunTimerHandle* handle);
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeReject(sunTimerHandle* handle, sunTimerCause cause);
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeBlame(sunTimerHandle* handle, long long index);
/* Not cold: the compiler would then take a solver's whole first step for rare. */
SUNTIMER_PROBE_EXPORT void SUNTimer_ProbeEvent(sunTimerHandle* handle, sunTimerEvent event);

#endif
