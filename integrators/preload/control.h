/* What a running program may ask of the probes. The Python module calls these by their names. */
#ifndef SUNTIMER_PRELOAD_CONTROL_H
#define SUNTIMER_PRELOAD_CONTROL_H

#include <stddef.h>

#define CONTROL __attribute__((visibility("default")))

/* The counts only grow. timer/python/suntimer/_probes.py has the same members. */
typedef struct {
  long libraries;    /* with a package of SUNDIALS that the probes have reached */
  long integrators;  /* made in those */
  long changes;      /* how often one was given a set-up by name */
  long unseen_calls; /* of entry points, with an integrator that is older than the probes */
  long refusals;
  const char* refusal;     /* the cause of the last; or NULL */
  const char* unsupported; /* why the last SUNDIALS that was passed over cannot be timed; or NULL */
} ProbeStatus;

CONTROL void SUNTimer_ControlStatus(ProbeStatus* status);

/* Integrators that are made from now on get this set-up, or with NULL none. Returns 0, or -1 with
 * the cause in `why` and nothing changed. */
CONTROL int SUNTimer_ControlUse(const char* name, char* why, size_t size);

/* Keeps what has been recorded so far for the process's last report, so that a reset can follow.
 * Returns 0, or -1 if it cannot be kept. */
CONTROL int SUNTimer_ControlSetAside(void);

#endif
