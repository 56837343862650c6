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

/* Of one thread, or NaN. Time inside a measured node counts once. */
static double secondsAt(Measure measure, const sunTimerProfile* profile,
                        const sunTimerSummary* summary, int place) {
  const sunTimerLocation* location = &profile->locations[place];
  double seconds = NAN;
  for (int i = 1; i < location->node_count; i++) {
    const sunTimerPath* path = &summary->paths[summary->path_of[place][i]];
    if (!isMeasured(measure, path) || measureCovers(measure, summary, path->parent)) continue;
    seconds = fmax(seconds, 0) + location->nodes[i].seconds;
  }
  return seconds;
}

/* The locations ascend by rank. fmax passes over a NaN. */
double measureSeconds(Measure measure, const sunTimerProfile* profile,
                      const sunTimerSummary* summary) {
  if (isWall(measure)) return profile->wall_seconds;
  double slowest = NAN, of_rank = 0;
  for (int i = 0; i < profile->location_count; i++) {
    if (i > 0 && profile->locations[i].rank != profile->locations[i - 1].rank) of_rank = 0;
    const double seconds = secondsAt(measure, profile, summary, i);
    if (isnan(seconds)) continue;
    of_rank += seconds;
    slowest = fmax(slowest, of_rank);
  }
  return slowest;
}

int countRanks(const sunTimerProfile* profile) {
  int count = 1;
  for (int i = 1; i < profile->location_count; i++)
    count += profile->locations[i].rank != profile->locations[i - 1].rank;
  return count;
}

int measureCovers(Measure measure, const sunTimerSummary* summary, int path) {
  if (isWall(measure)) return 1;
  for (int i = path; i > 0; i = summary->paths[i].parent) {
    if (isMeasured(measure, &summary->paths[i])) return 1;
  }
  return 0;
}
