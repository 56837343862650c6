/* Lists of named texts and numbers. */
#include <stdlib.h>
#include <string.h>

#include "profile.h"

enum { LONG_LIST = 64 }; /* a power of two */

/* Four slots for each item at the last doubling of the list, so that at most half are used. */
static size_t slotCount(int count) {
  size_t doubled_at = LONG_LIST;
  while (2 * doubled_at <= (size_t)count) doubled_at *= 2;
  return 4 * doubled_at;
}

/* The slot that holds `key`, or the empty one where it belongs. */
static int* slotOf(const sunTimerFacts* facts, const char* key) {
  const size_t mask = slotCount(facts->count) - 1;
  for (size_t at = sunTimerHash(key);; at++) {
    int* slot = &facts->slots[at & mask];
    if (!*slot || strcmp(facts->items[*slot - 1].key, key) == 0) return slot;
  }
}

/* Enters the last item in the hash table. Without memory for that, searches are only slower. */
static void indexLast(sunTimerFacts* facts) {
  int first = facts->count - 1;
  if (facts->count >= LONG_LIST && (facts->count & (facts->count - 1)) == 0) {
    free(facts->slots);
    facts->slots = calloc(slotCount(facts->count), sizeof *facts->slots);
    first = 0;
  }
  for (int i = first; facts->slots && i < facts->count; i++) {
    *slotOf(facts, facts->items[i].key) = i + 1;
  }
}

void sunTimerFactsFree(sunTimerFacts* facts) {
  free(facts->items);
  free(facts->slots);
}

const sunTimerFact* sunTimerFactFind(const sunTimerFacts* facts, const char* key) {
  if (facts->slots) {
    const int place = *slotOf(facts, key);
    return place ? &facts->items[place - 1] : NULL;
  }
  for (int i = 0; i < facts->count; i++) {
    if (strcmp(facts->items[i].key, key) == 0) return &facts->items[i];
  }
  return NULL;
}

const char* sunTimerFactText(const sunTimerFacts* facts, const char* key) {
  const sunTimerFact* fact = sunTimerFactFind(facts, key);
  return fact && fact->text ? fact->text : "";
}

int sunTimerFactIsForTools(const sunTimerFact* fact) {
  return strcmp(fact->key, "choices") == 0 && fact->text && strstr(fact->text, "+none");
}

double sunTimerFactValue(const sunTimerFacts* facts, const char* key) {
  const sunTimerFact* fact = sunTimerFactFind(facts, key);
  return fact ? fact->value : 0;
}

/* The fact with this key, added as the number 0 if it is new. */
static sunTimerFact* factOf(sunTimerProfile* profile, sunTimerFacts* facts, const char* key) {
  key = sunTimerProfileString(profile, key);
  if (profile->failed) return NULL;
  const sunTimerFact* old = sunTimerFactFind(facts, key);
  if (old) return &facts->items[old - facts->items];
  sunTimerFact* all = sunTimerGrow(facts->items, facts->count, sizeof *all);
  if (!all) return sunTimerProfileFail(profile);
  facts->items = all;
  all[facts->count++].key = key;
  indexLast(facts);
  return &all[facts->count - 1];
}

void sunTimerFactSet(sunTimerProfile* profile, sunTimerFacts* facts, sunTimerFact value) {
  value.text = sunTimerProfileString(profile, value.text);
  sunTimerFact* fact = factOf(profile, facts, value.key);
  if (!fact) return;
  value.key = fact->key;
  *fact = value;
}

void sunTimerFactSetText(sunTimerProfile* profile, sunTimerFacts* facts, const char* key,
                         const char* text) {
  sunTimerFactSet(profile, facts, (sunTimerFact){key, text, 0, 0});
}

void sunTimerFactSetValue(sunTimerProfile* profile, sunTimerFacts* facts, const char* key,
                          double value) {
  sunTimerFactSet(profile, facts, (sunTimerFact){key, NULL, value, value});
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
  for (int i = 0; i < from->count; i++) sunTimerFactSet(profile, facts, from->items[i]);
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
