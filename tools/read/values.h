/* Checked access to the values of a run file.
 *
 * A value that is absent, NULL, reads as 0, as empty or as its stated default. One that is wrong
 * reads the same and sets the reader's error, of which only the first is kept. `key` names the
 * value in that message.
 */
#ifndef SUNTIMER_READ_VALUES_H
#define SUNTIMER_READ_VALUES_H

#include <jansson.h>

#include "profile/members.h"

typedef struct {
  sunTimerProfile* profile;
  int solver_count; /* in the file, where nodes refer to solvers before these come */
  char* error;
  const char* part; /* for messages: the outermost array being read, or NULL */
  size_t index;     /* the place in that array */
  double counted;   /* the sum of all counts so far, which bounds every sum that a writer takes */
} Reader;

/* Sets the error: the member `key` is wrong, and `problem` goes on to say how. */
void refuse(Reader* reader, const char* key, const char* problem);

/* The member, which must be there. */
json_t* required(Reader* reader, const json_t* object, const char* key);
json_t* getArray(Reader* reader, const json_t* object, const char* key, size_t limit);

json_t* asObject(Reader* reader, json_t* value, const char* key);
const char* asText(Reader* reader, const json_t* value, const char* key, const char* absent);
int asInteger(Reader* reader, const json_t* value, const char* key, int low, int high);
int asIndex(Reader* reader, const json_t* value, const char* key);
long long asCount(Reader* reader, const json_t* value, const char* key);
long long asPlace(Reader* reader, const json_t* value, const char* key); /* -1 if absent */
double asSeconds(Reader* reader, const json_t* value, const char* key);
double asReal(Reader* reader, const json_t* value, const char* key); /* may be NaN or infinite */
sunTimerFact asFact(Reader* reader, const json_t* value, const char* key, sunTimerMemberType type);

/* Makes a node hold its children. More than an error of rounding is refused. */
void coverChildren(Reader* reader, sunTimerNode* node, double children_seconds);

#endif
