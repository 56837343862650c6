/* Takes over what the accuracy check has judged. A run that has only an error, as from
 * release 1.0.0 or from the program itself, is held against the baseline's. */
#include "errors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

/* Errors of sound solvers scatter by a few times, since each takes other steps. */
static const double error_factor = 10;

/* Against the most accurate one the bound is wider: it is there to catch a wrong baseline. */
static const double wrong_factor = 1000;

/* Looser tolerances buy time with accuracy, so they are allowed little more error. */
static const double looser_error_factor = 2;

int isFarLessAccurate(double error, double baseline_error) {
  /* An error within the tolerances is what the program asked for, however small the baseline's. */
  return error > error_factor * fmax(baseline_error, 1);
}

static int isWrongBeside(double error, double other_error) {
  return error > wrong_factor * fmax(other_error, 1);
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

/* Whether both have an error, from the same reference. */
static int areComparable(const Configuration* a, const Configuration* b) {
  if (isnan(a->error) || isnan(b->error)) return 0;
  const sunTimerFacts *first = &a->profile->meta, *second = &b->profile->meta;
  return sunTimerFactValue(first, META_GROUP) == sunTimerFactValue(second, META_GROUP) &&
         strcmp(sunTimerFactText(first, META_GROUP), sunTimerFactText(second, META_GROUP)) == 0;
}

static int haveSameTolerances(const Configuration* a, const Configuration* b) {
  return a->tolerance_factor == b->tolerance_factor ||
         (isnan(a->tolerance_factor) && isnan(b->tolerance_factor));
}

/* One with the same tolerances beside which `one` is wrong, or NULL. */
static const Configuration* findRightOne(const Comparison* comparison, const Configuration* one) {
  const Configuration* all = comparison->configurations;
  for (const Configuration* other = all; other < all + comparison->configuration_count; other++) {
    if (areComparable(other, one) && haveSameTolerances(other, one) &&
        isWrongBeside(one->error, other->error))
      return other;
  }
  return NULL;
}

static double distanceFromOwnTolerances(const Configuration* one) {
  return fabs(log(one->tolerance_factor));
}

const Configuration* standardOfAccuracy(const Comparison* comparison, const Configuration* one) {
  const Configuration *all = comparison->configurations, *standard = NULL;
  int has_other_tolerances = 0;
  for (const Configuration* other = all; other < all + comparison->configuration_count; other++) {
    if (!areComparable(other, one) || isnan(other->tolerance_factor)) continue;
    has_other_tolerances |= !haveSameTolerances(other, one);
    if (findRightOne(comparison, other)) continue;
    if (!standard || distanceFromOwnTolerances(other) < distanceFromOwnTolerances(standard))
      standard = other;
  }
  return has_other_tolerances ? standard : NULL;
}

/* The one that shows `one` to be too inaccurate, or NULL. Those before `one` are already judged. */
static const Configuration* findMoreAccurate(const Comparison* comparison,
                                             const Configuration* one) {
  const Configuration* standard = standardOfAccuracy(comparison, one);
  if (standard && one->tolerance_factor > standard->tolerance_factor &&
      one->error > looser_error_factor * fmax(standard->error, 1))
    return standard;
  for (const Configuration* first = comparison->configurations; !standard && first < one; first++) {
    if (areComparable(first, one) && !first->inaccuracy) standard = first;
  }
  if (standard && isFarLessAccurate(one->error, standard->error)) return standard;
  return findRightOne(comparison, one);
}

/* What the accuracy check objects to in any of the runs, or NULL. */
static const char* findObjection(const Repeats* repeats) {
  for (int i = 0; i < repeats->run_count; i++) {
    const sunTimerProfile* profile = repeats->runs[i].profile;
    const sunTimerFact* accurate = sunTimerFactFind(&profile->values, VALUE_ACCURATE);
    if (accurate && accurate->value != 1 && isJudged(profile))
      return sunTimerFactText(&profile->meta, META_ACCURACY_REMARK);
  }
  return NULL;
}

static const char* findInaccuracy(Comparison* comparison, const Configuration* one) {
  const char* objection = findObjection(one->repeats);
  if (objection || sunTimerFactFind(&one->profile->values, VALUE_ACCURATE)) return objection;
  const Configuration* other = findMoreAccurate(comparison, one);
  if (!other) return NULL;
  return keep(comparison, formatted("its error is %s times the tolerances, and that of %s is %s",
                                    RATIO(one->error), other->name, RATIO(other->error)));
}

void addErrors(Comparison* comparison) {
  for (int i = 0; i < comparison->configuration_count; i++) {
    Configuration* one = &comparison->configurations[i];
    if (one->failure) continue;
    const char* factor = sunTimerFactText(&one->profile->labels, LABEL_TOLERANCE_FACTOR);
    if (*factor) one->tolerance_factor = strtod(factor, NULL);
    one->error = largestError(one->repeats);
    comparison->has_errors |= !isnan(one->error);
    comparison->accuracy_unjudged |= !isJudged(one->profile);
  }
  for (int i = 0; i < comparison->configuration_count; i++) {
    Configuration* one = &comparison->configurations[i];
    if (!one->failure) one->inaccuracy = findInaccuracy(comparison, one);
  }
}
