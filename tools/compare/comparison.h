/* A finished comparison: plain data that every output format reads.
 *
 * All strings are valid UTF-8 and may hold anything else, so each format must escape them. A number
 * that does not exist is NaN. Arrays "by configuration" have configuration_count elements.
 */
#ifndef SUNTIMER_COMPARISON_H
#define SUNTIMER_COMPARISON_H

#include "profile/summary.h"

typedef enum {
  CHANGE_UNJUDGED, /* too few runs to tell a difference from noise */
  CHANGE_UNCLEAR,
  CHANGE_FASTER,
  CHANGE_SLOWER
} Change;

/* One median time over another. */
typedef struct {
  double value;
  double low, high; /* the 95% interval; NaN where the change is unjudged */
  Change change;
} Ratio;

/* One timer's part in a difference from the baseline. Self times, so that parts never overlap. */
typedef struct {
  const char* timer;
  double seconds;                      /* more than in the baseline; negative for less */
  double from_calls, from_cost_of_one; /* they add up to `seconds` */
  const char* sentence;                /* all of it in words, starting with the timer's name */
} Explanation;

enum { MAX_EXPLANATIONS = 3 };

/* What was run: a run file, or a folder of repeats. */
typedef struct {
  const char* name;
  const char* failure; /* why it cannot win, or NULL. With a failure, all that follows is empty. */
  int run_count;
  double* samples; /* the runs' wall seconds, ascending */
  double median;
  const sunTimerProfile* profile; /* the run nearest to the median */
  sunTimerSummary* summary;       /* of that run */
  Ratio ratio;                    /* to the baseline */
  const char* judgement;          /* "baseline", "faster", "no clear difference"... or "failed" */
  int contender;                  /* it has the lowest median, or is not clearly slower than that */
  Explanation explanations[MAX_EXPLANATIONS]; /* the largest first */
  int explanation_count;
} Configuration;

typedef enum { ROW_TIMER, ROW_COUNTER, ROW_VALUE, ROW_LABEL } RowKind;

/* Medians over a configuration's runs. */
typedef struct {
  double value;               /* a timer's seconds, a counter or a user's value */
  double ratio;               /* of `value` to the baseline's */
  double calls, self_seconds; /* of a timer */
  const char* text;           /* of a label, else NULL */
} Cell;

typedef struct {
  RowKind kind;
  const char* name;
  Cell* cells; /* by configuration */
} Row;

typedef struct {
  const char** items;
  int count;
} Sentences;

typedef struct {
  Configuration* configurations; /* in the order given */
  int configuration_count;
  int* ranking; /* the configurations' indices: lowest median first, failures last */
  int baseline; /* the first that did not fail, or -1 */
  int fastest;  /* the one with the lowest median, or -1 */
  int winner;   /* the fastest, if it is clearly faster than each of the others; else -1 */
  Row* rows;    /* timers, then counters, values and labels */
  int row_count;
  Sentences verdict; /* the first is the headline */
  Sentences warnings;
  int gate_failed;
  sunTimerProfile* strings; /* owns the strings */
} Comparison;

#endif
