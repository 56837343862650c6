/* Reads a run file's members by their tables. */
#include "members.h"

#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "command.h"
#include "profile/records.h"

enum { MAX_CHILDREN = 1000000, MAX_ORDER = 1000 };

static int asWord(Reader* reader, const json_t* value, const sunTimerMember* member) {
  const char* word = asText(reader, value, member->name, "");
  int index = (int)member->limit - 1;
  while (index > 0 && strcmp(word, member->words[index]) != 0) index--;
  return index;
}

static void readFacts(Reader* reader, json_t* object, sunTimerMemberType type,
                      sunTimerFacts* facts) {
  const char* key;
  json_t* value;
  json_object_foreach(object, key, value) {
    if (type == SUNTIMER_MEMBER_TEXTS_AND_REALS && !json_is_string(value) && !json_is_number(value))
      continue;
    sunTimerFactSet(reader->profile, facts, asFact(reader, value, key, type));
  }
}

static void readNames(Reader* reader, const json_t* object, const char* key, sunTimerFacts* facts) {
  const json_t* names = getArray(reader, object, key, SIZE_MAX);
  for (size_t i = 0; i < json_array_size(names); i++) {
    const char* name = json_string_value(json_array_get(names, i));
    if (!name) refuse(reader, key, "must hold only strings");
    if (name) sunTimerFactSetValue(reader->profile, facts, name, 1);
  }
}

static void readIndices(Reader* reader, const json_t* object, const char* key,
                        sunTimerIndices* indices) {
  const json_t* array = getArray(reader, object, key, SUNTIMER_MAX_DIMENSIONS);
  for (size_t i = 0; i < json_array_size(array); i++)
    indices->values[indices->count++] =
        asInteger(reader, json_array_get(array, i), key, 0, INT_MAX);
}

static void readItems(Reader* reader, const json_t* object, const sunTimerMember* list,
                      void* record) {
  const json_t* items = getArray(reader, object, list->name, list->limit);
  const int is_outermost = !reader->part;
  if (is_outermost) reader->part = list->name;
  for (size_t i = 0; i < json_array_size(items) && !reader->error; i++) {
    if (is_outermost) reader->index = i;
    readMembers(reader, asObject(reader, json_array_get(items, i), list->name), list->members,
                need(sunTimerItemAppend(reader->profile, list, record)));
  }
  if (is_outermost) reader->part = NULL;
}

/* Adds a node with all below it, and returns its seconds. */
static double readTree(Reader* reader, const json_t* object, const sunTimerMember* tree,
                       sunTimerLocation* location, int parent, int depth) {
  if (depth > SUNTIMER_MAX_DEPTH) refuse(reader, "tree", "is deeper than the limit of 256");
  if (reader->error) return 0;
  const int index = location->node_count;
  sunTimerNode* node = need(sunTimerProfileAddNode(reader->profile, location, parent, NULL));
  readMembers(reader, object, tree->members, node);
  if (parent < 0) {
    node->name = sunTimerProfileString(reader->profile, "run");
    node->solver = -1;
  }
  node->entry = parent >= 0 && (node->entry || node->solver >= 0);

  const json_t* children = getArray(reader, object, "children", MAX_CHILDREN);
  double children_seconds = 0;
  for (size_t i = 0; i < json_array_size(children); i++) {
    const json_t* child = asObject(reader, json_array_get(children, i), "children");
    children_seconds += readTree(reader, child, tree, location, index, depth + 1);
  }
  coverChildren(reader, &location->nodes[index], children_seconds);
  return location->nodes[index].seconds;
}

static void readMeanOrder(Reader* reader, const json_t* value, sunTimerInterval* interval) {
  const double order = asReal(reader, value, "order");
  if (!(order >= 0 && order <= MAX_ORDER)) refuse(reader, "order", "must be from 0 to 1000");
  interval->order_sum = order * (double)interval->steps;
}

