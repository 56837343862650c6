/* Sets each quantity's limit from the error that the program's own solver has in it. */
#include "judgement.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "command.h"
#include "pairing.h"

/* Errors of sound solvers scatter by a few times, since each takes other steps. */
static const double usual_factor = 10;
/* That factor may not lead beyond this relative error; the smaller one holds there, with
 * --accuracy, and for looser tolerances, which buy time with accuracy. */
static const double large_error = 0.03, strict_factor = 2;

/* A run is far from the reference if one component passes both of these, */
static const double far_tolerances = 30, far_error = 0.1;
/* or if this part of its states are other ones, as with chaos. A front may account for a few. */
static const double far_part = 0.1;
enum { FEW_STATES = 4 };

/* For printed results of a program whose tolerances were not seen. */
static const double usual_rtol = 1e-6;

Difference differenceFrom(const Answer* reference, const Answer* answer) {
  const Solution* solution = &answer->solution;
  Difference difference = {.gap = whyIncomplete(&reference->solution),
                           .failed_count = solution->failed_count};
  if (!difference.gap && solution->solve_count) difference.gap = whyIncomplete(solution);
  if (!reference->solution.is_cut_short && !solution->is_cut_short)
    difference.distance = distanceFrom(&reference->solution, solution);
  if (!difference.gap && difference.distance.is_unseen && !*difference.distance.other_work)
    difference.gap = "a solve has no time in common with the reference's";
  difference.has_same_numbers =
      comparePrinted(&reference->printed, &answer->printed, difference.printed_errors);
  for (size_t i = 0; i < solution->solve_count; i++)
    difference.rtol = fmax(difference.rtol, solution->solves[i].stored->rtol);
  return difference;
}

static int isFar(const Error* error) {
  const int is_large = error->tolerances > far_tolerances;
  if (is_large && error->relative > far_error) return 1;
  return (double)error->other_count > far_part * (double)error->count &&
         (is_large || error->other_count > FEW_STATES);
}

/* The program's own solver may be just short of far. Chance alone moves a few states across. */
static int isClearlyFurther(const Error* error, const Error* own) {
  return error->relative > strict_factor * own->relative ||
         (double)error->other_count > strict_factor * (double)own->other_count + FEW_STATES;
}

static char* whyResultsUnfit(const Demands* demands, const Difference* own) {
  if (!own->has_same_numbers)
    return formatted(
        "--result finds other numbers of results in two runs of the program's own solver");
  for (int i = 0; i < demands->patterns.group_count; i++) {
    if (own->printed_errors[i] <= fmax(far_error, demands->accepted_error)) continue;
    return formatted(
        "even the program's own solver is %.2g%% off the reference in group %d of "
        "--result; that number is too sensitive for the tolerances, or does not repeat",
        100 * own->printed_errors[i], i + 1);
  }
  return NULL;
}

char* whyUnfit(const Demands* demands, const Difference* own) {
  if (demands->patterns.count) return whyResultsUnfit(demands, own);
  if (own->gap) return formatted("%s", own->gap);
  if (*own->distance.other_work) {
    return formatted("even the program's own solver does other work than the reference: %s",
                     own->distance.other_work);
  }
  for (int i = 0; i < QUANTITY_COUNT; i++) {
    if (!isFar(&own->distance.errors[i])) continue;
    return formatted("even the program's own solver is far from the reference in %s; the problem "
                     "is too sensitive for its tolerances, or its runs do not repeat",
                     quantityName((Quantity)i));
  }
  return NULL;
}

/* In tolerances, as `own` is. One of them is a relative error of `unit`, which is above the
 * program's `rtol` where absolute tolerances count. An error within the tolerances is what the
 * program asked for, however small that of its own solver. */
static double limitFor(const Demands* demands, const Difference* difference, double own,
                       double unit, double rtol) {
  const double most = fmax(strict_factor * own, large_error / unit);
  const double usual = fmax(usual_factor, fmin(usual_factor * own, most));
  const double accepted = demands->accepted_error;
  if (!accepted) return difference->is_loosened ? strict_factor * fmax(own, 1) : usual;
  return fmax(fmax(accepted / unit, fmin(usual, accepted / rtol)), strict_factor * own);
}

static double partOfLimit(double error, double limit) { return error ? error / limit : 0; }

/* In tolerances. Many of them in one place may be a smaller relative error than a few in another,
 * and must then not excuse a run from an accepted error. */
