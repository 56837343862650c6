/* Ranks the configurations, and puts the comparison together. */
#include "analysis.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "errors.h"
#include "statistics.h"
#include "steps.h"

/* A longer name is not repeated in every line of the ranking. */
enum { MAX_REPEATED_NAME = 16 };

static void summarise(Comparison* comparison, const Repeats* repeats, Configuration* made) {
  *made = (Configuration){.name = sunTimerProfileString(comparison->strings, repeats->name),
                          .failure = sunTimerProfileString(comparison->strings, repeats->failure),
                          .repeats = repeats,
                          .run_count = repeats->run_count,
                          .median = NAN,
                          .wall_median = NAN,
                          .error = NAN,
                          .ratio = {.value = NAN, .low = NAN, .high = NAN},
                          .tolerance_factor = NAN,
                          .dropped = repeats->dropped,
                          .judgement = repeats->dropped ? "dropped" : "failed"};
  if (repeats->failure) return;
  if (!comparison->finished_count) comparison->baseline = (int)(made - comparison->configurations);
  comparison->finished_count++;
  made->measurements = need(calloc((size_t)made->run_count, sizeof(double)));
  made->wall_measurements = need(calloc((size_t)made->run_count, sizeof(double)));
  double* untimed = need(calloc((size_t)made->run_count, sizeof(double)));
  for (int i = 0; i < made->run_count; i++) {
    const Run* run = &repeats->runs[i];
    made->measurements[i] = measureSeconds(comparison->by, run->profile, run->summary);
    made->wall_measurements[i] = run->profile->wall_seconds;
    untimed[i] = run->summary->paths[0].self_seconds;
  }
  made->median = sortedMedian(made->measurements, made->run_count);
  made->wall_median = sortedMedian(made->wall_measurements, made->run_count);
  made->untimed_median = sortedMedian(untimed, made->run_count);
  free(untimed);
  double nearest = INFINITY;
  for (const Run* run = repeats->runs; run < repeats->runs + repeats->run_count; run++) {
    double seconds = measureSeconds(comparison->by, run->profile, run->summary);
    if (fabs(seconds - made->median) >= nearest) continue;
    nearest = fabs(seconds - made->median);
    made->profile = run->profile;
    made->summary = run->summary;
  }
  if (countRanks(made->profile) > 1) comparison->has_ranks = 1;
}

static int byStanding(const void* left, const void* right, void* configurations) {
  const int first = *(const int*)left, second = *(const int*)right;
  const Configuration *all = configurations, *a = &all[first], *b = &all[second];
  if (!a->failure != !b->failure) return a->failure ? 1 : -1;
  if (!a->inaccuracy != !b->inaccuracy) return a->inaccuracy ? 1 : -1;
  return a->median < b->median ? -1 : a->median > b->median ? 1 : first - second;
}

static void rank(Comparison* comparison) {
  size_t count = (size_t)comparison->configuration_count;
  comparison->ranking = need(calloc(count, sizeof(int)));
  for (size_t i = 0; i < count; i++) comparison->ranking[i] = (int)i;
  qsort_r(comparison->ranking, count, sizeof(int), byStanding, comparison->configurations);
  if (comparison->baseline >= 0 && !ranked(comparison, 0)->inaccuracy)
    comparison->fastest = comparison->ranking[0];
}

static void relateToBaseline(Comparison* comparison) {
  static const struct {
    const char *judgement, *link;
  } words[] = {[CHANGE_UNJUDGED] = {"too few runs to judge", NULL},
               [CHANGE_UNCLEAR] = {"no clear difference", "from"},
               [CHANGE_FASTER] = {"faster", "than"},
               [CHANGE_SLOWER] = {"slower", "than"}};
  Configuration* baseline = &comparison->configurations[comparison->baseline];
  const char* name = strlen(baseline->name) > MAX_REPEATED_NAME ? "the baseline" : baseline->name;
  for (int i = 0; i < comparison->configuration_count; i++) {
    Configuration* other = &comparison->configurations[i];
    if (other->failure || other == baseline) continue;
    other->ratio = ratioOfTimes(other, baseline, ERROR_RATE);
    const char* link = other->inaccuracy ? NULL : words[other->ratio.change].link;
    other->judgement = other->inaccuracy ? "too inaccurate" : words[other->ratio.change].judgement;
    other->standing = link ? keep(comparison, formatted("%s %s %s", other->judgement, link, name))
                           : other->judgement;
  }
  baseline->ratio.value = 1;
  baseline->judgement = "baseline";
  baseline->standing = baseline->inaccuracy ? "baseline, too inaccurate" : "baseline";
}

Comparison analyse(const Runs* runs, double gate) {
  Comparison comparison = {.configuration_count = runs->count,
                           .by = runs->by,
                           .baseline = -1,
                           .fastest = -1,
                           .winner = -1,
                           .recommended = -1,
                           .strings = need(sunTimerProfileCreate())};
  if (comparison.by.kind == MEASURE_DEFAULT) comparison.by.kind = MEASURE_WALL;
  comparison.by.timer = sunTimerProfileString(comparison.strings, comparison.by.timer);
  comparison.configurations = need(calloc((size_t)runs->count, sizeof(Configuration)));
  for (int i = 0; i < runs->count; i++)
    summarise(&comparison, &runs->configurations[i], &comparison.configurations[i]);
  char* measured = describeMeasure(comparison.by);
  if (comparison.has_ranks && comparison.by.kind != MEASURE_WALL)
    append(&measured, " on the slowest rank");
  comparison.measured = keep(&comparison, measured);
  addErrors(&comparison);
  rank(&comparison);
  if (comparison.baseline >= 0) {
    relateToBaseline(&comparison);
    addRows(&comparison, runs);
    addExplanations(&comparison);
    addWarnings(&comparison, runs);
  }
  if (runs->tuning.command) {
    addRecommendation(&comparison, runs);
  } else {
    addVerdict(&comparison);
  }
  if (!isnan(gate)) addGate(&comparison, gate);
  if (comparison.strings->failed) need(NULL);
  return comparison;
}
