/* From runs to a comparison, and the steps on the way. */
#ifndef SUNTIMER_ANALYSIS_H
#define SUNTIMER_ANALYSIS_H

#include "comparison.h"
#include "runs.h"

/* The comparison points into the runs. `gate` is the slowdown in percent that fails it, or NaN. */
Comparison analyse(const Runs* runs, double gate);
void freeComparison(Comparison* comparison);

/* The steps of analyse, once the configurations are ranked. Each needs those before it. */
void addRows(Comparison* comparison, const Runs* runs);
void addExplanations(Comparison* comparison, const Runs* runs);
void addWarnings(Comparison* comparison, const Runs* runs);
void addVerdict(Comparison* comparison);
void addGate(Comparison* comparison, double percent);

/* The comparison's copy of an allocated string, which is freed. */
const char* keep(Comparison* comparison, char* text);

/* Adds an allocated string, which is freed, to the verdict or the warnings. */
void say(Comparison* comparison, Sentences* sentences, char* sentence);

/* A ratio with two decimals, or more where it is small. The text lasts to the end of the block. */
#define RATIO(value) spellRatio((char[32]){0}, value)
const char* spellRatio(char* text, double value);

#endif