static double ownError(const Demands* demands, const Error* own, double unit) {
  return demands->accepted_error ? fmin(own->tolerances, own->relative / unit) : own->tolerances;
}

static void judgeSolution(const Demands* demands, const Difference* own,
                          const Difference* difference, Judgement* judgement) {
  double worst = -1;
  for (int i = 0; i < QUANTITY_COUNT; i++) {
    const Error* error = &difference->distance.errors[i];
    if (!error->count) continue;
    const int has_unit = error->tolerances > 0 && isfinite(error->tolerances);
    const double unit = has_unit ? error->relative / error->tolerances : usual_rtol;
    const double limit = limitFor(
        demands, difference, ownError(demands, &own->distance.errors[i], unit), unit, own->rtol);
    judgement->relative_error = fmax(judgement->relative_error, error->relative);
    const double part = partOfLimit(error->tolerances, limit);
    const int is_far = !demands->accepted_error && isFar(error) &&
                       isClearlyFurther(error, &own->distance.errors[i]);
    const double badness = is_far ? 1 + part : part;
    if (badness <= worst) continue;
    worst = badness;
    judgement->limit = limit;
    snprintf(judgement->quantity, sizeof judgement->quantity, "%s", quantityName((Quantity)i));
    if (part > 1 && demands->accepted_error) {
      snprintf(judgement->remark, sizeof judgement->remark,
               "its relative error in %s is %.3g, and the limit is %.3g", judgement->quantity,
               error->relative, limit * unit);
    } else if (part > 1) {
      snprintf(judgement->remark, sizeof judgement->remark,
               "its error in %s is %.1f times the tolerances, and the limit is %.1f",
               judgement->quantity, error->tolerances, limit);
    } else if (is_far) {
      snprintf(judgement->remark, sizeof judgement->remark, "it is far from the reference in %s",
               judgement->quantity);
    }
  }
}

static void judgeResults(const Demands* demands, const Difference* own,
                         const Difference* difference, Judgement* judgement) {
  const double unit = own->rtol > 0 ? own->rtol : usual_rtol;
  double worst = -1;
  for (int i = 0; i < demands->patterns.group_count; i++) {
    const double error = difference->printed_errors[i];
    const double limit =
        unit * limitFor(demands, difference, own->printed_errors[i] / unit, unit, unit);
    if (partOfLimit(error, limit) <= worst) continue;
    worst = partOfLimit(error, limit);
    judgement->result_error = error;
    judgement->limit = limit;
    snprintf(judgement->quantity, sizeof judgement->quantity, "group %d of --result", i + 1);
  }
  if (worst <= 1) return;
  snprintf(judgement->remark, sizeof judgement->remark,
           "its relative error in %s is %.3g, and the limit is %.3g", judgement->quantity,
           judgement->result_error, judgement->limit);
}

/* Under --result, the solves count only where the program's own are those of the reference. */
static const char* otherWork(const Demands* demands, const Difference* own,
                             const Difference* difference) {
  if (*difference->distance.other_work && !*own->distance.other_work)
    return difference->distance.other_work;
  if (difference->failed_count > own->failed_count) return "more of its solves failed";
  if (demands->patterns.count && !difference->has_same_numbers)
    return "it printed another number of results";
  return NULL;
}

Judgement unjudged(const Difference* difference, const char* cause) {
  Judgement judgement = {
      .solution_error = NAN, .relative_error = NAN, .result_error = NAN, .limit = NAN};
  if (difference && !difference->gap)
    judgement.solution_error = largestError(&difference->distance);
  snprintf(judgement.remark, sizeof judgement.remark, "%s", cause);
  return judgement;
}

Judgement judge(const Demands* demands, const Difference* own, const Difference* difference) {
  const char* other_work = otherWork(demands, own, difference);
  if (!other_work && !demands->patterns.count && difference->gap)
    return unjudged(difference, difference->gap);
  Judgement judgement = unjudged(difference, "");
  judgement.is_judged = 1;
  judgement.is_same_work = !other_work;
  if (other_work) {
    snprintf(judgement.remark, sizeof judgement.remark, "it did other work than the reference: %s",
             other_work);
  } else if (demands->patterns.count) {
    judgeResults(demands, own, difference, &judgement);
  } else {
    judgeSolution(demands, own, difference, &judgement);
  }
  judgement.is_accurate = !*judgement.remark;
  return judgement;
}

void freeAnswer(Answer* answer) {
  freeSolution(&answer->solution);
  free(answer->printed.numbers);
}
