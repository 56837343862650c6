/* A hash table from strings to a text or a number, which keeps the order of its keys. */
#ifndef SUNTIMER_DICTIONARY_H
#define SUNTIMER_DICTIONARY_H

#include "../profile/profile.h"

/* All zeros is an empty one. It owns its keys and texts, which are valid UTF-8. */
typedef struct {
  sunTimerFacts facts;
  int* slots; /* an index in `facts` plus one, or 0 */
  size_t capacity;
} sunTimerDictionary;

/* The index of a key that is valid UTF-8, or -1. */
int sunTimerDictionaryFind(const sunTimerDictionary* dictionary, const char* key);

/* Sets a key's text, which may be NULL, and its value. Returns its index or a status: the key and
 * the text have at most SUNTIMER_MAX_NAME bytes, and no key is added beyond `limit` of them. */
int sunTimerDictionarySet(sunTimerDictionary* dictionary, const char* key, const char* text,
                          double value, int limit);

#endif
