/* Prints the values of the run file. `before` holds the punctuation and the member's name. */
#ifndef SUNTIMER_JSON_VALUES_H
#define SUNTIMER_JSON_VALUES_H

#include <stdio.h>

#include "../profile/profile.h"

void sunTimerJsonNumber(const char* before, double value, FILE* stream);
void sunTimerJsonString(const char* before, const char* text, FILE* stream);

/* Prints nothing for NaN, which stands for a number that is not known. */
void sunTimerJsonKnown(const char* before, double value, FILE* stream);

/* An object. With `ranges`, each number has a "min" and a "max". */
void sunTimerJsonFacts(const char* before, const sunTimerFacts* facts, int ranges, FILE* stream);

/* What comes before the item of an array with this index. */
static inline const char* sunTimerJsonComma(long long index) { return index ? "," : ""; }

#endif
