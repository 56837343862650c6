/* Reads a run file's failed solves and its warnings, among which older files keep those. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "members.h"

enum { MAX_FAILURES = 4096, MAX_ENTRY_NAME = 64 };

static const char failure_prefix[] = "solver failures: ", flag_prefix[] = " returned ";

static void readFailure(Reader* reader, const json_t* object) {
  sunTimerFailure failure = {.entry = getText(reader, object, "entry", "the solver")};
  if (strlen(failure.entry) > MAX_ENTRY_NAME) refuse(reader, "entry", "is longer than 64 bytes");
  failure.solver = json_object_get(object, "solver") ? getSolver(reader, object) : -1;
  failure.flag = asInteger(reader, required(reader, object, "flag"), "flag", INT_MIN, INT_MAX);
  failure.count = json_object_get(object, "count") ? getCount(reader, object, "count") : 1;
  failure.t = getKnown(reader, object, "t");
  failure.h = getKnown(reader, object, "h");
  sunTimerProfileAddFailure(reader->profile, &failure);
}

/* The one solver that has an entry point of this name, or -1. */
static int solverOf(const sunTimerProfile* profile, const char* entry) {
  int solver = -1;
  for (int i = 0; i < profile->location_count; i++) {
    const sunTimerLocation* location = &profile->locations[i];
    for (int j = 0; j < location->node_count; j++) {
      const sunTimerNode* node = &location->nodes[j];
      if (node->name != entry || node->solver < 0) continue;
      if (solver >= 0 && solver != node->solver) return -1;
      solver = node->solver;
    }
  }
  return solver;
}

/* The line ends in "ENTRY returned FLAG", or in "others" for those beyond the sixteenth kind. */
static void readOldFailure(Reader* reader, const json_t* warnings, const char* line) {
  const char* words = line + strlen(failure_prefix);
  const char* end = strstr(words, flag_prefix);
  char* entry = formatted("%.*s", end ? (int)(end - words) : (int)strlen(words), words);
  const long flag = end ? strtol(end + strlen(flag_prefix), NULL, 10) : 0;
  if (strlen(entry) > MAX_ENTRY_NAME || flag < INT_MIN || flag > INT_MAX) {
    refuse(reader, line, "names no entry point and flag");
  } else if (reader->profile->failure_count == MAX_FAILURES) {
    refuse(reader, "warnings", "has more kinds of failure than the limit of 4096");
  } else {
    const char* name = sunTimerProfileString(reader->profile, entry);
    const sunTimerFailure failure = {.entry = name,
                                     .solver = solverOf(reader->profile, name),
                                     .flag = (int)flag,
                                     .count = getCount(reader, warnings, line),
                                     .t = NAN,
                                     .h = NAN};
    sunTimerProfileAddFailure(reader->profile, &failure);
  }
  free(entry);
}

void readFailures(Reader* reader, const json_t* run) {
  sunTimerProfile* profile = reader->profile;
  const json_t* failures = getArray(reader, run, "failures", MAX_FAILURES);
  reader->part = "failures";
  for (size_t i = 0; i < json_array_size(failures) && !reader->error; i++) {
    reader->index = i;
    readFailure(reader, asObject(reader, json_array_get(failures, i), "failure"));
  }
  reader->part = NULL;

  sunTimerFacts warnings = {.items = NULL};
  getFacts(reader, run, "warnings", FACTS_COUNTS, &warnings);
  for (int i = 0; i < warnings.count && !reader->error; i++) {
    const sunTimerFact* warning = &warnings.items[i];
    if (strncmp(warning->key, failure_prefix, strlen(failure_prefix)) != 0) {
      sunTimerFactSetValue(profile, &profile->warnings, warning->key, warning->value);
    } else if (json_array_size(failures) == 0) {
      readOldFailure(reader, json_object_get(run, "warnings"), warning->key);
    }
  }
  sunTimerFactsFree(&warnings);
}
