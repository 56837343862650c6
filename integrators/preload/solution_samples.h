/* The samples of one solve: when they are due, and which of them stay. Plain arrays only.
 *
 * No run knows where it will end or where another takes its steps. So samples are due on a grid
 * that depends on the start alone: eight times for each doubling of the elapsed time. All of the
 * last three doublings stay, and the first of each earlier one. */
#ifndef SUNTIMER_SOLUTION_SAMPLES_H
#define SUNTIMER_SOLUTION_SAMPLES_H

#include "solution_files.h"

/* All zeros is a solve that is not kept. */
typedef struct {
  SolutionFile* file;
  double start_time;
  double sampled_until; /* the time of the latest sample on the grid, or the start */
  int octave;           /* the binary exponent of that sample's elapsed time */
  long fine_count, coarse_count, root_count;
} Samples;

typedef struct {
  double t;
  const double* y;
  const double* weights; /* the error weights; needed if the file has tolerances */
  double factor;         /* by which the tolerances behind these weights were scaled */
} State;

/* The hash by which a solve is known in other runs. Those with `is_preferred` get smaller ones, and
 * so are kept before others. */
uint64_t hashOfStart(double t, const double* y, int64_t length, int is_preferred);

/* Starts a solve with the header's `start`, `length`, `rank` and `has_tolerances`. */
void beginSamples(Samples* samples, const char* folder, double t, SolutionHeader header);
void endSamples(Samples* samples);

/* The next time on the grid after `from`, if that is no later than `until`; else NaN. */
double nextDueTime(const Samples* samples, double from, double until);

/* Keeps a state that is due. */
void addSample(Samples* samples, const State* state);

/* Keeps a state that the program asked for as its latest output, and as a sample if one is due. */
void addOutput(Samples* samples, const State* state, int is_root);

#endif
