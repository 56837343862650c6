/* Checks the type and the range of a run file's values. */
#include "values.h"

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

double asReal(Reader* reader, const json_t* value, const char* key) {
  if (!value || json_is_number(value)) return json_number_value(value);
  const char* text = json_is_string(value) ? json_string_value(value) : "";
  if (strcmp(text, "nan") == 0) return NAN;
  if (strcmp(text, "inf") == 0) return INFINITY;
  if (strcmp(text, "-inf") == 0) return -INFINITY;
  refuse(reader, key, "must be a number");
  return 0;
}

json_t* getArray(Reader* reader, const json_t* object, const char* key, size_t limit) {
  json_t* value = json_object_get(object, key);
  if (value && !json_is_array(value)) refuse(reader, key, "must be an array");
  if (json_array_size(value) <= limit) return value;
  char problem[80];
  snprintf(problem, sizeof problem, "has %zu entries; the limit is %zu", json_array_size(value),
           limit);
  refuse(reader, key, problem);
  return NULL;
}

const char* asText(Reader* reader, const json_t* value, const char* key, const char* absent) {
  if (json_is_string(value)) return json_string_value(value);
  if (value) refuse(reader, key, "must be a string");
  return absent;
}

int asIndex(Reader* reader, const json_t* value, const char* key) {
  return asInteger(reader, value, key, 0, INT_MAX - 1);
}

double asSeconds(Reader* reader, const json_t* value, const char* key) {
  return asBounded(reader, value, key, 0, max_seconds, 0);
}

long long asCount(Reader* reader, const json_t* value, const char* key) {
  double count = asBounded(reader, value, key, 0, max_counted, 1);
  reader->counted += count;
  if (reader->counted <= max_counted) return (long long)count;
  refuse(reader, key, "takes the sum of the file's counts past the limit of 4e18");
  return 0;
}

long long asPlace(Reader* reader, const json_t* value, const char* key) {
  return value ? (long long)asBounded(reader, value, key, 0, max_counted, 1) : -1;
}

sunTimerFact asFact(Reader* reader, const json_t* value, const char* key, sunTimerMemberType type) {
  sunTimerFact fact = {key, NULL, 0, 0};
  if (type == SUNTIMER_MEMBER_TEXTS ||
      (type == SUNTIMER_MEMBER_TEXTS_AND_REALS && json_is_string(value))) {
    fact.text = asText(reader, value, key, "");
  } else if (type == SUNTIMER_MEMBER_COUNTS) {
    fact.value = fact.max = asBounded(reader, value, key, 0, max_counted, 0);
  } else if (type == SUNTIMER_MEMBER_RANGES && json_is_object(value)) {
    fact.value = asReal(reader, required(reader, value, "min"), key);
    fact.max = asReal(reader, required(reader, value, "max"), key);
    if (fact.value > fact.max) refuse(reader, key, "has a minimum above its maximum");
  } else {
    fact.value = fact.max = asReal(reader, value, key);
  }
  return fact;
}

void coverChildren(Reader* reader, sunTimerNode* node, double children_seconds) {
  if (children_seconds > node->seconds * (1 + 1e-6) + 1e-9)
    refuse(reader, node->name, "took less time than its children together");
  if (children_seconds > node->seconds) node->seconds = children_seconds;
}
