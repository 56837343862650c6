/* How often the comparison is wrong, on seeded measurements whose truth is known. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "command.h"
#include "compare/analysis/analysis.h"

enum { TRIALS = 1000, MOST_WRONG = 60, MAX_CONFIGURATIONS = 8, MAX_RUNS = 10 };

static unsigned short seed[3];

static double normal(void) {
  double radius = sqrt(-2 * log(1 - erand48(seed)));
  return radius * cos(2 * M_PI * erand48(seed));
}

/* The time of the run that comes `when`, from 0 to 1, in a sweep. */
typedef double (*Noise)(double when);

static double mild(double when) { return (void)when, exp(0.01 * normal()); }
static double skewed(double when) { return (void)when, 1 - 0.3 * log(1 - erand48(seed)); }
static double spiky(double when) { return mild(when) * (erand48(seed) < 0.15 ? 5 : 1); }
static double coarse(double when) { return round(4 * skewed(when)) / 4; }
static double drifting(double when) { return mild(when) * (1 + when + 0.2 * sin(9 * when)); }

typedef struct {
  int different; /* the verdict sets some configuration apart */
  int last_wins;
  int covered; /* the last one's interval holds its true ratio */
} Tally;

/* Sweeps of `count` configurations, of which the last takes `factor` times as long as the rest. */
static Tally simulate(Noise noise, int count, int run_count, double factor) {
  static Run all[MAX_CONFIGURATIONS][MAX_RUNS];
  static char name[] = "name";
  Repeats repeats[MAX_CONFIGURATIONS];
  Runs runs = {.configurations = repeats, .count = count};
  for (int i = 0; i < count; i++) {
    repeats[i] = (Repeats){.name = name, .runs = all[i], .run_count = run_count};
    for (int j = 0; j < run_count; j++) {
      all[i][j].profile = need(sunTimerProfileCreate());
      all[i][j].summary = need(sunTimerSummaryCreate(all[i][j].profile));
    }
  }
  Tally tally = {0};
  seed[0] = seed[1] = seed[2] = 1;
  for (int trial = 0; trial < TRIALS; trial++) {
    for (int j = 0; j < run_count; j++) {
      for (int i = 0; i < count; i++) {
        double when = (j + erand48(seed)) / run_count; /* anywhere in its round */
        all[i][j].profile->wall_seconds = noise(when) * (i == count - 1 ? factor : 1);
      }
    }
    Comparison comparison = analyse(&runs, NAN);
    int contenders = 0;
    for (int i = 0; i < count; i++) contenders += comparison.configurations[i].contender;
    Ratio ratio = comparison.configurations[count - 1].ratio;
    tally.different += contenders < count;
    tally.last_wins += comparison.winner == count - 1;
    tally.covered += ratio.low <= factor && factor <= ratio.high;
    freeComparison(&comparison);
  }
  for (int i = 0; i < count * run_count; i++) {
    sunTimerSummaryFree(all[i / run_count][i % run_count].summary);
    sunTimerProfileFree(all[i / run_count][i % run_count].profile);
  }
  print_message("%d x %d runs, factor %g: different %d, last wins %d, covered %d of %d\n", count,
                run_count, factor, tally.different, tally.last_wins, tally.covered, TRIALS);
  return tally;
}

static void equalDistributionsAreRarelyCalledDifferent(void** state) {
  (void)state;
  const Noise noises[] = {mild, skewed, spiky, coarse};
  for (size_t i = 0; i < sizeof noises / sizeof *noises; i++) {
    assert_in_range(simulate(noises[i], 2, 5, 1).different, 0, MOST_WRONG);
    assert_in_range(simulate(noises[i], 2, 10, 1).different, 0, MOST_WRONG);
  }
}

static void pickingAmongManyAddsNoFalseWinners(void** state) {
  (void)state;
  assert_in_range(simulate(skewed, 3, 10, 1).different, 0, MOST_WRONG);
  assert_in_range(simulate(skewed, 8, 10, 1).different, 0, MOST_WRONG);
}

static void driftIsNoDifference(void** state) {
  (void)state;
  assert_in_range(simulate(drifting, 2, 10, 1).different, 0, MOST_WRONG);
}

static void intervalsHoldTheTrueRatio(void** state) {
  (void)state;
  assert_in_range(simulate(skewed, 2, 10, 1.5).covered, TRIALS - MOST_WRONG, TRIALS - 10);
}

static void fourPercentAreResolvedOrLeftOpen(void** state) {
  (void)state;
  assert_in_range(simulate(mild, 6, 10, 1 / 1.04).last_wins, 990, TRIALS);
  assert_in_range(simulate(spiky, 2, 10, 1 / 1.04).last_wins, 600, TRIALS);
  Tally drowned = simulate(skewed, 2, 10, 1.04);
  assert_in_range(drowned.different, 0, TRIALS / 5);
  assert_in_range(drowned.last_wins, 0, MOST_WRONG / 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(equalDistributionsAreRarelyCalledDifferent),
                                     cmocka_unit_test(pickingAmongManyAddsNoFalseWinners),
                                     cmocka_unit_test(driftIsNoDifference),
                                     cmocka_unit_test(intervalsHoldTheTrueRatio),
                                     cmocka_unit_test(fourPercentAreResolvedOrLeftOpen)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
