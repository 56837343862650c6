/* Pairs the solves of two runs, and measures their difference at the times that both have. */
#include "distance.h"

#include <math.h>

/* A solve is far off if its error passes both: a number of tolerances, and a part of the sizes that
 * its components reach. */
static const double far_tolerances = 30, far_part = 0.03;
/* A component's size counts as at least this many tolerances, since smaller ones are noise. */
static const double least_size = 100;

static const Distance unknown = {.error = NAN};

static int isSameMoment(SolutionHeader* a, int i, SolutionHeader* b, int j) {
  const double t = *solutionSample(a, i), other_t = *solutionSample(b, j);
  if (isnan(t) || isnan(other_t)) return 0;
  const int are_latest = i == SOLUTION_LATEST && j == SOLUTION_LATEST;
  return t == other_t || (are_latest && a->latest_root && a->latest_root == b->latest_root);
}

/* The largest magnitude of each component. */
static void findSizes(SolutionHeader* reference, double* sizes) {
  for (int k = 0; k < reference->component_count; k++) sizes[k] = 0;
  for (int i = 0; i < SOLUTION_SAMPLES; i++) {
    const double* sample = solutionSample(reference, i);
    for (int k = 0; k < reference->component_count && !isnan(*sample); k++)
      sizes[k] = fmax(sizes[k], fabs(sample[1 + k]));
  }
}

static Distance betweenSamples(const double* expected, const double* found, const double* sizes,
                               int count) {
  const double* tolerances = expected + count;
  double in_tolerances = 0, in_sizes = 0;
  for (int k = 0; k < count; k++) {
    if (!isfinite(expected[k]) || !(tolerances[k] > 0)) return unknown;
    const double difference = found[k] - expected[k];
    in_tolerances += pow(difference / tolerances[k], 2);
    in_sizes += pow(difference / (sizes[k] + least_size * tolerances[k]), 2);
  }
  if (!isfinite(in_tolerances)) return (Distance){.error = INFINITY, .is_far = 1};
  const double error = sqrt(in_tolerances / count);
  return (Distance){.error = error,
                    .is_far = error > far_tolerances && sqrt(in_sizes / count) > far_part};
}

static Distance worse(Distance a, Distance b) {
  return (Distance){.error = fmax(a.error, b.error), .is_far = a.is_far || b.is_far};
}

static Distance better(Distance a, Distance b) {
  return isnan(a.error) || b.error < a.error ? b : a;
}

static Distance betweenSolves(SolutionHeader* reference, SolutionHeader* solve) {
  if (reference->length != solve->length || reference->component_count != solve->component_count ||
      !reference->has_tolerances)
    return unknown;
  double sizes[SOLUTION_MAX_COMPONENTS];
  findSizes(reference, sizes);
  Distance distance = unknown;
  for (int i = 0; i < SOLUTION_SAMPLES; i++) {
    for (int j = 0; j < SOLUTION_SAMPLES; j++) {
      if (!isSameMoment(reference, i, solve, j)) continue;
      distance = worse(distance,
                       betweenSamples(solutionSample(reference, i) + 1,
                                      solutionSample(solve, j) + 1, sizes, solve->component_count));
    }
  }
  return distance;
}

/* Solves with one start may differ in their parameters, so the nearest is taken for the same. */
static Distance fromSameStart(const Solution* reference, SolutionHeader* solve) {
  Distance distance = unknown;
  for (int i = 0; i < reference->solve_count; i++) {
    if (reference->solves[i]->start == solve->start)
      distance = better(distance, betweenSolves(reference->solves[i], solve));
  }
  return distance;
}

static SolutionHeader* withSameOrdinal(const Solution* reference, const SolutionHeader* solve) {
  for (int i = 0; i < reference->solve_count; i++) {
    SolutionHeader* other = reference->solves[i];
    if (other->rank == solve->rank && other->ordinal == solve->ordinal) return other;
  }
  return NULL;
}

static Distance fromCounterpart(const Solution* reference, SolutionHeader* solve, int by_ordinal) {
  SolutionHeader* in_turn = by_ordinal ? withSameOrdinal(reference, solve) : NULL;
  if (in_turn && in_turn->start == solve->start) return betweenSolves(in_turn, solve);
  const Distance distance =
      solve->start < reference->complete_below ? fromSameStart(reference, solve) : unknown;
  /* A solve that goes on from an earlier one starts a little elsewhere in each run. */
  return isnan(distance.error) && in_turn ? betweenSolves(in_turn, solve) : distance;
}

Distance distanceFrom(const Solution* reference, const Solution* solution) {
  const int by_ordinal = reference->is_sequential && solution->is_sequential;
  Distance distance = unknown;
  for (int i = 0; i < solution->solve_count; i++)
    distance = worse(distance, fromCounterpart(reference, solution->solves[i], by_ordinal));
  if (!isnan(distance.error)) return distance;

  /* A pool made more solves from one start than it kept. Its first task is in both runs, so the
   * nearest of all pairs is no worse than a true pair. */
  for (int i = 0; i < solution->solve_count; i++)
    distance = better(distance, fromSameStart(reference, solution->solves[i]));
  return distance;
}
