/* Samples the stacks of other processes, from a thread of this one. */
#ifndef SUNTIMER_STACKS_SAMPLER_H
#define SUNTIMER_STACKS_SAMPLER_H

#include <sys/types.h>

#include "profile/profile.h"

typedef struct Sampler Sampler;

/* Begins to sample a process and its descendants; for 0, those that this process starts from now
 * on. Returns NULL after a complaint. Meanwhile, a wait for a child may also report CLD_TRAPPED. */
Sampler* startSampler(pid_t pid);

typedef struct {
  long long count;
  int has_solver_frames; /* a sample lay in a solver that its frames' names gave away */
} Sampled;

/* Ends the sampling, adds the functions to the profile, and frees the sampler. Complains if a
 * process could not be sampled. */
Sampled finishSampler(Sampler* sampler, sunTimerProfile* profile);

#endif
