/* Says which timers make a difference, and how much is more calls and how much dearer calls. */
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "profile/figures.h"
#include "steps.h"

/* A timer is named if it has this share of all change, and a cause if it has this of the timer's.
 */
static const double notable = 0.1;

/* The self time of a timer in the baseline, [0], and in another configuration, [1]. */
typedef struct {
  const char* timer;
  double calls[2], seconds[2];
  int is_timer, is_entry;
  int has_phases; /* it includes the time of phases that only one side has timers for */
} Shift;

static double change(const Shift* shift) { return shift->seconds[1] - shift->seconds[0]; }

static int isAboutTheSame(const Shift* shift) {
  return shift->has_phases && fabs(change(shift)) < notable * shift->seconds[0];
}

static int byChange(const void* left, const void* right) {
  return ORDER(fabs(change(right)), fabs(change(left)));
}

#define SIGNED_SECONDS(seconds) (seconds) < 0 ? '-' : '+', SUNTIMER_SECONDS(fabs(seconds))

/* The seconds are given only where there are two causes to share them. */
static void appendCauses(char** sentence, const Shift* shift, const Explanation* explanation) {
  const double *calls = shift->calls, *seconds = shift->seconds;
  int by_calls = fabs(explanation->from_calls) >= notable * fabs(explanation->seconds);
  int by_cost = fabs(explanation->from_cost_of_one) >= notable * fabs(explanation->seconds);
  append(sentence, ": ");
  if (by_calls && by_cost) append(sentence, "%c%s from ", SIGNED_SECONDS(explanation->from_calls));
  if (by_calls) {
    append(sentence, "%s calls (%s to %s)", calls[1] > calls[0] ? "more" : "fewer",
           SUNTIMER_COUNT(calls[0]), SUNTIMER_COUNT(calls[1]));
  }
  if (by_calls && by_cost)
    append(sentence, ", %c%s from ", SIGNED_SECONDS(explanation->from_cost_of_one));
  if (by_cost) {
    append(sentence, "%s calls (%s to %s each)",
           explanation->from_cost_of_one > 0 ? "dearer" : "cheaper",
           SUNTIMER_SECONDS(seconds[0] / calls[0]), SUNTIMER_SECONDS(seconds[1] / calls[1]));
  }
}

/* Each factor's change is weighted by the other's mean, so that the two add up exactly. */
static Explanation explain(Comparison* comparison, const Shift* shift) {
  const double *calls = shift->calls, *seconds = shift->seconds;
  Explanation explanation = {
      .timer = shift->timer, .seconds = change(shift), .from_calls = change(shift)};
  int in_both = calls[0] > 0 && calls[1] > 0;
  if (in_both) {
    explanation.from_calls =
        (calls[1] - calls[0]) * (seconds[0] / calls[0] + seconds[1] / calls[1]) / 2;
    explanation.from_cost_of_one = explanation.seconds - explanation.from_calls;
  }
  char* sentence = formatted("%s %c%s", shift->timer, SIGNED_SECONDS(explanation.seconds));
  if (comparison->has_ranks) append(&sentence, " over all ranks");
  if (isAboutTheSame(shift)) {
    append(&sentence, ": costs about the same (%s to %s)", SUNTIMER_SECONDS(seconds[0]),
           SUNTIMER_SECONDS(seconds[1]));
  } else if (shift->is_entry && calls[0] == calls[1]) {
    append(&sentence, ": the solver's own work");
  } else if (shift->is_timer && in_both) {
    appendCauses(&sentence, shift, &explanation);
  } else if (shift->is_timer && calls[1] > 0) {
    append(&sentence, ": %s calls, where the baseline has none", SUNTIMER_COUNT(calls[1]));
  } else if (shift->is_timer) {
    append(&sentence, ": no calls, where the baseline has %s", SUNTIMER_COUNT(calls[0]));
  }
  explanation.sentence = keep(comparison, sentence);
  return explanation;
}

/* A phase is a part of its caller's job, which another solver does with no timer of its own. */
static int isPhase(int builtin) {
  switch (builtin) {
  case SUNTIMER_BUILTIN_KLU_ANALYZE:
  case SUNTIMER_BUILTIN_KLU_FACTOR:
  case SUNTIMER_BUILTIN_KLU_REFACTOR:
  case SUNTIMER_BUILTIN_FEVAL_JACOBIAN_GENERATION:
  case SUNTIMER_BUILTIN_FEVAL_LS_SOLVE:
  case SUNTIMER_BUILTIN_FEVAL_PRE_SETUP:
  case SUNTIMER_BUILTIN_FEVAL_SENSITIVITY: return 1;
  default: return 0;
  }
}

