/* Holds each configuration's distance from the reference solution against the baseline's. */
#include "errors.h"

#include <math.h>

/* Errors of sound solvers scatter by a few times, since each takes other steps. */
static const double error_factor = 10;

int isFarLessAccurate(double error, double baseline_error) {
  /* An error within the tolerances is what the program asked for, however small the baseline's. */
  return error > error_factor * fmax(baseline_error, 1);
}

static int isJudged(const sunTimerProfile* profile) {
  const sunTimerFact* judged = sunTimerFactFind(&profile->values, VALUE_ACCURACY_JUDGED);
  return !judged || judged->value != 0;
}

/* The largest error of the runs, or NaN if none has one. */
static double largestError(const Repeats* repeats) {
  double largest = NAN;
  for (int i = 0; i < repeats->run_count; i++) {
    const sunTimerProfile* profile = repeats->runs[i].profile;
    const sunTimerFact* error = sunTimerFactFind(&profile->values, VALUE_SOLUTION_ERROR);
    if (!error || !isJudged(profile)) continue;
    largest = fmax(largest, isnan(error->value) ? INFINITY : error->value);
  }
  return largest;
}

void addErrors(Comparison* comparison, const Runs* runs) {
  const double baseline_error = largestError(&runs->configurations[comparison->baseline]);
  for (int i = 0; i < comparison->configuration_count; i++) {
    Configuration* configuration = &comparison->configurations[i];
    if (configuration->failure) continue;
    configuration->error = largestError(&runs->configurations[i]);
    configuration->inaccurate =
        !isnan(baseline_error) && isFarLessAccurate(configuration->error, baseline_error);
    comparison->has_errors |= !isnan(configuration->error);
    comparison->accuracy_unjudged |= !isJudged(configuration->profile);
  }
}
