/* A finished comparison: plain data that every output format reads.
 *
 * All strings are valid UTF-8 and may hold anything else, so each format must escape them. A number
 * that does not exist is NaN. Arrays "by configuration" have configuration_count elements.
 */
#ifndef SUNTIMER_COMPARISON_H
#define SUNTIMER_COMPARISON_H

#include "compare/runs/repeats.h"
#include "texts.h"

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
typedef struct Configuration {
  const char* name;
  const Repeats* repeats;
  int dropped;         /* `tune` gave it up, which is no fault; `failure` says why */
  const char* failure; /* why it cannot win, or NULL. With a failure, all that follows is empty. */
  int run_count;
  double *measurements, *wall_measurements; /* the runs' seconds, each list ascending */
  double median, wall_median;
  double untimed_median; /* of the seconds outside all timers */
  double error;          /* the largest solution_error of the runs */
  double tolerance_factor;
  const char* inaccuracy;         /* why it is too inaccurate to win, as a clause; or NULL */
  const sunTimerProfile* profile; /* the run nearest to the median */
  sunTimerSummary* summary;       /* of that run */
  Ratio ratio;                    /* to the baseline */
  const char* judgement;          /* "baseline", "faster", "no clear difference"... or "failed" */
  const char* standing;           /* the same in full: "faster than band" */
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
  Cell* cells;   /* by configuration */
  double weight; /* among the rows of its kind, the largest comes first */
} Row;

typedef struct {
  Configuration* configurations; /* in the order given */
  int configuration_count;
  int finished_count;   /* those without a failure */
  Measure by;           /* never MEASURE_DEFAULT */
  const char* measured; /* that in words: "wall time" */
  int* ranking; /* the configurations' indices: lowest median first; then inaccurate, then failed */
  int baseline; /* the first that did not fail, or -1 */
  int fastest;  /* the first in the ranking, or -1 if all failed */
  int winner;   /* the fastest, if it is clearly faster than each of the others; else -1 */
  int recommended;     /* of tune's runs: the one to use, and then also the winner; else -1 */
  const char* command; /* that uses it, or NULL */
  Row* rows;           /* timers, then counters, values and labels */
  int row_count;
  Texts verdict; /* the first is the headline */
  Texts warnings;
  int has_ranks;         /* some configuration ran on several */
  int has_errors;        /* some configuration has an error */
  int accuracy_unjudged; /* a reference was wanted, but could not serve */
  int gate_failed;
  sunTimerProfile* strings; /* owns all strings but those of the two lists */
} Comparison;

void freeComparison(Comparison* comparison);

/* The configuration at this place in the ranking, from 0. */
Configuration* ranked(const Comparison* comparison, int place);

/* The comparison's copy of an allocated string, which is freed. */
const char* keep(Comparison* comparison, char* text);

/* Each adds a sentence: to the verdict, and to the warnings. */
void conclude(Comparison* comparison, const char* format, ...)
    __attribute__((format(printf, 2, 3)));
void addWarning(Comparison* comparison, const char* format, ...)
    __attribute__((format(printf, 2, 3)));

/* A ratio with two decimals, or more where it is small. The text lasts to the end of the block. */
#define RATIO(value) spellRatio((char[32]){0}, value)
const char* spellRatio(char* text, double value);

#endif
