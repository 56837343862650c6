/* Prints those values of the run file that hold no records of members.h. */
#ifndef SUNTIMER_JSON_VALUES_H
#define SUNTIMER_JSON_VALUES_H

#include <stdio.h>

#include "../profile/summary.h"

void sunTimerJsonNumber(double value, FILE* stream);
void sunTimerJsonIndices(const sunTimerIndices* indices, FILE* stream);
void sunTimerJsonDensity(const sunTimerPattern* pattern, FILE* stream);
void sunTimerJsonTimers(const sunTimerSummary* summary, FILE* stream);

/* An array of the keys, and an object. With `ranges`, each number has a "min" and a "max". */
void sunTimerJsonNames(const sunTimerFacts* facts, FILE* stream);
void sunTimerJsonFacts(const sunTimerFacts* facts, int ranges, FILE* stream);

/* Returns a status. */
int sunTimerJsonFindings(const sunTimerProfile* profile, const sunTimerSummary* summary,
                         FILE* stream);

#endif
