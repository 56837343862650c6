/* A hash table from strings to a text or a number. */
#include "dictionary.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "../profile/utf8.h"
#include "../status.h"

static int* slotOf(const sunTimerDictionary* dictionary, const char* key) {
  for (size_t at = sunTimerHash(key);; at++) {
    int* slot = &dictionary->slots[at & (dictionary->capacity - 1)];
    if (!*slot || strcmp(dictionary->facts.items[*slot - 1].key, key) == 0) return slot;
  }
}

int sunTimerDictionaryFind(const sunTimerDictionary* dictionary, const char* key) {
  return dictionary->capacity ? *slotOf(dictionary, key) - 1 : -1;
}

/* Takes over `key` and returns its index, or returns a status. */
static int add(sunTimerDictionary* dictionary, const char* key) {
  sunTimerFacts* facts = &dictionary->facts;
  if (2 * (size_t)facts->count >= dictionary->capacity) {
    const size_t capacity = dictionary->capacity ? 2 * dictionary->capacity : 16;
    int* slots = calloc(capacity, sizeof *slots);
    if (!slots) return SUNTIMER_ERR_MEMORY;
    free(dictionary->slots);
    dictionary->slots = slots;
    dictionary->capacity = capacity;
    for (int i = 0; i < facts->count; i++) *slotOf(dictionary, facts->items[i].key) = i + 1;
  }
  sunTimerFact* items = sunTimerGrow(facts->items, facts->count, sizeof *items);
  if (!items) return SUNTIMER_ERR_MEMORY;
  facts->items = items;
  items[facts->count].key = key;
  *slotOf(dictionary, key) = facts->count + 1;
  return facts->count++;
}

int sunTimerDictionarySet(sunTimerDictionary* dictionary, const char* key, const char* text,
                          double value, int limit) {
  if (strlen(key) > SUNTIMER_MAX_NAME || (text && strlen(text) > SUNTIMER_MAX_NAME)) {
    return SUNTIMER_ERR_LIMIT;
  }
  const int saved = errno;
  char* new_key = sunTimerValidUtf8(key);
  char* new_text = text ? sunTimerValidUtf8(text) : NULL;
  int index = SUNTIMER_ERR_MEMORY;
  if (new_key && (new_text || !text)) {
    index = sunTimerDictionaryFind(dictionary, new_key);
    if (index < 0) {
      index = dictionary->facts.count < limit ? add(dictionary, new_key) : SUNTIMER_ERR_LIMIT;
      if (index >= 0) new_key = NULL;
    }
  }
  if (index >= 0) {
    sunTimerFact* fact = &dictionary->facts.items[index];
    free((void*)fact->text);
    *fact = (sunTimerFact){fact->key, new_text, value, value};
    new_text = NULL;
  }
  free(new_key);
  free(new_text);
  errno = saved;
  return index;
}
