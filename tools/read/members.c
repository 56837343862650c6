/* Checks the type and the range of a run file's members. */
#include "members.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "command.h"

static const double max_seconds = 1e15, max_counted = 4e18;

void refuse(Reader* reader, const char* key, const char* problem) {
  if (reader->error) return;
  reader->error = formatted("broken run file: \"%.80s\"", key);
  if (reader->part) append(&reader->error, " in %s[%zu]", reader->part, reader->index);
  append(&reader->error, " %s", problem);
}

json_t* required(Reader* reader, const json_t* object, const char* key) {
  json_t* value = json_object_get(object, key);
  if (!value) refuse(reader, key, "is missing");
  return value;
}

json_t* asObject(Reader* reader, json_t* value, const char* key) {
  if (!value || json_is_object(value)) return value;
  refuse(reader, key, "must be an object");
  return NULL;
}

static double asBounded(Reader* reader, const json_t* value, const char* key, double low,
                        double high, int whole) {
  double number = json_number_value(value);
  if (!value) return 0;
  if (json_is_number(value) && number >= low && number <= high &&
      (!whole || number == floor(number)))
    return number;
  char problem[80];
  snprintf(problem, sizeof problem, "must be a %snumber from %.10g to %.10g", whole ? "whole " : "",
           low, high);
  refuse(reader, key, problem);
  return 0;
}

int asInteger(Reader* reader, const json_t* value, const char* key, int low, int high) {
  return (int)asBounded(reader, value, key, low, high, 1);
}

static double asReal(Reader* reader, const json_t* value, const char* key) {
  if (!value || json_is_number(value)) return json_number_value(value);
  const char* text = json_is_string(value) ? json_string_value(value) : "";
  if (strcmp(text, "nan") == 0) return NAN;
  if (strcmp(text, "inf") == 0) return INFINITY;
  if (strcmp(text, "-inf") == 0) return -INFINITY;
  refuse(reader, key, "must be a number");
  return 0;
}

json_t* getObject(Reader* reader, const json_t* object, const char* key) {
  return asObject(reader, json_object_get(object, key), key);
}

static int isWithin(Reader* reader, const char* key, size_t count, size_t limit) {
  if (count <= limit) return 1;
  char problem[80];
  snprintf(problem, sizeof problem, "has %zu entries; the limit is %zu", count, limit);
  refuse(reader, key, problem);
  return 0;
}

json_t* getArray(Reader* reader, const json_t* object, const char* key, size_t limit) {
  json_t* value = json_object_get(object, key);
  if (value && !json_is_array(value)) refuse(reader, key, "must be an array");
  return isWithin(reader, key, json_array_size(value), limit) ? value : NULL;
}

const char* getText(Reader* reader, const json_t* object, const char* key, const char* absent) {
  const json_t* value = json_object_get(object, key);
  if (json_is_string(value)) return json_string_value(value);
  if (value) refuse(reader, key, "must be a string");
  return absent;
}

int getFlag(Reader* reader, const json_t* object, const char* key) {
  const json_t* value = json_object_get(object, key);
  if (value && !json_is_boolean(value)) refuse(reader, key, "must be true or false");
  return json_is_true(value);
}

int getIndex(Reader* reader, const json_t* object, const char* key) {
  return asInteger(reader, json_object_get(object, key), key, 0, INT_MAX - 1);
}

double getReal(Reader* reader, const json_t* object, const char* key) {
  return asReal(reader, json_object_get(object, key), key);
}

double getKnown(Reader* reader, const json_t* object, const char* key) {
  return json_object_get(object, key) ? getReal(reader, object, key) : NAN;
}

int getSolver(Reader* reader, const json_t* object) {
  int solver = getIndex(reader, object, "solver");
  if (solver >= reader->profile->solver_count)
    refuse(reader, "solver", "is not the index of one of \"solvers\"");
  return solver;
}

long long getPlace(Reader* reader, const json_t* object, const char* key) {
  const json_t* value = json_object_get(object, key);
  return value ? (long long)asBounded(reader, value, key, 0, max_counted, 1) : -1;
}

double getSeconds(Reader* reader, const json_t* object, const char* key) {
  return asBounded(reader, json_object_get(object, key), key, 0, max_seconds, 0);
}

long long getCount(Reader* reader, const json_t* object, const char* key) {
  double count = asBounded(reader, json_object_get(object, key), key, 0, max_counted, 1);
  reader->counted += count;
  if (reader->counted <= max_counted) return (long long)count;
  refuse(reader, key, "takes the sum of the file's counts past the limit of 4e18");
  return 0;
}

static sunTimerFact readFact(Reader* reader, const json_t* object, const char* key, FactKind kind) {
  const json_t* value = json_object_get(object, key);
  sunTimerFact fact = {sunTimerProfileString(reader->profile, key), NULL, 0, 0};
  if (kind == FACTS_TEXTS || (kind == FACTS_META && json_is_string(value))) {
    fact.text = sunTimerProfileString(reader->profile, getText(reader, object, key, ""));
  } else if (kind == FACTS_COUNTS) {
    fact.value = fact.max = asBounded(reader, value, key, 0, max_counted, 0);
  } else if (kind == FACTS_RANGES && json_is_object(value)) {
    fact.value = asReal(reader, required(reader, value, "min"), key);
    fact.max = asReal(reader, required(reader, value, "max"), key);
    if (fact.value > fact.max) refuse(reader, key, "has a minimum above its maximum");
  } else {
    fact.value = fact.max = asReal(reader, value, key);
  }
  return fact;
}

void getFacts(Reader* reader, const json_t* object, const char* key, FactKind kind,
              sunTimerFacts* facts) {
  json_t* members = getObject(reader, object, key);
  const char* name;
  json_t* value;
  json_object_foreach(members, name, value) {
    if (kind == FACTS_META && !json_is_string(value) && !json_is_number(value)) continue;
    sunTimerFact fact = readFact(reader, members, name, kind);
    sunTimerFactsCopy(reader->profile, facts, &(sunTimerFacts){.items = &fact, .count = 1});
  }
}
