/* Stored run files may tell of failed solves in lines of "warnings": some only there, and some
 * beside "failures". Either way the profile gets each failure once, and no such warning. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "members.h"

static const char failure_prefix[] = "solver failures: ", flag_prefix[] = " returned ";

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
static void readLine(Reader* reader, const json_t* warnings, const char* line) {
  const char* words = line + strlen(failure_prefix);
  const char* end = strstr(words, flag_prefix);
  char* entry = formatted("%.*s", end ? (int)(end - words) : (int)strlen(words), words);
  const long flag = end ? strtol(end + strlen(flag_prefix), NULL, 10) : 0;
  if (strlen(entry) > SUNTIMER_MAX_ENTRY_NAME || flag < INT_MIN || flag > INT_MAX) {
    refuse(reader, line, "names no entry point and flag");
  } else if (reader->profile->failure_count == SUNTIMER_MAX_FAILURES) {
    refuse(reader, "warnings", "has more kinds of failure than the limit of 4096");
  } else {
    const char* name = sunTimerProfileString(reader->profile, entry);
    const sunTimerFailure failure = {.entry = name,
                                     .solver = solverOf(reader->profile, name),
                                     .flag = (int)flag,
                                     .count =
                                         asCount(reader, json_object_get(warnings, line), line),
                                     .t = NAN,
                                     .h = NAN};
    sunTimerProfileAddFailure(reader->profile, &failure);
  }
  free(entry);
}

void takeFailuresFromWarnings(Reader* reader, const json_t* run) {
  sunTimerProfile* profile = reader->profile;
  const int has_failures = profile->failure_count > 0;
  sunTimerFacts warnings = profile->warnings;
  profile->warnings = (sunTimerFacts){.items = NULL};
  for (int i = 0; i < warnings.count && !reader->error; i++) {
    const sunTimerFact* warning = &warnings.items[i];
    if (strncmp(warning->key, failure_prefix, strlen(failure_prefix)) != 0) {
      sunTimerFactSet(profile, &profile->warnings, *warning);
    } else if (!has_failures) {
      readLine(reader, json_object_get(run, "warnings"), warning->key);
    }
  }
  sunTimerFactsFree(&warnings);
}