static void readDensity(Reader* reader, const json_t* object, sunTimerPattern* pattern) {
  const json_t* rows = getArray(reader, object, "density", SUNTIMER_MAX_GRID);
  const size_t size = json_array_size(rows);
  pattern->grid_size = (int)size;
  for (size_t row = 0; row < size; row++) {
    const char* digits = json_string_value(json_array_get(rows, row));
    if (!digits || strspn(digits, "0123456789") != size || digits[size]) {
      refuse(reader, "density", "must be a square of digits, one string for each row");
      return;
    }
    for (size_t column = 0; column < size; column++) {
      pattern->density[row][column] = (unsigned char)(digits[column] - '0');
    }
  }
}

static void readMember(Reader* reader, const json_t* object, const sunTimerMember* member,
                       void* record) {
  const char* key = member->name;
  void* field = (char*)record + member->offset;
  json_t* value = member->presence == SUNTIMER_PRESENCE_REQUIRED ? required(reader, object, key)
                                                                 : json_object_get(object, key);
  switch (member->type) {
  case SUNTIMER_MEMBER_FLAG:
    if (value && !json_is_boolean(value)) refuse(reader, key, "must be true or false");
    if (value) *(int*)field = json_is_true(value);
    break;
  case SUNTIMER_MEMBER_INTEGER:
    *(int*)field = asInteger(reader, value, key, INT_MIN, INT_MAX);
    break;
  case SUNTIMER_MEMBER_INDEX: *(int*)field = asIndex(reader, value, key); break;
  case SUNTIMER_MEMBER_SOLVER:
    *(int*)field = value ? asIndex(reader, value, key) : -1;
    if (*(int*)field >= reader->solver_count)
      refuse(reader, key, "is not the index of one of \"solvers\"");
    break;
  case SUNTIMER_MEMBER_WORD: *(int*)field = asWord(reader, value, member); break;
  case SUNTIMER_MEMBER_COUNT:
    if (value) *(long long*)field = asCount(reader, value, key);
    break;
  case SUNTIMER_MEMBER_PLACE: *(long long*)field = asPlace(reader, value, key); break;
  case SUNTIMER_MEMBER_SECONDS: *(double*)field = asSeconds(reader, value, key); break;
  case SUNTIMER_MEMBER_REAL: *(double*)field = asReal(reader, value, key); break;
  case SUNTIMER_MEMBER_KNOWN: *(double*)field = value ? asReal(reader, value, key) : NAN; break;
  case SUNTIMER_MEMBER_TEXT:
    *(const char**)field =
        sunTimerProfileString(reader->profile, asText(reader, value, key, member->absent));
    break;
  case SUNTIMER_MEMBER_CHARS:
    if (snprintf(field, member->size, "%s", asText(reader, value, key, "")) >= (int)member->size)
      refuse(reader, key, "is too long");
    break;
  case SUNTIMER_MEMBER_INDICES: readIndices(reader, object, key, field); break;
  case SUNTIMER_MEMBER_NAMES: readNames(reader, object, key, field); break;
  case SUNTIMER_MEMBER_RECORD:
    if (value) readMembers(reader, asObject(reader, value, key), member->members, field);
    break;
  case SUNTIMER_MEMBER_ARRAY:
  case SUNTIMER_MEMBER_LIST: readItems(reader, object, member, record); break;
  case SUNTIMER_MEMBER_TREE:
    readTree(reader, asObject(reader, value, key), member, record, -1, 0);
    break;
  case SUNTIMER_MEMBER_MEAN_ORDER: readMeanOrder(reader, value, record); break;
  case SUNTIMER_MEMBER_DENSITY: readDensity(reader, object, record); break;
  default:
    if (sunTimerMemberIsFacts(member))
      readFacts(reader, asObject(reader, value, key), member->type, field);
  }
}

void readMembers(Reader* reader, const json_t* object, const sunTimerMember* members,
                 void* record) {
  for (; members->name; members++) readMember(reader, object, members, record);
}
