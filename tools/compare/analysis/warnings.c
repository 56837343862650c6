/* Warns of what makes runs unfit to be compared. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "steps.h"

/* A newly allocated account of one aspect of a run, "" where the run does not tell. */
typedef char* (*Aspect)(const sunTimerProfile* profile, const char* key);

static char* metaText(const sunTimerProfile* profile, const char* key) {
  return formatted("%s", sunTimerFactText(&profile->meta, key));
}

static char* largestSetting(const sunTimerProfile* profile, const char* key) {
  double largest = NAN;
  for (int i = 0; i < profile->solver_count; i++) {
    const sunTimerFact* setting = sunTimerFactFind(&profile->solvers[i].settings, key);
    if (setting) largest = fmax(largest, setting->max);
  }
  return isnan(largest) ? formatted("%s", "") : formatted("%s %.12g", key, largest);
}

static char* rankCount(const sunTimerProfile* profile, const char* key) {
  (void)key;
  return formatted("%d", countRanks(profile));
}

static char* threadCount(const sunTimerProfile* profile, const char* key) {
  (void)key;
  return formatted("%g", (double)profile->location_count / countRanks(profile));
}

static char* solverUse(const sunTimerProfile* profile, const char* key) {
  (void)key;
  return formatted("%s", profile->solver_count ? "a SUNDIALS solver" : "none");
}

static char* probeKind(const sunTimerProfile* profile, const char* key) {
  const char* probes = sunTimerFactText(&profile->meta, "probes");
  (void)key;
  return formatted("%s", !profile->solver_count ? "" : *probes ? probes : "patched");
}

static char* sampling(const sunTimerProfile* profile, const char* key) {
  (void)key;
  return profile->sample ? formatted("one step in %d timed", profile->sample)
                         : formatted("every step timed");
}

static char* executionCount(const sunTimerProfile* profile, const char* key) {
  (void)key;
  return formatted("%lld", profile->executions);
}

static void warnIfRunsDiffer(Comparison* comparison, const Runs* runs, const char* what,
                             Aspect aspect, const char* key) {
  char* first = NULL;
  const char* first_name = NULL;
  int differ = 0;
  for (int i = 0; i < runs->count && !differ; i++) {
    const Repeats* repeats = &runs->configurations[i];
    for (int j = 0; j < repeats->run_count && !differ; j++) {
      char* text = aspect(repeats->runs[j].profile, key);
      if (*text && !first) {
        first = text;
        first_name = repeats->name;
        continue;
      }
      differ = *text && strcmp(text, first) != 0;
      if (differ) {
        addWarning(comparison, "The runs differ in %s: %s has %s, and %s has %s.", what, first_name,
                   first, repeats->name == first_name ? "another of its runs" : repeats->name,
                   text);
      }
      free(text);
    }
  }
  free(first);
}

/* What the first configuration with something to say says about its own run. */
static void warnOfDistortion(Comparison* comparison) {
  int traced = 0, timed_outside = 0, warned = 0;
  for (int i = 0; i < comparison->configuration_count; i++) {
    const char* name = comparison->configurations[i].name;
    const sunTimerProfile* profile = comparison->configurations[i].profile;
    if (!profile) continue;
    if (profile->traced && !traced++) {
      addWarning(comparison, "%s was being traced, which distorts its times.", name);
    }
    if (sunTimerFactFind(&profile->meta, META_PROCESS_TIME) && !timed_outside++) {
      addWarning(comparison,
                 "The program wrote no run file, so these are times of the whole process, and a "
                 "solver's failure would go unseen. Does it use the instrumented SUNDIALS?");
    }
    if (profile->warnings.count && !warned++) {
      sunTimerFact* warnings = need(sunTimerFactsSorted(&profile->warnings));
      addWarning(comparison, "The report of %s has warnings, such as \"%s\".", name,
                 warnings[0].key);
      free(warnings);
    }
  }
}

/* The interval that reaches furthest in simulated time, or NULL. */
static const sunTimerInterval* lastInterval(const sunTimerProfile* profile) {
  const sunTimerInterval* last = NULL;
  for (int i = 0; profile && i < profile->solver_count; i++) {
    const sunTimerTimeline* timeline = &profile->solvers[i].timeline;
    if (!timeline->count) continue;
    const sunTimerInterval* interval = &timeline->intervals[timeline->count - 1];
    if (!last || interval->t_end > last->t_end) last = interval;
  }
  return last;
}

