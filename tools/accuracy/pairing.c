/* A solve is known by its start, since a pool deals solves out in any order. One that goes on from
 * an earlier result starts a little elsewhere in each run, and is known by the solve before it. */
#include "pairing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "command.h"

/* Solves with one start differ in their parameters. Sorted by their results, they have nearly the
 * same order in two runs; this many on either side are tried. */
enum { NEAR_PLACES = 8 };

static const size_t none = SIZE_MAX;

typedef struct {
  uint64_t start;
  double result; /* a sum that does not depend on a state's width */
  size_t solve;
} Key;

static int compareKeys(const void* first, const void* second) {
  const Key *a = first, *b = second;
  if (a->start != b->start) return ORDER(a->start, b->start);
  return a->result != b->result ? ORDER(a->result, b->result) : ORDER(a->solve, b->solve);
}

/* The last state, but for one on the grid, whose time another run need not have. */
static double resultOf(const Solve* solve) {
  const StoredState* last = NULL;
  for (const StoredState* state = NULL; (state = nextState(solve, state));) {
    if (state->occasion != AT_TIME) last = state;
  }
  double sum = solve->stored->reached / fmax(solve->stored->rtol, 1e-13);
  for (uint32_t i = 0; last && i < last->width; i++) sum += valuesOf(last)[i];
  return isnan(sum) ? INFINITY : sum;
}

static Key* sortedKeys(const Solution* solution) {
  Key* keys = need(calloc(solution->solve_count, sizeof *keys));
  for (size_t i = 0; i < solution->solve_count; i++)
    keys[i] = (Key){solution->solves[i].stored->start, resultOf(&solution->solves[i]), i};
  qsort(keys, solution->solve_count, sizeof *keys, compareKeys);
  return keys;
}

static size_t countAlike(const Key* keys, size_t first, size_t count) {
  size_t end = first;
  while (end < count && keys[end].start == keys[first].start) end++;
  return end - first;
}

static double errorBetween(const Solve* reference, const Solve* solve) {
  Distance distance = {0};
  addDistance(&distance, reference, solve, 0);
  return *distance.other_work ? INFINITY : largestError(&distance);
}

/* Of the reference's solves from `first` to before `end`, the nearest that is not taken. */
static size_t nearestOf(const Solution* reference, const Key* first, const Key* end,
                        const char* is_taken, const Solve* solve) {
  size_t nearest = none;
  double least = INFINITY;
  for (const Key* key = first; key < end; key++) {
    if (is_taken[key->solve]) continue;
    const double error = end - first > 1 ? errorBetween(&reference->solves[key->solve], solve) : 0;
    if (nearest != none && !(error < least)) continue;
    nearest = key->solve;
    least = error;
  }
  return nearest;
}

/* Pairs the solves of each start that both runs have equally often. One that is passed over for
 * long is taken in any case, which bounds the search. */
static void pairByStart(const Solution* reference, const Solution* solution, size_t* partners,
                        char* is_taken) {
  const size_t count = solution->solve_count;
  Key *expected = sortedKeys(reference), *found = sortedKeys(solution);
  for (size_t i = 0, j = 0, alike = 0; j < count; j += alike) {
    alike = countAlike(found, j, count);
    while (i < count && expected[i].start < found[j].start) i++;
    if (i == count || expected[i].start != found[j].start) continue;
    if (countAlike(expected, i, count) != alike) continue;
    for (size_t k = 0, oldest = 0; k < alike; k++) {
      while (is_taken[expected[i + oldest].solve]) oldest++;
      const size_t end = k + NEAR_PLACES < alike ? k + NEAR_PLACES : alike;
      const int is_overdue = oldest + (size_t)4 * NEAR_PLACES < k;
      const size_t solve = found[j + k].solve;
      partners[solve] = nearestOf(reference, expected + i + oldest,
                                  expected + i + (is_overdue ? oldest + 1 : end), is_taken,
                                  &solution->solves[solve]);
      is_taken[partners[solve]] = 1;
    }
  }
  free(expected);
  free(found);
}

/* Gives each solve that is left the next free one after the partner of the solve before it. */
static void pairByOrder(size_t count, size_t* partners, char* is_taken) {
  for (size_t i = 0, first_free = 0; i < count; i++) {
    if (partners[i] != none) continue;
    while (is_taken[first_free]) first_free++;
    const size_t next = i ? partners[i - 1] + 1 : 0;
    partners[i] = next < count && !is_taken[next] ? next : first_free;
    is_taken[partners[i]] = 1;
  }
}

/* Whether both made the same starts in the same order. */
static int areInOrder(const Solution* reference, const Solution* solution) {
  if (!reference->is_sequential || !solution->is_sequential) return 0;
  for (size_t i = 0; i < solution->solve_count; i++) {
    if (reference->solves[i].stored->start != solution->solves[i].stored->start) return 0;
  }
  return 1;
}

Distance distanceFrom(const Solution* reference, const Solution* solution) {
  Distance distance = {0};
  const size_t count = solution->solve_count;
  if (count != reference->solve_count) {
    snprintf(distance.other_work, sizeof distance.other_work, "its solves number %zu, not %zu",
             count, reference->solve_count);
    return distance;
  }
  if (!count) return distance;
  size_t* partners = need(calloc(count, sizeof *partners));
  char* is_taken = need(calloc(count, 1));
  for (size_t i = 0; i < count; i++) partners[i] = none;
  if (!areInOrder(reference, solution)) pairByStart(reference, solution, partners, is_taken);
  pairByOrder(count, partners, is_taken);
  for (size_t i = 0; i < count; i++)
    addDistance(&distance, &reference->solves[partners[i]], &solution->solves[i], i + 1);
  free(partners);
  free(is_taken);
  return distance;
}
