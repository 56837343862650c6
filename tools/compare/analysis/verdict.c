/* Decides who wins and whether the gate passes, and says so. */
#include <math.h>
#include <stdlib.h>

#include "command.h"
#include "errors.h"
#include "profile/figures.h"
#include "statistics.h"
#include "steps.h"

enum { MAX_NAMED = 4 };

/* Below this share of the wall time, the rest of the program can hide what the solvers do. */
static const double small_solver_share = 0.5;

/* "1.20 s", or "1.20 s in the solver" where the measure is not wall time. */
static const char* spellMedian(Comparison* comparison, const Configuration* configuration) {
  char* text = formatted("%s", SUNTIMER_SECONDS(configuration->median));
  if (comparison->by.kind == MEASURE_SOLVER) append(&text, " in the solver");
  if (comparison->by.kind == MEASURE_TIMER) append(&text, " in %s", comparison->by.timer);
  if (comparison->has_ranks && comparison->by.kind != MEASURE_WALL)
    append(&text, " on the slowest rank");
  return keep(comparison, text);
}

/* "B takes 1.20 times as long as A (95% interval: 1.10 to 1.31)." */
static void concludeRatio(Comparison* comparison, const Configuration* slower, const char* role,
                          const Configuration* faster) {
  Ratio ratio = ratioOfTimes(slower, faster, ERROR_RATE);
  if (isnan(ratio.value)) return;
  char* sentence = formatted("%s%s takes %s times as long as %s", slower->name, role,
                             RATIO(ratio.value), faster->name);
  if (!isnan(ratio.low))
    append(&sentence, " (95%% interval: %s to %s)", RATIO(ratio.low), RATIO(ratio.high));
  conclude(comparison, "%s.", sentence);
  free(sentence);
}

/* The winner must beat every other, so the error rate of one pair bounds that of the claim. To
 * rule out single ones, on the other hand, is to pick from all pairs, which share the rate.
 * Returns the number of contenders, and counts those that could not be judged. */
static int findContenders(Comparison* comparison, int eligible, int* unjudged) {
  Configuration* fastest = ranked(comparison, 0);
  int beaten = 0, count = 1;
  fastest->contender = 1;
  for (int i = 1; i < eligible; i++) {
    Change change = ratioOfTimes(ranked(comparison, i), fastest, ERROR_RATE).change;
    beaten += change == CHANGE_SLOWER;
    *unjudged += change == CHANGE_UNJUDGED;
  }
  if (beaten == eligible - 1) {
    comparison->winner = comparison->fastest;
    return 1;
  }
  double shared_rate = ERROR_RATE / (0.5 * eligible * (eligible - 1));
  for (int i = 1; i < eligible; i++) {
    Configuration* other = ranked(comparison, i);
    other->contender = ratioOfTimes(other, fastest, shared_rate).change != CHANGE_SLOWER;
    count += other->contender;
  }
  return count;
}

/* "a, b and c", or "a, b, c and 7 more". */
static char* listContenders(const Comparison* comparison, int count) {
  char* list = NULL;
  int named = count > MAX_NAMED ? MAX_NAMED - 1 : count;
  for (int place = 0, done = 0; done < named; place++) {
    const Configuration* configuration = ranked(comparison, place);
    if (!configuration->contender) continue;
    done++;
    append(&list, "%s%s", done == 1 ? "" : done == count ? " and " : ", ", configuration->name);
  }
  if (named < count) append(&list, " and %d more", count - named);
  return list;
}

static void concludeTie(Comparison* comparison, int contenders, int eligible) {
  char* list = listContenders(comparison, contenders);
  conclude(comparison,
           contenders == eligible ? "No clear difference between %s."
                                  : "No clear winner: %s cannot be told apart.",
           list);
  free(list);
}

/* Among several tolerances, a time means nothing without its error. */
static void concludeFastest(Comparison* comparison, const char* claim) {
  const Configuration* fastest = ranked(comparison, 0);
  const Configuration* standard = standardOfAccuracy(comparison, fastest);
  const char* median = spellMedian(comparison, fastest);
  if (standard && isFarLessAccurate(fastest->error, standard->error)) {
    conclude(comparison, "Within the accepted error, %s %s, at %s with an error of %s tolerances.",
             fastest->name, claim, median, RATIO(fastest->error));
  } else if (standard) {
    conclude(comparison,
             "At about the accuracy of %s, %s %s, at %s with an error of %s tolerances.",
             standard->name, fastest->name, claim, median, RATIO(fastest->error));
  } else {
    conclude(comparison, "%s %s, at %s.", fastest->name, claim, median);
  }
}

