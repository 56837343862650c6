/* Checked access to the members of a run file, and the readers of its larger parts.
 *
 * A member that is absent reads as 0, as empty or as its stated default. One that is wrong reads
 * the same and sets the reader's error, of which only the first is kept.
 */
#ifndef SUNTIMER_MEMBERS_H
#define SUNTIMER_MEMBERS_H

#include <jansson.h>

#include "profile/profile.h"

typedef struct {
  sunTimerProfile* profile;
  char* error;
  const char* part; /* for messages: the top-level array being read, or NULL */
  size_t index;     /* the place in that array */
  double counted;   /* the sum of all counts so far, which bounds every sum that a writer takes */
} Reader;

typedef enum { FACTS_META, FACTS_TEXTS, FACTS_VALUES, FACTS_COUNTS, FACTS_RANGES } FactKind;

/* Sets the error: the member `key` is wrong, and `problem` goes on to say how. */
void refuse(Reader* reader, const char* key, const char* problem);

/* The member, which must be there. */
json_t* required(Reader* reader, const json_t* object, const char* key);

/* `value`, which `key` names in a message, as an object or as a whole number within bounds. */
json_t* asObject(Reader* reader, json_t* value, const char* key);
int asInteger(Reader* reader, const json_t* value, const char* key, int low, int high);

json_t* getObject(Reader* reader, const json_t* object, const char* key);
json_t* getArray(Reader* reader, const json_t* object, const char* key, size_t limit);
const char* getText(Reader* reader, const json_t* object, const char* key, const char* absent);
int getFlag(Reader* reader, const json_t* object, const char* key);
int getIndex(Reader* reader, const json_t* object, const char* key);    /* a rank or a thread */
double getReal(Reader* reader, const json_t* object, const char* key);  /* may be NaN or infinite */
double getKnown(Reader* reader, const json_t* object, const char* key); /* NaN if absent */
int getSolver(Reader* reader, const json_t* object);
long long getPlace(Reader* reader, const json_t* object, const char* key); /* -1 if absent */
double getSeconds(Reader* reader, const json_t* object, const char* key);
long long getCount(Reader* reader, const json_t* object, const char* key);
void getFacts(Reader* reader, const json_t* object, const char* key, FactKind kind,
              sunTimerFacts* facts);

/* Solvers come first, since the nodes of a location refer to them. */
void readSolvers(Reader* reader, const json_t* run);
void readLocations(Reader* reader, const json_t* run);
void readTopologies(Reader* reader, const json_t* run);
void readJacobianCheck(Reader* reader, const json_t* run);
void readPattern(Reader* reader, const json_t* solver, sunTimerPattern* pattern);

/* Reads the failures and the warnings. It comes after the locations. */
void readFailures(Reader* reader, const json_t* run);

#endif
