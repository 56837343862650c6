/* Decides who wins and whether the gate passes, and says so. */
#include "verdict.h"

#include <math.h>
#include <stdlib.h>

#include "command.h"
#include "profile/figures.h"
#include "statistics.h"

enum { MAX_NAMED = 4 };

/* Below this share of the wall time, the rest of the program can hide what the solvers do. */
static const double small_solver_share = 0.5;

static void conclude(Comparison* comparison, char* sentence) {
  say(comparison, &comparison->verdict, sentence);
}

/* "1.20 s", or "1.20 s in the solver" where the measure is not wall time. */
static const char* spellMedian(Comparison* comparison, const Configuration* configuration) {
  char* text = formatted("%s", SUNTIMER_SECONDS(configuration->median));
  if (comparison->by.kind == MEASURE_SOLVER) append(&text, " in the solver");
  if (comparison->by.kind == MEASURE_TIMER) append(&text, " in %s", comparison->by.timer);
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
  append(&sentence, ".");
  conclude(comparison, sentence);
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
  conclude(comparison, contenders == eligible
                           ? formatted("No clear difference between %s.", list)
                           : formatted("No clear winner: %s cannot be told apart.", list));
  free(list);
}

static void concludeRace(Comparison* comparison, int eligible) {
  const Configuration *fastest = ranked(comparison, 0), *second = ranked(comparison, 1);
  const Configuration* baseline = &comparison->configurations[comparison->baseline];
  int unjudged = 0, single = 0, by_chance = 0;
  int contenders = findContenders(comparison, eligible, &unjudged);
  for (int i = 0; i < eligible; i++) {
    const Configuration* other = ranked(comparison, i);
    single += other->run_count == 1;
    by_chance |= other->contender && baseline->contender &&
                 (other->ratio.change == CHANGE_FASTER || other->ratio.change == CHANGE_SLOWER);
  }

  if (comparison->winner >= 0) {
    conclude(comparison, formatted("%s is the fastest, at %s.", fastest->name,
                                   spellMedian(comparison, fastest)));
  } else if (unjudged && second->median > fastest->median) {
    conclude(comparison, formatted("%s was the fastest in these runs, at %s.", fastest->name,
                                   spellMedian(comparison, fastest)));
  } else {
    concludeTie(comparison, contenders, eligible);
  }
  if (second != baseline) concludeRatio(comparison, second, ", the runner-up,", fastest);
  if (baseline == second || (baseline != fastest && (unjudged || !baseline->contender)))
    concludeRatio(comparison, baseline, ", the baseline,", fastest);

  if (unjudged) {
    conclude(comparison, formatted("With %s, suntimer cannot judge noise: that takes 4 runs of "
                                   "each, which 'suntimer sweep' can make.",
                                   single ? "single runs" : "so few runs"));
  } else if (by_chance) {
    conclude(comparison, formatted("Among %d configurations, chance alone can move an interval "
                                   "away from 1. More repeats would tell.",
                                   eligible));
  }
}

static void concludeAccuracy(Comparison* comparison, int eligible, int finished) {
  for (int place = eligible; place < finished && place < eligible + MAX_NAMED; place++) {
    const Configuration* other = ranked(comparison, place);
    conclude(comparison,
             formatted("%s cannot win: its error is %s times the tolerances, and that of %s is %s.",
                       other->name, RATIO(other->error), other->more_accurate->name,
                       RATIO(other->more_accurate->error)));
  }
  if (finished > eligible + MAX_NAMED) {
    conclude(comparison,
             formatted("%d more are too inaccurate to win.", finished - eligible - MAX_NAMED));
  }
  if (comparison->accuracy_unjudged)
    conclude(comparison, formatted("Accuracy could not be judged, so check the solution."));
}

static void pointToSolverTime(Comparison* comparison, int finished) {
  const Measure solver = {.kind = MEASURE_SOLVER};
  double largest = NAN;
  for (int place = 0; place < finished; place++) {
    const Configuration* one = ranked(comparison, place);
    double whole = fmax(one->summary->seconds, one->profile->wall_seconds);
    largest = fmax(largest, measureSeconds(solver, one->profile, one->summary) / whole);
  }
  if (!(largest < small_solver_share)) return;
  conclude(comparison, formatted("The solver takes at most %s of these runs; '--by solver' "
                                 "compares that part alone.",
                                 SUNTIMER_PERCENT(largest)));
}

void addVerdict(Comparison* comparison) {
  int count = comparison->configuration_count, finished = comparison->finished_count, eligible = 0,
      failed = 0;
  for (int i = 0; i < count; i++) {
    const Configuration* one = &comparison->configurations[i];
    failed += one->failure && !one->dropped;
    eligible += !one->failure && !one->inaccurate;
  }
  if (finished == 0) {
    conclude(comparison, formatted("No configuration finished, so nothing wins."));
    return;
  }
  Configuration* first = ranked(comparison, 0);
  if (eligible > 1) {
    concludeRace(comparison, eligible);
  } else {
    first->contender = 1;
    conclude(comparison,
             formatted("%s takes %s, and %s.", first->name, spellMedian(comparison, first),
                       finished > 1 ? "no other is accurate enough"
                       : count > 1  ? "no other finished"
                                    : "there is nothing to compare it with"));
  }
  concludeAccuracy(comparison, eligible, finished);
  if (finished == 1) return;
  if (failed) {
    conclude(comparison,
             formatted("%d of %d configurations failed and cannot win.", failed, count));
  }
  if (comparison->baseline > 0) {
    conclude(comparison, formatted("%s did not finish, so the baseline is %s.",
                                   comparison->configurations[0].name,
                                   comparison->configurations[comparison->baseline].name));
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
      conclude(comparison, formatted("The gate fails: %s did not finish.", other->name));
    } else if (other->inaccurate) {
      conclude(comparison, formatted("The gate fails: %s is too inaccurate.", other->name));
    } else if (isnan(slowdown)) {
      conclude(comparison, formatted("The gate fails: the baseline took no time."));
    } else if (over && other->ratio.change != CHANGE_UNCLEAR) {
      conclude(comparison,
               formatted("The gate fails: %s is %.1f%% slower than %s; the limit is %g%%.",
                         other->name, slowdown, baseline, percent));
    } else {
      doubts += over;
      continue;
    }
    comparison->gate_failed = 1;
  }
  if (comparison->gate_failed) return;
  conclude(comparison,
           doubts
               ? formatted("The gate passes, though a median is more than %g%% slower: the noise "
                           "is too large to be sure.",
                           percent)
               : formatted("The gate passes: nothing is more than %g%% slower than %s.", percent,
                           baseline));
}
