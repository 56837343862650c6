/* Makes the reference run, with another solver or a milder factor where the first attempt fails. */
#include "reference.h"

#include <math.h>
#include <stdlib.h>

#include "choice/spec.h"
#include "command.h"
#include "launch/run_folder.h"

enum { MAX_FAILED_ATTEMPTS = 4 };

/* On the tightest tolerances of the sweep. The first may ask for more than a problem can give. */
static const double factors[] = {0.01, 0.1};

typedef struct {
  const Plan* plan;
  double timeout;
  int failed_attempts, is_over;
  Reference* reference;
} Attempts;

/* A poor Krylov set-up can be wrong at any tolerance. */
static int isKrylov(const Candidate* candidate) {
  char why[CHOICE_MESSAGE_SIZE];
  sunTimerSpec spec;
  return candidate->solver && sunTimerSpecParse(candidate->solver, &spec, why) == 0 &&
         spec.method->kind == CHOICE_KRYLOV;
}

/* The candidate's folder is a scratch one. Sets `was_refused` if no factor could help it. */
static int attempt(Attempts* attempts, const Candidate* candidate, int* was_refused) {
  Reference* reference = attempts->reference;
  const double timeout = attempts->timeout ? fmax(attempts->timeout - reference->seconds, 1e-3) : 0;
  Trial trial;
  const int status = makeTrial(attempts->plan, candidate, timeout, &trial);
  const Outcome* outcome = &trial.outcome;
  reference->seconds += outcome->seconds;
  reference->interruption = outcome->interruption;
  *was_refused = outcome->refusal || outcome->unrecorded;
  const int is_out_of_reach = !*was_refused && outcome->profile && !hasScaledTolerances(outcome);
  attempts->failed_attempts += !*was_refused;
  attempts->is_over = status || !trial.failure || outcome->timed_out || outcome->interruption ||
                      outcome->start_error || is_out_of_reach ||
                      attempts->failed_attempts == MAX_FAILED_ATTEMPTS;

  free(reference->failure);
  reference->failure = NULL;
  if (outcome->timed_out) {
    reference->failure = formatted("the reference run was cut off after %.3g s", attempts->timeout);
  } else if (trial.failure) {
    reference->failure = formatted("the reference run failed: %s", trial.failure);
  } else if (!trial.solution.solve_count) {
    reference->failure =
        formatted("no solution could be read; that takes a serial, OpenMP, Pthreads or MPI vector");
  } else if (!outcome->interruption) {
    reference->factor = candidate->tolerance_factor;
    reference->solution = trial.solution;
    trial.solution = (Solution){0};
  }
  freeTrial(&trial);
  return status;
}

static int attemptWith(Attempts* attempts, Candidate candidate, double tightest) {
  candidate.folder = makeRunFolder(NULL);
  int status = candidate.folder ? EXIT_OK : EXIT_USAGE, was_refused = 0;
  for (size_t i = 0; i < sizeof factors / sizeof *factors; i++) {
    if (status || was_refused || attempts->is_over) break;
    candidate.tolerance_factor = factors[i] * tightest;
    status = attempt(attempts, &candidate, &was_refused);
  }
  removeRunFolder(candidate.folder);
  return status;
}

int makeReference(const Plan* plan, int group, double timeout, Reference* reference) {
  const Candidate *begin = plan->candidates, *end = begin + plan->candidate_count;
  double least = INFINITY;
  for (const Candidate* candidate = begin; candidate < end; candidate++)
    least = fmin(least, candidate->tolerance_factor);
  const double tightest = least > 0 ? fmin(least, 1) : 1;

  *reference = (Reference){0};
  Attempts attempts = {.plan = plan, .timeout = timeout, .reference = reference};
  int status = EXIT_OK;
  for (int krylov = 0; krylov <= 1; krylov++) {
    for (const Candidate* candidate = begin; candidate < end && !status; candidate++) {
      if (!attempts.is_over && candidate->group == group && candidate->tolerance_factor == least &&
          isKrylov(candidate) == krylov)
        status = attemptWith(&attempts, *candidate, tightest);
    }
  }
  return status;
}

void holdAgainst(Reference* reference, Trial* trial) {
  if (trial->failure) return;
  trial->distance = distanceFrom(&reference->solution, &trial->solution);
  if (isnan(trial->distance.error)) return;
  reference->far_count += trial->distance.is_far;
  reference->near_count += !trial->distance.is_far;
}

int isSensitive(const Reference* reference) {
  return reference->far_count && !reference->near_count;
}

const char* whyUnjudged(const Reference* reference) {
  if (reference->failure) return reference->failure;
  if (reference->near_count) return NULL;
  return reference->far_count ? "even the baseline is far from the reference; the problem is too "
                                "sensitive for its tolerances, or its runs do not repeat"
                              : "the runs have no solve and time in common with the reference";
}

void freeReference(Reference* reference) {
  freeSolution(&reference->solution);
  free(reference->failure);
}