/* The shift of the timer that calls `phase` in this run, or NULL. */
static Shift* callerOf(const sunTimerSummary* summary, int phase, Shift* shifts, int count) {
  const char* caller = NULL;
  for (int i = 1; i < summary->path_count && !caller; i++) {
    if (summary->paths[i].builtin == phase) caller = summary->paths[summary->paths[i].parent].name;
  }
  for (int i = 0; i < count && caller; i++) {
    if (shifts[i].is_timer && strcmp(shifts[i].timer, caller) == 0) return &shifts[i];
  }
  return NULL;
}

/* Compares like with like: a phase that only one side has counts as its caller's own time. */
static void foldPhases(const sunTimerSummary* const summaries[2], Shift* shifts, int count) {
  for (Shift* shift = shifts; shift < shifts + count; shift++) {
    const int builtin = sunTimerBuiltinFind(shift->timer);
    const int side = shift->calls[1] > 0;
    if (!isPhase(builtin) || shift->calls[!side] > 0) continue;
    Shift* caller = callerOf(summaries[side], builtin, shifts, count);
    if (!caller) continue;
    caller->seconds[side] += shift->seconds[side];
    caller->has_phases = 1;
    shift->seconds[side] = 0;
  }
}

/* The names of the timers whose self time is part of the measure in either run, as keys. */
static json_t* measuredTimers(Measure by, const sunTimerSummary* const summaries[2]) {
  json_t* names = need(json_object());
  for (int side = 0; side < 2; side++) {
    for (int i = 1; i < summaries[side]->path_count; i++) {
      if (measureCovers(by, summaries[side], i))
        json_object_set_new_nocheck(names, summaries[side]->paths[i].name, json_true());
    }
  }
  return names;
}

/* Fills `shifts`, which has room for one more than there are rows, and returns their number. */
static int findShifts(const Comparison* comparison, int index, Shift* shifts) {
  const Configuration *all = comparison->configurations, *base = &all[comparison->baseline];
  const sunTimerSummary* const summaries[2] = {base->summary, all[index].summary};
  json_t* measured = measuredTimers(comparison->by, summaries);
  int count = 0;
  if (comparison->by.kind == MEASURE_WALL && json_object_size(measured)) {
    shifts[count++] = (Shift){.timer = "outside all timers",
                              .calls = {1, 1},
                              .seconds = {base->untimed_median, all[index].untimed_median}};
  }
  for (int i = 0; i < comparison->row_count && comparison->rows[i].kind == ROW_TIMER; i++) {
    const Row* row = &comparison->rows[i];
    const Cell *a = &row->cells[comparison->baseline], *b = &row->cells[index];
    if (!json_object_get(measured, row->name)) continue;
    /* fmax turns the NaN of an absent timer into 0. */
    shifts[count++] = (Shift){.timer = row->name,
                              .calls = {fmax(a->calls, 0), fmax(b->calls, 0)},
                              .seconds = {fmax(a->self_seconds, 0), fmax(b->self_seconds, 0)},
                              .is_timer = 1};
  }
  json_decref(measured);
  foldPhases(summaries, shifts, count);
  return count;
}

/* Besides the largest changes, a large timer is named where its rows suggest a change that is none.
 */
static int isWorthNaming(const Shift* shift, int is_largest, double all_change, double baseline) {
  if (isAboutTheSame(shift) && shift->seconds[0] >= notable * baseline) return 1;
  return change(shift) != 0 && (is_largest || fabs(change(shift)) >= notable * all_change);
}

static void explainConfiguration(Comparison* comparison, int index) {
  Configuration* configuration = &comparison->configurations[index];
  const Configuration* base = &comparison->configurations[comparison->baseline];
  const double baseline = base->median * countRanks(base->profile); /* as timers are sums */
  Shift* shifts = need(calloc((size_t)comparison->row_count + 1, sizeof *shifts));
  const int count = findShifts(comparison, index, shifts);
  double all_change = 0;
  for (int i = 0; i < count; i++) all_change += fabs(change(&shifts[i]));
  qsort(shifts, (size_t)count, sizeof *shifts, byChange);
  for (int i = 0; i < count && configuration->explanation_count < MAX_EXPLANATIONS; i++) {
    if (!isWorthNaming(&shifts[i], i == 0, all_change, baseline)) continue;
    const sunTimerTotal* timer = sunTimerSummaryTimer(configuration->summary, shifts[i].timer);
    shifts[i].is_entry = timer && timer->entry;
    configuration->explanations[configuration->explanation_count++] =
        explain(comparison, &shifts[i]);
  }
  free(shifts);
}

void addExplanations(Comparison* comparison) {
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* configuration = &comparison->configurations[i];
    if (configuration->failure || i == comparison->baseline ||
        configuration->ratio.change == CHANGE_UNCLEAR)
      continue;
    explainConfiguration(comparison, i);
  }
}
