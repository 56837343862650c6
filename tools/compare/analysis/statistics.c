/* The interval of the Wilcoxon-Mann-Whitney test, on the logarithms of times. */
#include "statistics.h"

#include <math.h>
#include <stdlib.h>

#include "command.h"

/* With more runs than this on both sides, the test's statistic is taken as normal. */
enum { MAX_EXACT = 50 };

static int ascending(const void* left, const void* right) {
  return ORDER(*(const double*)left, *(const double*)right);
}

double sortedMedian(double* values, int count) {
  qsort(values, (size_t)count, sizeof *values, ascending);
  return count % 2 ? values[count / 2] : values[count / 2 - 1] / 2 + values[count / 2] / 2;
}

/* The statistic U counts the pairs in which the run of one side is the faster. Both functions
 * give the number of its lowest values that chance reaches with a probability of at most `tail`. */
static long exactRank(int small, int large, double tail) {
  /* U's distribution is the Gaussian binomial coefficient, built up one factor at a time. */
  long half = (long)small * large / 2;
  double* chance = need(calloc((size_t)half + 1, sizeof *chance));
  chance[0] = 1;
  for (int i = 1; i <= small; i++) {
    for (long u = half; u >= large + i; u--) chance[u] -= chance[u - large - i];
    for (long u = i; u <= half; u++) chance[u] += chance[u - i];
    for (long u = 0; u <= half; u++) chance[u] *= (double)i / (large + i);
  }
  long rank = 0;
  for (double sum = 0; rank < half && (sum += chance[rank]) <= tail * (1 + 1e-12);) rank++;
  free(chance);
  return rank;
}

static long normalRank(int n, int m, double tail) {
  double mean = 0.5 * n * m, deviation = sqrt(mean * (n + m + 1) / 6);
  long low = 0, high = (long)mean;
  while (low < high) {
    long u = (low + high) / 2;
    if (0.5 * erfc((mean - (double)u - 0.5) / deviation / sqrt(2)) <= tail) {
      low = u + 1;
    } else {
      high = u;
    }
  }
  return low;
}

static long criticalRank(int n, int m, double error_rate) {
  if (n > m) return criticalRank(m, n, error_rate);
  return n <= MAX_EXACT ? exactRank(n, m, error_rate / 2) : normalRank(n, m, error_rate / 2);
}

/* How many of the ratios of one run to one run of the base are at most `bound`. */
static long countRatios(const Configuration* other, const Configuration* base, double bound) {
  long count = 0;
  for (int i = 0, j = 0; i < base->run_count; i++) {
    while (j < other->run_count && other->measurements[j] / base->measurements[i] <= bound) j++;
    count += j;
  }
  return count;
}

/* The rank-th lowest of those ratios, from 1. Bisection finds it exactly, without listing them. */
static double rankedRatio(const Configuration* other, const Configuration* base, long rank) {
  double below = 0, enough = other->measurements[other->run_count - 1] / base->measurements[0];
  for (;;) {
    double middle = below + (enough - below) / 2;
    if (middle <= below || middle >= enough) return enough;
    *(countRatios(other, base, middle) >= rank ? &enough : &below) = middle;
  }
}

Ratio ratioOfTimes(const Configuration* other, const Configuration* base, double error_rate) {
  int n = other->run_count, m = base->run_count;
  Ratio ratio = {base->median > 0 ? other->median / base->median : NAN, NAN, NAN, CHANGE_UNJUDGED};
  if (n < 2 || m < 2 || other->measurements[0] <= 0 || base->measurements[0] <= 0) return ratio;
  long rank = criticalRank(n, m, ERROR_RATE);
  if (rank == 0) return ratio;
  if (error_rate < ERROR_RATE) rank = criticalRank(n, m, error_rate);
  if (rank == 0) rank = 1;

  long pairs = (long)n * m;
  ratio.low = rankedRatio(other, base, rank);
  ratio.high = rankedRatio(other, base, pairs + 1 - rank);
  /* Many runs of unlike spread can put the ratio of the medians outside the interval. Hodges and
   * Lehmann's estimate, the median over all pairs, is always inside. */
  if (ratio.value < ratio.low || ratio.value > ratio.high) {
    ratio.value = sqrt(rankedRatio(other, base, (pairs + 1) / 2)) *
                  sqrt(rankedRatio(other, base, pairs / 2 + 1));
  }
  ratio.change = ratio.low > 1 ? CHANGE_SLOWER : ratio.high < 1 ? CHANGE_FASTER : CHANGE_UNCLEAR;
  return ratio;
}
