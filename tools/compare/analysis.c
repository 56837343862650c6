/* Ranks the configurations by their wall times, and puts the comparison together. */
#include "analysis.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "command.h"
#include "statistics.h"

const char* keep(Comparison* comparison, char* text) {
  const char* kept = sunTimerProfileString(comparison->strings, text);
  free(text);
  return kept;
}

void say(Comparison* comparison, Sentences* sentences, char* sentence) {
  sentences->items = need(sunTimerGrow(sentences->items, sentences->count, sizeof(char*)));
  sentences->items[sentences->count++] = keep(comparison, sentence);
}

const char* spellRatio(char* text, double value) {
  int decimals = value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
  if (value != 1 && fabs(value - 1) < 0.005) decimals = 3;
  int plain = value >= 0.1 && value < 1e6;
  snprintf(text, 32, plain ? "%.*f" : "%.*g", plain ? decimals : 2, value);
  return text;
}

static void summarise(Comparison* comparison, const Repeats* repeats, Configuration* made) {
  *made = (Configuration){.name = sunTimerProfileString(comparison->strings, repeats->name),
                          .failure = sunTimerProfileString(comparison->strings, repeats->failure),
                          .run_count = repeats->run_count,
                          .median = NAN,
                          .ratio = {NAN, NAN, NAN, CHANGE_UNJUDGED},
                          .judgement = "failed"};
  if (repeats->failure) return;
  made->samples = need(calloc((size_t)made->run_count, sizeof(double)));
  for (int i = 0; i < made->run_count; i++)
    made->samples[i] = repeats->runs[i].profile->wall_seconds;
  made->median = sortedMedian(made->samples, made->run_count);
  double nearest = INFINITY;
  for (const Run* run = repeats->runs; run < repeats->runs + repeats->run_count; run++) {
    double distance = fabs(run->profile->wall_seconds - made->median);
    if (distance >= nearest) continue;
    nearest = distance;
    made->profile = run->profile;
    made->summary = run->summary;
  }
}

typedef struct {
  double median;
  int index;
} Place;

static int byMedian(const void* left, const void* right) {
  const Place *a = left, *b = right;
  return a->median < b->median ? -1 : a->median > b->median ? 1 : a->index - b->index;
}

static void rank(Comparison* comparison) {
  size_t count = (size_t)comparison->configuration_count;
  Place* places = need(calloc(count, sizeof *places));
  for (size_t i = 0; i < count; i++) {
    const Configuration* configuration = &comparison->configurations[i];
    places[i] = (Place){configuration->failure ? INFINITY : configuration->median, (int)i};
    if (!configuration->failure && comparison->baseline < 0) comparison->baseline = (int)i;
  }
  qsort(places, count, sizeof *places, byMedian);
  comparison->ranking = need(calloc(count, sizeof(int)));
  for (size_t i = 0; i < count; i++) comparison->ranking[i] = places[i].index;
  if (comparison->baseline >= 0) comparison->fastest = places[0].index;
  free(places);
}

static void relateToBaseline(Comparison* comparison) {
  static const char* const words[] = {[CHANGE_UNJUDGED] = "too few runs to judge",
                                      [CHANGE_UNCLEAR] = "no clear difference",
                                      [CHANGE_FASTER] = "faster",
                                      [CHANGE_SLOWER] = "slower"};
  Configuration* baseline = &comparison->configurations[comparison->baseline];
  for (int i = 0; i < comparison->configuration_count; i++) {
    Configuration* other = &comparison->configurations[i];
    if (other->failure || other == baseline) continue;
    other->ratio = ratioOfTimes(other, baseline, ERROR_RATE);
    other->judgement = words[other->ratio.change];
  }
  baseline->ratio.value = 1;
  baseline->judgement = "baseline";
}

Comparison analyse(const Runs* runs, double gate) {
  Comparison comparison = {.configuration_count = runs->count,
                           .baseline = -1,
                           .fastest = -1,
                           .winner = -1,
                           .strings = need(sunTimerProfileCreate())};
  comparison.configurations = need(calloc((size_t)runs->count, sizeof(Configuration)));
  for (int i = 0; i < runs->count; i++)
    summarise(&comparison, &runs->configurations[i], &comparison.configurations[i]);
  rank(&comparison);
  if (comparison.baseline >= 0) {
    relateToBaseline(&comparison);
    addRows(&comparison, runs);
    addExplanations(&comparison, runs);
    addWarnings(&comparison, runs);
  }
  addVerdict(&comparison);
  if (!isnan(gate)) addGate(&comparison, gate);
  if (comparison.strings->failed) need(NULL);
  return comparison;
}

void freeComparison(Comparison* comparison) {
  for (int i = 0; i < comparison->configuration_count; i++)
    free(comparison->configurations[i].samples);
  for (int i = 0; i < comparison->row_count; i++) free(comparison->rows[i].cells);
  free(comparison->configurations);
  free(comparison->ranking);
  free(comparison->rows);
  free(comparison->verdict.items);
  free(comparison->warnings.items);
  sunTimerProfileFree(comparison->strings);
}
