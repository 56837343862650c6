/* Puts names for --solver together, and takes them apart. A name's parts are its solver, unless
 * that is `own`, and each of its options. A returned text is newly allocated. */
#ifndef SUNTIMER_EXPERIMENT_NAMES_H
#define SUNTIMER_EXPERIMENT_NAMES_H

/* The name after a change, in the standard spelling; NULL if that is no valid name. A change that
 * begins with a colon only sets options. Any other replaces the solver, with the options that are
 * the old solver's own. */
char* changedName(const char* name, const char* change);

int partCount(const char* name);
char* partOf(const char* name, int part);

/* Both return NULL if the other parts make no valid name. */
char* nameWithoutPart(const char* name, int part);
char* nameWithoutKey(const char* name, const char* key);

/* The value of an option as it is written, or NULL. */
char* valueIn(const char* name, const char* key);

/* The value of an option that is a factor; 1 where the name lacks it. */
double factorIn(const char* name, const char* key);

/* The name with that factor, which 1 removes; or NULL. */
char* nameWithFactor(const char* name, const char* key, double factor);

/* Whether a part can save time only in ways that the solver's counters show. */
int showsInCounters(const char* part);

/* Whether a name or a change widens a tolerance, or drops an error test. */
int givesUpAccuracy(const char* name);

#endif
