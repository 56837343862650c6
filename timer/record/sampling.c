/* SUNTIMER_SAMPLE: which steps are timed inside, and which only have their calls counted.
 *
 * A configuration's first steps are all timed, directly under their entry point. After that, a few
 * timed steps and a run of counted ones take turns, each under a node that profiles do not show.
 * The tree decides from that node which probes read the clock, and estimate.c fills in the others.
 * The runs have random lengths, so that no rhythm of the solver's can line up with them. */
#include "sampling.h"

#include "../notes/settings.h"

enum { TIMED_STEPS_IN_A_ROW = 4 }; /* they share the cost of changing between the two phases */

/* From 0 to twice the mean, by a linear congruential generator. */
static long long drawGap(sunTimerSampler* sampler, long long mean) {
  const uint64_t choices = 2 * (uint64_t)mean + 1;
  sampler->random = sampler->random * 6364136223846793005ULL + 1442695040888963407ULL;
  return (long long)((sampler->random >> 32) * choices >> 32);
}

void sunTimerSamplingAdvance(sunTimerFrame* frame) {
  sunTimerSampler* sampler = &frame->log->sampler;
  const int was_timed = frame->phase == SUNTIMER_PHASE_TIMED;
  const long long mean_counted = TIMED_STEPS_IN_A_ROW * (sunTimerSettings.sample - 1LL);
  const long long counted = was_timed ? drawGap(sampler, mean_counted) : 0;
  if (was_timed) sampler->timed_steps += TIMED_STEPS_IN_A_ROW;
  frame->phase = counted ? SUNTIMER_PHASE_COUNTED : SUNTIMER_PHASE_TIMED;
  const long long length = counted ? counted : TIMED_STEPS_IN_A_ROW;
  frame->phase_end = frame->tree->live.batch.taken + length;
  sampler->steps += length;
}

/* Set-ups are always timed. The other timers get the shares of the rest that timed steps gave them.
 */
void sunTimerSamplingSplit(sunTimerFrame* frame) {
  enum { SETUP = SUNTIMER_BUILTIN_LS_SETUP };
  sunTimerSampler* sampler = &frame->log->sampler;
  sunTimerBatch* batch = &frame->tree->live.batch;
  sunTimerTicks* split = batch->work.split;
  const sunTimerTicks* seen = batch->split_seen;
  const double rest = (double)(int64_t)sunTimerSince(split[SETUP] - seen[SETUP],
                                                     batch->work.ticks - batch->ticks_seen);
  if (frame->phase == SUNTIMER_PHASE_TIMED) {
    sampler->ticks += rest;
    for (int i = 0; i < SUNTIMER_SPLIT_COUNT; i++) {
      if (i != SETUP) sampler->split[i] += (double)(int64_t)(split[i] - seen[i]);
    }
  } else if (frame->phase == SUNTIMER_PHASE_COUNTED && sampler->ticks > 0) {
    const double scale = rest / sampler->ticks;
    for (int i = 0; i < SUNTIMER_SPLIT_COUNT; i++) {
      if (i != SETUP) split[i] += (sunTimerTicks)(int64_t)(scale * sampler->split[i]);
    }
  }
  batch->ticks_seen = batch->work.ticks;
  for (int i = 0; i < SUNTIMER_SPLIT_COUNT; i++) batch->split_seen[i] = split[i];
}

SUNTIMER_HOT sunTimerTicks sunTimerSamplingRejection(sunTimerFrame* frame, sunTimerCause cause) {
  sunTimerSampler* sampler = &frame->log->sampler;
  sunTimerLiveCost* timed = &sampler->timed_rejections[cause];
  if (frame->phase != SUNTIMER_PHASE_COUNTED) {
    sunTimerBatch* batch = &frame->tree->live.batch;
    const sunTimerTicks now = sunTimerNow(frame->tree);
    const sunTimerTicks ticks = sunTimerSince(batch->attempt, now);
    batch->attempt = now;
    timed->count++;
    timed->ticks += ticks;
    return ticks;
  }
  if (timed->count) return timed->ticks / (sunTimerTicks)timed->count;
  return sampler->timed_steps ? (sunTimerTicks)(sampler->ticks / (double)sampler->timed_steps) : 0;
}
