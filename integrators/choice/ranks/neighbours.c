/* Ranks move their unknowns in turn. A rank whose rows stay the same clears those that moved.
 *
 * Many ranks move together: those whose numbers leave the same remainder by a prime. Further primes
 * part the ranks that one put together, until a prime clears none. */
#include "neighbours.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Over twice the 26 neighbours of a box, so that most turns clear ranks. */
enum { FIRST_PRIME = 61 };

void sunTimerNeighboursFree(sunTimerNeighbours* neighbours) {
  free(neighbours->is_neighbour);
  free(neighbours->is_suspect);
  free(neighbours->base_f);
  free(neighbours->noise);
  *neighbours = (sunTimerNeighbours){.count = 0};
}

static sunTimerSparseStatus prepare(sunTimerNeighbours* neighbours, sunTimerRanks ranks,
                                    const sunTimerEvaluator* evaluator) {
  if (neighbours->is_neighbour) return SPARSE_OK;
  const int n = evaluator->model.unknowns;
  sunTimerSparseStatus status = sunTimerNumberRanks(ranks, evaluator->base, n, &neighbours->number);
  if (status) return status;
  neighbours->is_neighbour = sunTimerSparseArray((size_t)neighbours->number.count, 1);
  neighbours->is_suspect = sunTimerSparseArray((size_t)neighbours->number.count, 1);
  neighbours->base_f = sunTimerSparseArray((size_t)n, sizeof *neighbours->base_f);
  neighbours->noise = sunTimerSparseArray((size_t)n, sizeof *neighbours->noise);
  const int has_all =
      neighbours->is_neighbour && neighbours->is_suspect && neighbours->base_f && neighbours->noise;
  status = sunTimerRanksAgree(ranks, has_all ? SPARSE_OK : SPARSE_NO_MEMORY);
  if (status) sunTimerNeighboursFree(neighbours);
  return status;
}

static sunTimerSparseStatus evaluateAt(sunTimerEvaluator* evaluator, sunTimerReal multiple) {
  for (int j = 0; j < evaluator->model.unknowns; j++) sunTimerEvaluatorMove(evaluator, j, multiple);
  return sunTimerEvaluate(evaluator);
}

static double changeOf(const sunTimerNeighbours* neighbours, const sunTimerEvaluator* evaluator,
                       int row) {
  return fabs((double)(evaluator->f[row] - neighbours->base_f[row]));
}

/* Evaluates at the base, then elsewhere, then at the base again. In a function that differs from
 * itself, as with threads, every row may be off by some roundings of its terms. */
static sunTimerSparseStatus measureNoise(sunTimerNeighbours* neighbours, sunTimerRanks ranks,
                                         sunTimerEvaluator* evaluator) {
  const int n = evaluator->model.unknowns;
  const double roundings = 16, steps_in_a_value = 1 / cbrt(SPARSE_EPSILON), margin = 10;
  sunTimerSparseStatus status = sunTimerRanksAgree(ranks, evaluateAt(evaluator, 0));
  if (status) return status;
  memcpy(neighbours->base_f, evaluator->f, (size_t)n * sizeof *evaluator->f);
  status = evaluateAt(evaluator, 1);
  for (int i = 0; i < n && !status; i++) {
    const double terms =
        fabs((double)neighbours->base_f[i]) + steps_in_a_value * changeOf(neighbours, evaluator, i);
    if (!isfinite(terms)) status = SPARSE_RECOVERABLE;
    neighbours->noise[i] = (sunTimerReal)(roundings * SPARSE_EPSILON * terms);
  }
  status = sunTimerRanksAgree(ranks, status);
  if (!status) status = sunTimerRanksAgree(ranks, evaluateAt(evaluator, 0));
  if (status) return status;
  int is_noisy = 0;
  for (int i = 0; i < n; i++) {
    const double variation = margin * changeOf(neighbours, evaluator, i);
    if (variation > 0) is_noisy = 1;
    if (variation > (double)neighbours->noise[i]) neighbours->noise[i] = (sunTimerReal)variation;
  }
  if (!sunTimerRanksAny(ranks, is_noisy)) {
    memset(neighbours->noise, 0, (size_t)n * sizeof *neighbours->noise);
  }
  return SPARSE_OK;
}

static int isUnchanged(const sunTimerNeighbours* neighbours, const sunTimerEvaluator* evaluator) {
  for (int i = 0; i < evaluator->model.unknowns; i++) {
    if (!(changeOf(neighbours, evaluator, i) <= (double)neighbours->noise[i])) return 0;
  }
  return 1;
}

/* Returns whether it cleared a rank. A failure of the function clears none. */
static int tryRemainders(sunTimerNeighbours* neighbours, sunTimerEvaluator* evaluator, int prime) {
  const sunTimerRankNumber number = neighbours->number;
  int has_cleared = 0;
  for (int remainder = 0; remainder < prime && remainder < number.count; remainder++) {
    const int moves = number.own % prime == remainder;
    const sunTimerSparseStatus status = evaluateAt(evaluator, moves ? 1 : 0);
    if (moves || status || !isUnchanged(neighbours, evaluator)) continue;
    for (int rank = remainder; rank < number.count; rank += prime) {
      has_cleared |= neighbours->is_suspect[rank];
      neighbours->is_suspect[rank] = 0;
    }
  }
  return has_cleared;
}

static int isPrime(int number) {
  for (int divisor = 2; divisor * divisor <= number; divisor++) {
    if (number % divisor == 0) return 0;
  }
  return 1;
}

sunTimerSparseStatus sunTimerNeighboursFind(sunTimerNeighbours* neighbours, sunTimerRanks ranks,
                                            sunTimerEvaluator* evaluator) {
  sunTimerSparseStatus status = prepare(neighbours, ranks, evaluator);
  if (!status) status = measureNoise(neighbours, ranks, evaluator);
  if (status) return status;
  const sunTimerRankNumber number = neighbours->number;
  memset(neighbours->is_suspect, 1, (size_t)number.count);
  neighbours->is_suspect[number.own] = 0;
  for (int prime = FIRST_PRIME;; prime++) {
    if (!isPrime(prime)) continue;
    const int has_cleared = tryRemainders(neighbours, evaluator, prime);
    if (prime >= number.count || !sunTimerRanksAny(ranks, has_cleared)) break;
  }
  for (int rank = 0; rank < number.count; rank++) {
    if (!neighbours->is_suspect[rank] || neighbours->is_neighbour[rank]) continue;
    neighbours->is_neighbour[rank] = 1;
    neighbours->count++;
  }
  return SPARSE_OK;
}
