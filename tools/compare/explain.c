/* Says which timers make a difference, and how much is more calls and how much dearer calls. */
#include <math.h>
#include <stdlib.h>

#include "analysis.h"
#include "command.h"
#include "profile/figures.h"
#include "statistics.h"

/* A timer is named if it has this share of all change, and a cause if it has this of the timer's.
 */
static const double notable = 0.1;

/* The self time of a timer in the baseline, [0], and in another configuration, [1]. */
typedef struct {
  const char* timer;
  double calls[2], seconds[2];
  int is_timer, is_entry;
} Shift;

static double change(const Shift* shift) { return shift->seconds[1] - shift->seconds[0]; }

static int byChange(const void* left, const void* right) {
  double a = fabs(change(left)), b = fabs(change(right));
  return (a < b) - (a > b);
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
  Explanation explanation = {shift->timer, change(shift), change(shift), 0, NULL};
  int in_both = calls[0] > 0 && calls[1] > 0;
  if (in_both) {
    explanation.from_calls =
        (calls[1] - calls[0]) * (seconds[0] / calls[0] + seconds[1] / calls[1]) / 2;
    explanation.from_cost_of_one = explanation.seconds - explanation.from_calls;
  }
  char* sentence = formatted("%s %c%s", shift->timer, SIGNED_SECONDS(explanation.seconds));
  if (shift->is_entry && calls[0] == calls[1]) {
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

static double untimedSeconds(const Repeats* repeats) {
  double* samples = need(calloc((size_t)repeats->run_count, sizeof *samples));
  for (int i = 0; i < repeats->run_count; i++)
    samples[i] = repeats->runs[i].summary->paths[0].self_seconds;
  double median = sortedMedian(samples, repeats->run_count);
  free(samples);
  return median;
}

static void explainConfiguration(Comparison* comparison, int index, const double untimed[2]) {
  Configuration* configuration = &comparison->configurations[index];
  Shift* shifts = need(calloc((size_t)comparison->row_count + 1, sizeof *shifts));
  shifts[0] = (Shift){"outside all timers", {1, 1}, {untimed[0], untimed[1]}, 0, 0};
  int count = 1;
  double all_change = fabs(change(shifts));
  for (int i = 0; i < comparison->row_count && comparison->rows[i].kind == ROW_TIMER; i++) {
    const Row* row = &comparison->rows[i];
    const Cell *a = &row->cells[comparison->baseline], *b = &row->cells[index];
    /* fmax turns the NaN of an absent timer into 0. */
    shifts[count] = (Shift){row->name,
                            {fmax(a->calls, 0), fmax(b->calls, 0)},
                            {fmax(a->self_seconds, 0), fmax(b->self_seconds, 0)},
                            1,
                            0};
    all_change += fabs(change(&shifts[count++]));
  }
  qsort(shifts, (size_t)count, sizeof *shifts, byChange);
  for (int i = 0; count > 1 && i < count && i < MAX_EXPLANATIONS; i++) {
    if (change(&shifts[i]) == 0 || (i > 0 && fabs(change(&shifts[i])) < notable * all_change))
      break;
    const sunTimerTotal* timer = sunTimerSummaryTimer(configuration->summary, shifts[i].timer);
    shifts[i].is_entry = timer && timer->entry;
    configuration->explanations[configuration->explanation_count++] =
        explain(comparison, &shifts[i]);
  }
  free(shifts);
}

void addExplanations(Comparison* comparison, const Runs* runs) {
  double untimed[2] = {untimedSeconds(&runs->configurations[comparison->baseline])};
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* configuration = &comparison->configurations[i];
    if (configuration->failure || i == comparison->baseline ||
        configuration->ratio.change == CHANGE_UNCLEAR)
      continue;
    untimed[1] = untimedSeconds(&runs->configurations[i]);
    explainConfiguration(comparison, i, untimed);
  }
}
