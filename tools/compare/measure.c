/* Names the measures, and takes them of a run. */
#include "measure.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "command.h"

int parseMeasure(char* text, Measure* measure) {
  while (isspace((unsigned char)*text)) text++;
  for (char* end = text + strlen(text); end > text && isspace((unsigned char)end[-1]); end--)
    end[-1] = 0;
  if (!*text) return complain("--by takes wall, solver or the name of a timer");
  if (strcasecmp(text, "wall") == 0) {
    *measure = (Measure){.kind = MEASURE_WALL};
  } else if (strcasecmp(text, "solver") == 0) {
    *measure = (Measure){.kind = MEASURE_SOLVER};
  } else {
    *measure = (Measure){.kind = MEASURE_TIMER, .timer = text};
  }
  return EXIT_OK;
}

const char* measureName(Measure measure) {
  if (measure.kind == MEASURE_TIMER) return measure.timer;
  return measure.kind == MEASURE_SOLVER ? "solver" : "wall";
}

char* describeMeasure(Measure measure) {
  if (measure.kind == MEASURE_TIMER) return formatted("time in %s", measure.timer);
  return formatted(measure.kind == MEASURE_SOLVER ? "time in the solver" : "wall time");
}

static int isWall(Measure measure) {
  return measure.kind == MEASURE_DEFAULT || measure.kind == MEASURE_WALL;
}

static int isMeasured(Measure measure, const sunTimerPath* path) {
  if (measure.kind == MEASURE_SOLVER) return path->entry || path->solver >= 0;
  return strcmp(path->name, measure.timer) == 0;
}

double measureSeconds(Measure measure, const sunTimerProfile* profile,
                      const sunTimerSummary* summary) {
  if (isWall(measure)) return profile->wall_seconds;
  double seconds = 0;
  int found = 0;
  for (int i = 1; i < summary->path_count;) {
    const sunTimerPath* path = &summary->paths[i];
    if (isMeasured(measure, path)) {
      seconds += path->seconds;
      found = 1;
      i = path->end;
    } else {
      i++;
    }
  }
  return found ? seconds : NAN;
}

int measureCovers(Measure measure, const sunTimerSummary* summary, int path) {
  if (isWall(measure)) return 1;
  for (int i = path; i > 0; i = summary->paths[i].parent) {
    if (isMeasured(measure, &summary->paths[i])) return 1;
  }
  return 0;
}
