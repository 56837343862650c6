/* All samples so far, as a tree of call paths. It grows with the paths, not with the time. */
#ifndef SUNTIMER_STACKS_SAMPLES_H
#define SUNTIMER_STACKS_SAMPLES_H

#include "objects.h"

typedef struct Path {
  Address address;
  struct Path *first_callee, *next;
  double self_seconds, seconds;
} Path;

/* All zero is empty. */
typedef struct {
  Path root; /* it has no address */
  long long count;
} Samples;

/* Adds a stack, given with its innermost frame first. */
void addSample(Samples* samples, const Address* frames, int count, double seconds);
void freeSamples(Samples* samples);

#endif
