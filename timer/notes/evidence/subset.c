#include "subset.h"

#include <math.h>
#include <stdint.h>

#include "values.h"

/* Very long steps let round-off move a steady state by far more than its tolerance. */
static const double resting_drift = 1e-2, resting_tolerances = 10;
/* It may even shift the state at once, but only a solution that really moves does so again. */
enum { MOVES_THAT_END_REST = 2 };
/* A pause between two events is seldom so many times as long as all that came before. */
static const double rest_factor = 3;

/* Between two looks the time grows by more than this only after the solution has settled. */
static const double fastest_growth = 1000;
/* Round-off bounds only steps that are vastly longer than the solution took to settle. */
static const double long_step_factor = 1000;

static void choose(sunTimerSubset* subset, const void* solver, long long length) {
  if (subset->solver == solver && subset->length == length) return;
  subset->solver = solver;
  subset->length = length;
  subset->count = length < SUNTIMER_SUBSET_SIZE ? (int)length : SUNTIMER_SUBSET_SIZE;
  subset->has_weights = 0;
  subset->start = NAN;
  subset->settled_at = NAN;
  for (int k = 0; k < subset->count; k++) {
    /* The offset keeps a regular stride from meeting only one of several interleaved species. */
    const long long first = k * length / subset->count, end = (k + 1) * length / subset->count;
    subset->indices[k] = first + k % (end - first);
    subset->weights[k] = 1;
  }
}

void sunTimerSubsetWeigh(sunTimerSubset* subset, const sunTimerAttemptView* attempt) {
  if (!attempt->weights.length) return;
  choose(subset, attempt->solver, attempt->weights.length);
  subset->has_weights = 1;
  for (int k = 0; k < subset->count; k++)
    subset->weights[k] = sunTimerValueAt(&attempt->weights, subset->indices[k]);
}

static int hasMoved(const sunTimerSubset* subset, const sunTimerValues* state) {
  for (int k = 0; k < subset->count; k++) {
    const double move = fabs(sunTimerValueAt(state, subset->indices[k]) - subset->resting[k]);
    if (move <= resting_drift * fabs(subset->resting[k])) continue;
    if (!subset->has_weights || !(move * subset->weights[k] <= resting_tolerances)) return 1;
  }
  return 0;
}

void sunTimerSubsetFollow(sunTimerSubset* subset, const sunTimerCallView* call) {
  choose(subset, call->solver, call->state.length);
  const int starts_again = !(call->t >= subset->start);
  if (starts_again) subset->start = call->t;
  const double earlier = starts_again ? 0 : subset->last_look - subset->start;
  subset->last_look = call->t;
  if (!starts_again && call->t >= subset->rests_since && !hasMoved(subset, &call->state)) {
    const double settling = subset->settling;
    if (isnan(subset->settled_at) && settling > 0 &&
        call->t - subset->start > rest_factor * settling)
      subset->settled_at = subset->start + settling;
    subset->moves = 0;
    return;
  }
  if (subset->moves < MOVES_THAT_END_REST) subset->moves++;
  if (starts_again || subset->moves == MOVES_THAT_END_REST) subset->settled_at = NAN;
  subset->rests_since = call->t;
  subset->settling = call->t - subset->start;
  if (earlier > 0) subset->settling = fmin(subset->settling, fastest_growth * earlier);
  for (int k = 0; k < subset->count; k++)
    subset->resting[k] = sunTimerValueAt(&call->state, subset->indices[k]);
}

double sunTimerSubsetLargest(const sunTimerSubset* subset, const sunTimerValues* values) {
  double largest = 0;
  for (int k = 0; k < subset->count; k++) {
    const double size = fabs(sunTimerValueAt(values, subset->indices[k])) * subset->weights[k];
    if (size > largest) largest = size;
  }
  return largest;
}

double sunTimerSubsetMixed(const sunTimerSubset* subset, const sunTimerValues* values) {
  double sum = 0;
  uint32_t random = 1;
  for (int k = 0; k < subset->count; k++) {
    random = random * 1664525U + 1013904223U;
    sum += ((double)random / UINT32_MAX - 0.5) * sunTimerValueAt(values, subset->indices[k]) *
           subset->weights[k];
  }
  return sum;
}

void sunTimerSubsetCompare(sunTimerSubset* subset, const sunTimerValues* result, int is_first) {
  if (is_first) subset->largest_change = 0;
  for (int k = 0; k < subset->count; k++) {
    const double value = sunTimerValueAt(result, subset->indices[k]);
    const double change = is_first ? 0 : fabs(value - subset->results[k]) * subset->weights[k];
    subset->results[k] = value;
    if (!(change > subset->largest_change)) continue;
    subset->largest_change = change;
    subset->roughest = k;
  }
}

int sunTimerSubsetIsAtRest(const sunTimerSubset* subset, double h) {
  return subset->count > 0 && subset->moves == 0 &&
         h > long_step_factor * (subset->settled_at - subset->start);
}
