/* Decides who wins and whether the gate passes, and says so. */
#include <math.h>
#include <stdlib.h>

#include "analysis.h"
#include "command.h"
#include "profile/figures.h"
#include "statistics.h"

enum { MAX_NAMED = 4 };

static Configuration* ranked(const Comparison* comparison, int place) {
  return &comparison->configurations[comparison->ranking[place]];
}

static void conclude(Comparison* comparison, char* sentence) {
  say(comparison, &comparison->verdict, sentence);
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
static int findContenders(Comparison* comparison, int finished, int* unjudged) {
  Configuration* fastest = ranked(comparison, 0);
  int beaten = 0, count = 1;
  fastest->contender = 1;
  for (int i = 1; i < finished; i++) {
    Change change = ratioOfTimes(ranked(comparison, i), fastest, ERROR_RATE).change;
    beaten += change == CHANGE_SLOWER;
    *unjudged += change == CHANGE_UNJUDGED;
  }
  if (beaten == finished - 1) {
    comparison->winner = comparison->fastest;
    return 1;
  }
  double shared_rate = ERROR_RATE / (0.5 * finished * (finished - 1));
  for (int i = 1; i < finished; i++) {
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

static void concludeTie(Comparison* comparison, int contenders, int finished) {
  char* list = listContenders(comparison, contenders);
  conclude(comparison, contenders == finished
                           ? formatted("No clear difference between %s.", list)
                           : formatted("No clear winner: %s cannot be told apart.", list));
  free(list);
}

static void concludeRace(Comparison* comparison, int finished) {
  const Configuration *fastest = ranked(comparison, 0), *second = ranked(comparison, 1);
  const Configuration* baseline = &comparison->configurations[comparison->baseline];
  int unjudged = 0, single = 0, by_chance = 0;
  int contenders = findContenders(comparison, finished, &unjudged);
  for (int i = 0; i < finished; i++) {
    const Configuration* other = ranked(comparison, i);
    single += other->run_count == 1;
    by_chance |= other->contender && baseline->contender &&
                 (other->ratio.change == CHANGE_FASTER || other->ratio.change == CHANGE_SLOWER);
  }

  if (comparison->winner >= 0) {
    conclude(comparison, formatted("%s is the fastest, at %s.", fastest->name,
                                   SUNTIMER_SECONDS(fastest->median)));
  } else if (unjudged && second->median > fastest->median) {
    conclude(comparison, formatted("%s was the fastest in these runs, at %s.", fastest->name,
                                   SUNTIMER_SECONDS(fastest->median)));
  } else {
    concludeTie(comparison, contenders, finished);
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
                                   finished));
  }
}

void addVerdict(Comparison* comparison) {
  int count = comparison->configuration_count, finished = 0;
  while (finished < count && !ranked(comparison, finished)->failure) finished++;
  Configuration* first = ranked(comparison, 0);
  if (finished == 0) {
    conclude(comparison, formatted("No configuration finished, so nothing wins."));
  } else if (finished == 1) {
    first->contender = 1;
    conclude(comparison,
             formatted("%s takes %s, and %s.", first->name, SUNTIMER_SECONDS(first->median),
                       count > 1 ? "no other finished" : "there is nothing to compare it with"));
  } else {
    concludeRace(comparison, finished);
    if (finished < count) {
      conclude(comparison, formatted("%d of %d configurations failed and cannot win.",
                                     count - finished, count));
    }
  }
}

void addGate(Comparison* comparison, double percent) {
  const char* baseline =
      comparison->baseline < 0 ? "" : comparison->configurations[comparison->baseline].name;
  int doubts = 0;
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* other = &comparison->configurations[i];
    double slowdown = 100 * (other->ratio.value - 1);
    int over = slowdown > percent + 1e-9; /* exactly at the limit passes, whatever the rounding */
    if (other->failure) {
      conclude(comparison, formatted("The gate fails: %s did not finish.", other->name));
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
