/* Decides when a solve is sampled, and writes the samples. */
#include "solution_samples.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum {
  GRID_BITS = 3, /* 2^3 times for each doubling */
  FINE_SAMPLES = 21,
  COARSE_SAMPLES = SOLUTION_SAMPLES - 1 - FINE_SAMPLES
};

static uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
  return hash ^ hash >> 29;
}

static uint64_t mixNumber(uint64_t hash, double number) {
  uint64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return mix(hash, bits);
}

uint64_t hashOfStart(double t, const double* y, int64_t length, int is_preferred) {
  uint64_t hash = mixNumber(mix(1, (uint64_t)length), t);
  for (int64_t i = 0; i < length; i++) hash = mixNumber(hash, y[i]);
  hash = mix(hash, 0) >> 2;
  return is_preferred ? hash : hash | UINT64_C(1) << 62;
}

void beginSamples(Samples* samples, const char* folder, double t, SolutionHeader header) {
  header.component_count =
      header.length < SOLUTION_MAX_COMPONENTS ? (int32_t)header.length : SOLUTION_MAX_COMPONENTS;
  *samples = (Samples){.file = openSolutionFile(folder, header),
                       .start_time = t,
                       .sampled_until = t,
                       .octave = INT_MIN};
}

void endSamples(Samples* samples) {
  closeSolutionFile(samples->file);
  *samples = (Samples){0};
}

double nextDueTime(const Samples* samples, double from, double until) {
  const double direction = until < samples->start_time ? -1 : 1;
  const double start = direction * samples->start_time;
  const double end = direction * until;
  /* A long step passes times that later ones would displace at once. */
  const double earliest = start + ldexp(end - start, -GRID_BITS);
  const double after = fmax(fmax(direction * from, direction * samples->sampled_until), earliest);
  if (!(after > start && isfinite(after))) return NAN;
  /* Multiples of a power of two, so that a start that differs a little gives the same times. */
  const double spacing = ldexp(1, ilogb(after - start) - GRID_BITS);
  const double due = (floor(after / spacing) + 1) * spacing;
  return due > after && due <= end ? direction * due : NAN;
}

/* One component from each of `count` equal parts of the state. Its place in the part varies, since
 * a fixed stride could meet the same species in every cell. */
static int64_t keptComponent(int64_t index, int64_t count, int64_t length) {
  if (count == length) return index;
  const int64_t begin = index * length / count;
  const int64_t end = (index + 1) * length / count;
  return begin + (int64_t)(mix(mix(1, (uint64_t)index), 0) % (uint64_t)(end - begin));
}

static void store(SolutionHeader* header, int place, const State* state) {
  /* The time is written last, so that a process that is killed leaves no half sample. */
  volatile double* sample = solutionSample(header, place);
  const int count = header->component_count;
  sample[0] = NAN;
  for (int i = 0; i < count; i++) {
    const int64_t component = keptComponent(i, count, header->length);
    sample[1 + i] = state->y[component];
    if (header->has_tolerances)
      sample[1 + count + i] = 1 / (state->weights[component] * state->factor);
  }
  sample[0] = state->t;
}

void addSample(Samples* samples, const State* state) {
  SolutionHeader* header = solutionContent(samples->file);
  const int octave = ilogb(state->t - samples->start_time);
  const long place = octave == samples->octave
                         ? 1 + samples->fine_count++ % FINE_SAMPLES
                         : 1 + FINE_SAMPLES + samples->coarse_count++ % COARSE_SAMPLES;
  samples->octave = octave;
  samples->sampled_until = state->t;
  if (header) store(header, (int)place, state);
}

void addOutput(Samples* samples, const State* state, int is_root) {
  SolutionHeader* header = solutionContent(samples->file);
  if (!header || state->t == samples->start_time) return;
  samples->root_count += is_root;
  header->latest_root = is_root ? samples->root_count : 0;
  store(header, SOLUTION_LATEST, state);
  /* No two runs find a root at quite the same time. */
  if (!is_root && !isnan(nextDueTime(samples, samples->start_time, state->t)))
    addSample(samples, state);
}