static void concludeRace(Comparison* comparison, int eligible) {
  const Configuration *fastest = ranked(comparison, 0), *second = ranked(comparison, 1);
  const Configuration* baseline = &comparison->configurations[comparison->baseline];
  int unjudged = 0, single = 0, by_chance = 0;
  int contenders = findContenders(comparison, eligible, &unjudged);
  for (int i = 0; i < eligible; i++) {
    Configuration* other = ranked(comparison, i);
    single += other->run_count == 1;
    const int differs =
        other->ratio.change == CHANGE_FASTER || other->ratio.change == CHANGE_SLOWER;
    if (!differs || !other->contender || !baseline->contender) continue;
    by_chance = 1;
    other->standing = keep(comparison, formatted("%s, perhaps by chance", other->standing));
  }

  if (comparison->winner >= 0) {
    concludeFastest(comparison, "is the fastest");
  } else if (unjudged && second->median > fastest->median) {
    concludeFastest(comparison, "was the fastest in these runs");
  } else {
    concludeTie(comparison, contenders, eligible);
  }
  if (second != baseline) concludeRatio(comparison, second, ", the runner-up,", fastest);
  if (baseline == second || (baseline != fastest && (unjudged || !baseline->contender)))
    concludeRatio(comparison, baseline, ", the baseline,", fastest);

  if (unjudged) {
    conclude(comparison,
             "With %s, suntimer cannot judge noise: that takes 4 runs of "
             "each, which 'suntimer sweep' can make.",
             single ? "single runs" : "so few runs");
  } else if (by_chance) {
    conclude(comparison,
             "Among %d configurations, chance alone can move an interval "
             "away from 1. More repeats would tell.",
             eligible);
  }
}

static void concludeAccuracy(Comparison* comparison, int eligible, int finished) {
  for (int place = eligible; place < finished && place < eligible + MAX_NAMED; place++) {
    const Configuration* other = ranked(comparison, place);
    conclude(comparison, "%s cannot win: %s.", other->name, other->inaccuracy);
  }
  if (finished > eligible + MAX_NAMED) {
    conclude(comparison, "%d more are too inaccurate to win.", finished - eligible - MAX_NAMED);
  }
  if (comparison->accuracy_unjudged)
    conclude(comparison, "Accuracy could not be judged, so check the solution.");
}

static void pointToSolverTime(Comparison* comparison, int finished) {
  const Measure solver = {.kind = MEASURE_SOLVER};
  double largest = NAN;
  for (int place = 0; place < finished; place++) {
    const Configuration* one = ranked(comparison, place);
    double whole =
        fmax(one->summary->seconds / countRanks(one->profile), one->profile->wall_seconds);
    largest = fmax(largest, measureSeconds(solver, one->profile, one->summary) / whole);
  }
  if (!(largest < small_solver_share)) return;
  conclude(comparison,
           "The solver takes at most %s of these runs; '--by solver' "
           "compares that part alone.",
           SUNTIMER_PERCENT(largest));
}

void addVerdict(Comparison* comparison) {
  const int count = comparison->configuration_count, finished = comparison->finished_count;
  int eligible = 0, failed = 0;
  for (int i = 0; i < count; i++) {
    const Configuration* one = &comparison->configurations[i];
    failed += one->failure && !one->dropped;
    eligible += !one->failure && !one->inaccuracy;
  }
  if (finished == 0) {
    conclude(comparison, "No configuration finished, so nothing wins.");
    return;
  }
  Configuration* first = ranked(comparison, 0);
  if (eligible > 1) {
    concludeRace(comparison, eligible);
  } else if (eligible == 0) {
    conclude(comparison, "No configuration is accurate enough, so nothing wins.");
  } else {
    first->contender = 1;
    conclude(comparison, "%s takes %s, and %s.", first->name, spellMedian(comparison, first),
             finished > 1 ? "no other is accurate enough"
             : count > 1  ? "no other finished"
                          : "there is nothing to compare it with");
  }
  concludeAccuracy(comparison, eligible, finished);
  if (finished == 1) return;
  if (failed) {
    conclude(comparison, "%d of %d configurations failed and cannot win.", failed, count);
  }
  if (comparison->baseline > 0) {
    conclude(comparison, "%s did not finish, so the baseline is %s.",
             comparison->configurations[0].name,
             comparison->configurations[comparison->baseline].name);
  }
  if (comparison->by.kind == MEASURE_WALL) pointToSolverTime(comparison, finished);
}

void addGate(Comparison* comparison, double percent) {
  const char* baseline =
      comparison->baseline < 0 ? "" : comparison->configurations[comparison->baseline].name;
  int doubts = 0;
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* other = &comparison->configurations[i];
    double slowdown = 100 * (other->ratio.value - 1);
    int over = slowdown > percent + 1e-9; /* exactly at the limit passes, whatever the rounding */
    if (other->dropped) continue;
    if (other->failure) {
      conclude(comparison, "The gate fails: %s did not finish.", other->name);
    } else if (other->inaccuracy) {
      conclude(comparison, "The gate fails: %s is too inaccurate.", other->name);
    } else if (isnan(slowdown)) {
      conclude(comparison, "The gate fails: the baseline took no time.");
    } else if (over && other->ratio.change != CHANGE_UNCLEAR) {
      conclude(comparison, "The gate fails: %s is %.1f%% slower than %s; the limit is %g%%.",
               other->name, slowdown, baseline, percent);
    } else {
      doubts += over;
      continue;
    }
    comparison->gate_failed = 1;
  }
  if (comparison->gate_failed) return;
  if (doubts) {
    conclude(comparison,
             "The gate passes, though a median is more than %g%% slower: the noise is too large to "
             "be sure.",
             percent);
  } else {
    conclude(comparison, "The gate passes: nothing is more than %g%% slower than %s.", percent,
             baseline);
  }
}
