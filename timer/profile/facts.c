/* Lists of named texts and numbers. */
#include <stdlib.h>
#include <string.h>

#include "profile.h"

const sunTimerFact* sunTimerFactFind(const sunTimerFacts* facts, const char* key) {
  for (int i = 0; i < facts->count; i++) {
    if (strcmp(facts->items[i].key, key) == 0) return &facts->items[i];
  }
  return NULL;
}

const char* sunTimerFactText(const sunTimerFacts* facts, const char* key) {
  const sunTimerFact* fact = sunTimerFactFind(facts, key);
  return fact && fact->text ? fact->text : "";
}

double sunTimerFactValue(const sunTimerFacts* facts, const char* key) {
  const sunTimerFact* fact = sunTimerFactFind(facts, key);
  return fact ? fact->value : 0;
}

/* The fact with this key, added as the number 0 if it is new. */
static sunTimerFact* factOf(sunTimerProfile* profile, sunTimerFacts* facts, const char* key) {
  key = sunTimerProfileString(profile, key);
  if (profile->failed) return NULL;
  for (int i = 0; i < facts->count; i++) {
    if (facts->items[i].key == key) return &facts->items[i];
  }
  sunTimerFact* all = sunTimerGrow(facts->items, facts->count, sizeof *all);
  if (!all) return sunTimerProfileFail(profile);
  facts->items = all;
  all[facts->count].key = key;
  return &all[facts->count++];
}

static void set(sunTimerProfile* profile, sunTimerFacts* facts, sunTimerFact value) {
  value.text = sunTimerProfileString(profile, value.text);
  sunTimerFact* fact = factOf(profile, facts, value.key);
  if (!fact) return;
  value.key = fact->key;
  *fact = value;
}

void sunTimerFactSetText(sunTimerProfile* profile, sunTimerFacts* facts, const char* key,
                         const char* text) {
  set(profile, facts, (sunTimerFact){key, text, 0, 0});
}

void sunTimerFactSetValue(sunTimerProfile* profile, sunTimerFacts* facts, const char* key,
                          double value) {
  set(profile, facts, (sunTimerFact){key, NULL, value, value});
}

void sunTimerFactAdd(sunTimerProfile* profile, sunTimerFacts* facts, const char* key,
                     double value) {
  sunTimerFact* fact = factOf(profile, facts, key);
  if (fact) fact->max = fact->value += value;
}

void sunTimerFactWiden(sunTimerProfile* profile, sunTimerFacts* facts, const char* key, double low,
                       double high) {
  const int count = facts->count;
  sunTimerFact* fact = factOf(profile, facts, key);
  if (!fact) return;
  if (facts->count > count || low < fact->value) fact->value = low;
  if (facts->count > count || high > fact->max) fact->max = high;
}

void sunTimerFactsCopy(sunTimerProfile* profile, sunTimerFacts* facts, const sunTimerFacts* from) {
  for (int i = 0; i < from->count; i++) set(profile, facts, from->items[i]);
}

static int byKey(const void* a, const void* b) {
  return strcmp(((const sunTimerFact*)a)->key, ((const sunTimerFact*)b)->key);
}

sunTimerFact* sunTimerFactsSorted(const sunTimerFacts* facts) {
  sunTimerFact* sorted = calloc((size_t)facts->count + 1, sizeof *sorted);
  if (!sorted) return NULL;
  for (int i = 0; i < facts->count; i++) sorted[i] = facts->items[i];
  qsort(sorted, (size_t)facts->count, sizeof *sorted, byKey);
  return sorted;
}
