#include "summary.h"

#include <math.h>
#include <string.h>

/* The grid has at most 2^5 times for each doubling of the elapsed time. */
enum { GRID_BITS = 5 };

/* These keep the scale finite where a program gives 0. */
static const double least_rtol = 1e-13, least_atol = 1e-100;

static uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
  return hash ^ hash >> 29;
}

static uint64_t mixNumber(uint64_t hash, double number) {
  uint64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return mix(hash, bits);
}

uint64_t hashOfStart(int rank, double t, const double* y, size_t length) {
  uint64_t hash = mixNumber(mix(mix(1, (uint64_t)rank), length), t);
  for (size_t i = 0; i < length; i++) hash = mixNumber(hash, y[i]);
  return hash;
}

/* The scale is the integral of dy / (rtol * |y| + atol), which no run needs another to compute. */
void summarize(StoredState* state, Scale scale, const double* y, const double* slopes,
               double elapsed) {
  const double rtol = fmax(scale.rtol, least_rtol);
  double* slack = valuesOf(state) + state->width;
  double largest = 0; /* of the components, in units of their absolute tolerances */
  for (uint32_t i = 0, place = 0; i < state->length; i++) {
    const double atol = scale.factor * (scale.atols ? scale.atols[i] : 1) + least_atol;
    const double size = fabs(y[i]) / atol;
    const double scaled = copysign(log(1 + rtol * size) / rtol, y[i]);
    if (size > largest) largest = size;
    valuesOf(state)[place] += mix(mix(1, i), 0) >> 63 ? -scaled : scaled;
    if (state->has_slack) {
      const double change = slopes ? rtol * fabs(elapsed * slopes[i]) : 0;
      const double unit = 1 + change / (rtol * fabs(y[i]) + atol);
      slack[place] += unit * unit;
    }
    if (++place == state->width) place = 0;
  }
  state->rtol = rtol + 1 / fmax(largest, 1);
}

double nextGridTime(double start, double after, double step, double end) {
  const double direction = end < start ? -1 : 1;
  const double from = direction * after;
  const double longest = fmax(fabs(step), ldexp(fabs(after - start), -GRID_BITS));
  if (!isnormal(longest)) return NAN;
  /* Multiples of a power of two, so that a start that differs a little gives the same times. */
  const double spacing = ldexp(1, ilogb(longest));
  const double due = (floor(from / spacing) + 1) * spacing;
  return due > from && due <= direction * end ? direction * due : NAN;
}
