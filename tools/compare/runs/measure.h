/* The time by which runs are ranked: what --by names. */
#ifndef SUNTIMER_MEASURE_H
#define SUNTIMER_MEASURE_H

#include "profile/summary.h"

typedef enum {
  MEASURE_DEFAULT, /* wall time, unless the runs name another measure */
  MEASURE_WALL,
  MEASURE_SOLVER, /* the time in entry points */
  MEASURE_TIMER
} MeasureKind;

typedef struct {
  MeasureKind kind;
  const char* timer; /* of MEASURE_TIMER; not owned */
} Measure;

/* Reads "wall", "solver" or a timer's name. It trims `text` in place and points into it. Returns
 * the exit status, after a complaint if the text is blank. */
int parseMeasure(char* text, Measure* measure);

/* As --by takes it. */
const char* measureName(Measure measure);

/* For a heading: "wall time", "time in the solver" or "time in FEVAL". The caller frees it. */
char* describeMeasure(Measure measure);

/* A run's seconds, or NaN if it has none of that. All but wall time is that of the slowest rank,
 * with its threads added up. */
double measureSeconds(Measure measure, const sunTimerProfile* profile,
                      const sunTimerSummary* summary);

/* Of those that the run has results of; at least 1. */
int countRanks(const sunTimerProfile* profile);

/* Whether the self time of this path of the summary is part of the measure. */
int measureCovers(Measure measure, const sunTimerSummary* summary, int path);

#endif
