/* Finds the measure that a sweep named, and a timer's true spelling. */
#include "run_measure.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "command.h"

static const char* sweepsMeasure(const Runs* runs) {
  for (int i = 0; i < runs->count; i++) {
    const Repeats* repeats = &runs->configurations[i];
    if (repeats->run_count) return sunTimerFactText(&repeats->runs[0].profile->meta, META_MEASURE);
  }
  return "";
}

/* The runs' timer with this name, or else their only one that differs from it in letter case. */
static const char* spellTimer(const Runs* runs, const char* name) {
  const char* similar = NULL;
  int ambiguous = 0;
  for (int i = 0; i < runs->count; i++) {
    for (int j = 0; j < runs->configurations[i].run_count; j++) {
      const sunTimerSummary* summary = runs->configurations[i].runs[j].summary;
      for (int k = 0; k < summary->timer_count; k++) {
        const char* timer = summary->timers[k].name;
        if (strcmp(timer, name) == 0) return timer;
        if (strcasecmp(timer, name) != 0) continue;
        ambiguous |= similar && strcmp(similar, timer) != 0;
        similar = timer;
      }
    }
  }
  return ambiguous ? NULL : similar;
}

static int complainOfTimer(const sunTimerSummary* summary, const char* name) {
  enum { MAX_LISTED = 20 };
  char* list = formatted("wall, solver");
  for (int i = 0; i < summary->timer_count && i < MAX_LISTED; i++)
    append(&list, ", %s", summary->timers[i].name);
  complain("--by: no run has a timer named '%s'; try %s", name, list);
  free(list);
  return EXIT_USAGE;
}

int settleMeasure(Runs* runs) {
  if (runs->by.kind == MEASURE_DEFAULT)
    runs->by.kind = strcmp(sweepsMeasure(runs), "solver") == 0 ? MEASURE_SOLVER : MEASURE_WALL;
  if (runs->by.kind != MEASURE_TIMER) return EXIT_OK;
  const char* timer = spellTimer(runs, runs->by.timer);
  for (int i = 0; i < runs->count && !timer; i++) {
    if (runs->configurations[i].run_count)
      return complainOfTimer(runs->configurations[i].runs[0].summary, runs->by.timer);
  }
  char* spelled = formatted("%s", timer ? timer : runs->by.timer);
  free(runs->timer);
  runs->by.timer = runs->timer = spelled;
  return EXIT_OK;
}
