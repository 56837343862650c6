/* Counts what the probes have met, for a program that asks through control.h. */
#ifndef SUNTIMER_PRELOAD_TALLY_H
#define SUNTIMER_PRELOAD_TALLY_H

typedef enum {
  TALLY_LIBRARIES,
  TALLY_INTEGRATORS,
  TALLY_CHANGES,
  TALLY_UNSEEN_CALLS,
  TALLY_COUNT
} Tally;

/* Any thread may call these. */
void tallyAdd(Tally tally);
long tallyOf(Tally tally);

#endif
