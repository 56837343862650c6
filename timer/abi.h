/* The symbols through which probes reach the module.
 *
 * Solver libraries are compiled against the module's structs. These names carry the version of
 * those layouts, so a library and a module that disagree on them do not link.
 * tests/timer/test_layout.py tells when it must rise. */
#ifndef SUNTIMER_ABI_H
#define SUNTIMER_ABI_H

#include "status.h"

#define SUNTIMER_VERSIONED(name) name##_v6

#define SUNTimer_ProbeEnter SUNTIMER_VERSIONED(SUNTimer_ProbeEnter)
#define SUNTimer_ProbeLeave SUNTIMER_VERSIONED(SUNTimer_ProbeLeave)
#define SUNTimer_ProbeOpen SUNTIMER_VERSIONED(SUNTimer_ProbeOpen)
#define SUNTimer_ProbeClose SUNTIMER_VERSIONED(SUNTimer_ProbeClose)
#define SUNTimer_ProbeCloseAfter SUNTIMER_VERSIONED(SUNTimer_ProbeCloseAfter)
#define SUNTimer_ProbeAttempt SUNTIMER_VERSIONED(SUNTimer_ProbeAttempt)
#define SUNTimer_ProbeReject SUNTIMER_VERSIONED(SUNTimer_ProbeReject)
#define SUNTimer_ProbeBlame SUNTIMER_VERSIONED(SUNTimer_ProbeBlame)
#define SUNTimer_ProbeEvent SUNTIMER_VERSIONED(SUNTimer_ProbeEvent)
#define SUNTimer_ProbePattern SUNTIMER_VERSIONED(SUNTimer_ProbePattern)
#define SUNTimer_ProbeJacobianCheck SUNTIMER_VERSIONED(SUNTimer_ProbeJacobianCheck)
#define SUNTimer_ProbeName SUNTIMER_VERSIONED(SUNTimer_ProbeName)
#define SUNTimer_ProbeNameOf SUNTIMER_VERSIONED(SUNTimer_ProbeNameOf)
#define SUNTimer_WatchAttempt SUNTIMER_VERSIONED(SUNTimer_WatchAttempt)
#define SUNTimer_WatchCall SUNTIMER_VERSIONED(SUNTimer_WatchCall)
#define SUNTimer_WatchReturn SUNTIMER_VERSIONED(SUNTimer_WatchReturn)
#define SUNTimer_WatchRepeatedRejection SUNTIMER_VERSIONED(SUNTimer_WatchRepeatedRejection)

/* With GCC such a function is bound as its caller loads, so a mismatch shows before any solve. */
#define SUNTIMER_PROBE_EXPORT SUNTIMER_EXPORT SUNTIMER_OFTEN

#endif