/* Runs to the same output time overshoot it by less than a step. One that ends sooner gave up. */
static void warnOfEarlyEnd(Comparison* comparison) {
  const Configuration *earliest = NULL, *latest = NULL;
  double end = INFINITY, passed = -INFINITY;
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* configuration = &comparison->configurations[i];
    const sunTimerInterval* last = lastInterval(configuration->profile);
    if (!last || last->h_max <= 0) continue;
    double before_last_step = last->t_end - 1.001 * last->h_max;
    if (last->t_end < end) end = last->t_end, earliest = configuration;
    if (before_last_step > passed) passed = before_last_step, latest = configuration;
  }
  if (!earliest || !latest || end >= passed) return;
  addWarning(comparison, "%s reached only t = %g, and %s reached %g.", earliest->name, end,
             latest->name, lastInterval(latest->profile)->t_end);
}

/* A script around the program may set SUNTIMER_SOLVER itself, whichever the sweep asks for. */
static void warnOfIgnoredChoice(Comparison* comparison) {
  const sunTimerProfile* base = comparison->configurations[comparison->baseline].profile;
  const char* base_choice = sunTimerFactText(&base->meta, META_ASKED_SOLVER);
  int choices_differ = 0;
  if (!*base_choice || !base->solver_count) return;
  for (int i = 0; i < comparison->configuration_count; i++) {
    const sunTimerProfile* other = comparison->configurations[i].profile;
    if (!other) continue;
    if (other->solver_count != base->solver_count) return;
    for (int j = 0; j < base->solver_count; j++) {
      if (strcmp(other->solvers[j].linear_solver, base->solvers[j].linear_solver) != 0 ||
          strcmp(other->solvers[j].preconditioner, base->solvers[j].preconditioner) != 0)
        return;
    }
    const char* choice = sunTimerFactText(&other->meta, META_ASKED_SOLVER);
    size_t length = strcspn(choice, ":");
    choices_differ |=
        length != strcspn(base_choice, ":") || strncmp(choice, base_choice, length) != 0;
  }
  if (!choices_differ) return;
  addWarning(comparison, "Every configuration ran the linear solver %s.",
             base->solvers[0].linear_solver);
}

/* The earliest date of the runs for a `sign` of -1, the latest for 1. */
static const char* extremeDate(const Repeats* repeats, int sign) {
  const char* extreme = sunTimerFactText(&repeats->runs[0].profile->meta, "date");
  for (int i = 1; i < repeats->run_count; i++) {
    const char* date = sunTimerFactText(&repeats->runs[i].profile->meta, "date");
    if (sign > 0 ? strcmp(date, extreme) > 0 : strcmp(date, extreme) < 0) extreme = date;
  }
  return extreme;
}

static int allBefore(const Repeats* a, const Repeats* b) {
  return *extremeDate(a, -1) && strcmp(extremeDate(a, 1), extremeDate(b, -1)) < 0;
}

/* No test can tell a small difference from a machine that was slower at another time. */
static void warnOfDrift(Comparison* comparison, const Runs* runs) {
  const double drift = 1.25;
  const Repeats* base = &runs->configurations[comparison->baseline];
  for (int i = 0; i < runs->count; i++) {
    const Repeats* other = &runs->configurations[i];
    Ratio ratio = comparison->configurations[i].ratio;
    if (ratio.change != CHANGE_FASTER && ratio.change != CHANGE_SLOWER) continue;
    if (ratio.value > drift || ratio.value < 1 / drift) continue;
    if (!allBefore(base, other) && !allBefore(other, base)) continue;
    addWarning(comparison,
               "%s and %s were not run in turn, so a change in the machine's speed could explain "
               "a difference this small. One sweep over both rules that out.",
               base->name, other->name);
    return;
  }
}

void addWarnings(Comparison* comparison, const Runs* runs) {
  warnIfRunsDiffer(comparison, runs, "SUNDIALS release", metaText, "sundials_version");
  warnIfRunsDiffer(comparison, runs, "host", metaText, "host");
  warnIfRunsDiffer(comparison, runs, "clock", metaText, "clock");
  warnIfRunsDiffer(comparison, runs, "the kind of probe", probeKind, NULL);
  warnIfRunsDiffer(comparison, runs, "sampling", sampling, NULL);
  warnIfRunsDiffer(comparison, runs, "what was timed", solverUse, NULL);
  warnIfRunsDiffer(comparison, runs, "problem size", largestSetting, "unknowns");
  const int is_tuning = runs->tuning.command != NULL; /* whose names show their tolerances */
  if (!is_tuning && isnan(comparison->configurations[comparison->baseline].tolerance_factor))
    warnIfRunsDiffer(comparison, runs, "tolerance", largestSetting, "rtol");
  warnIfRunsDiffer(comparison, runs, "the number of ranks", rankCount, NULL);
  if (comparison->by.kind != MEASURE_WALL)
    warnIfRunsDiffer(comparison, runs, "the number of threads whose times add up", threadCount,
                     NULL);
  warnIfRunsDiffer(comparison, runs, "the number of merged executions", executionCount, NULL);
  warnOfDistortion(comparison);
  warnOfEarlyEnd(comparison);
  warnOfIgnoredChoice(comparison);
  warnOfDrift(comparison, runs);
}
