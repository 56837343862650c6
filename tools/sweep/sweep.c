/* The verb `sweep`: rounds of one run per configuration, each in a new order, then the comparison.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "compare/analysis.h"
#include "compare/formats.h"
#include "plan_options.h"
#include "progress.h"
#include "reference.h"
#include "results.h"
#include "trial.h"

/* How far a candidate has come. */
typedef struct {
  int started, failed;
  int runs; /* warm-ups too */
  double seconds;
} Standing;

typedef struct {
  const Plan* plan;
  Standing* standings;
  Reference* references; /* by group */
  int interruption;
} Sweep;

/* A reference takes more steps, and so gets this many times the limit of --timeout. */
static const double reference_slowdown = 4;

/* A candidate that has not run yet is expected to take the mean time of all runs so far. */
static void reportProgress(const Sweep* sweep, const char* running) {
  const Plan* plan = sweep->plan;
  int done = 0, left = 0, unknown = 0;
  double spent = 0, seconds_left = 0;
  for (int i = 0; i < plan->candidate_count; i++) {
    const Standing* standing = &sweep->standings[i];
    int runs_left = standing->failed ? 0 : plan->warmups + plan->repeats - standing->runs;
    done += standing->runs;
    left += runs_left;
    spent += standing->seconds;
    if (standing->runs) seconds_left += runs_left * standing->seconds / standing->runs;
    if (!standing->runs) unknown += runs_left;
  }
  showProgress(done, done + left, done ? seconds_left + unknown * spent / done : NAN, running);
}

static int isOnlyProgram(const Plan* plan, const char* program) {
  for (int i = 0; i < plan->candidate_count; i++) {
    if (strcmp(plan->candidates[i].argv[0], program) != 0) return 0;
  }
  return 1;
}

static int step(Sweep* sweep, int index, int number) {
  const Plan* plan = sweep->plan;
  const Candidate* candidate = &plan->candidates[index];
  Standing* standing = &sweep->standings[index];
  if (!standing->started && makeCandidateFolder(plan, candidate)) return EXIT_USAGE;
  standing->started = 1;

  Trial trial;
  reportProgress(sweep, candidate->name);
  int status = makeTrial(plan, candidate, plan->timeout, &trial);
  sweep->interruption = trial.outcome.interruption;
  if (trial.outcome.start_error && !standing->runs && isOnlyProgram(plan, candidate->argv[0])) {
    clearProgress();
    status = refuseProgram(candidate, trial.failure);
  } else if (!status && !sweep->interruption) {
    holdAgainst(&sweep->references[candidate->group], &trial);
    status = keepTrial(plan, candidate, number, &trial);
  }
  standing->failed = trial.failure != NULL;
  standing->runs++;
  standing->seconds += trial.outcome.seconds;
  freeTrial(&trial);
  return status;
}

static int runRounds(Sweep* sweep) {
  const Plan* plan = sweep->plan;
  int count = plan->candidate_count, status = EXIT_OK;
  int* order = need(calloc((size_t)count, sizeof *order));
  for (int number = 1 - plan->warmups; number <= plan->repeats; number++) {
    shuffleRound(order, count);
    for (int i = 0; i < count && !status && !sweep->interruption; i++) {
      if (!sweep->standings[order[i]].failed) status = step(sweep, order[i], number);
    }
  }
  clearProgress();
  free(order);
  return status;
}

static int makeReferences(Sweep* sweep) {
  const Plan* plan = sweep->plan;
  int status = EXIT_OK;
  for (int group = 0; group < plan->group_count && !status && !sweep->interruption; group++) {
    Reference* reference = &sweep->references[group];
    reportProgress(sweep, "the reference");
    status = makeReference(plan, group, reference_slowdown * plan->timeout, reference);
    sweep->interruption = reference->interruption;
  }
  return status;
}

/* Says why accuracy was not judged, once for each group of which anything finished. */
static int settleAccuracy(const Sweep* sweep) {
  const Plan* plan = sweep->plan;
  int status = EXIT_OK;
  for (int group = 0; group < plan->group_count && !status; group++) {
    const Reference* reference = &sweep->references[group];
    const char* cause = whyUnjudged(reference);
    const Candidate* first = NULL;
    for (int i = 0; i < plan->candidate_count && cause && !status; i++) {
      const Candidate* candidate = &plan->candidates[i];
      if (candidate->group != group || !sweep->standings[i].runs || sweep->standings[i].failed)
        continue;
      if (!first) first = candidate;
      if (isSensitive(reference)) status = markUnjudged(candidate->folder);
    }
    if (first && plan->group_count > 1) {
      complain("accuracy could not be judged for %s: %s", first->name, cause);
    } else if (first) {
      complain("accuracy could not be judged: %s", cause);
    }
  }
  return status;
}

/* Reads the folders back, so that it says just what a later `compare` will. */
static int compareResults(const Sweep* sweep) {
  const Plan* plan = sweep->plan;
  char** folders = need(calloc((size_t)plan->candidate_count, sizeof *folders));
  int count = 0;
  for (int i = 0; i < plan->candidate_count; i++) {
    if (sweep->standings[i].started) folders[count++] = plan->candidates[i].folder;
  }
  Runs runs = {.allow_solver_failures = plan->allow_solver_failures, .by = plan->by};
  int status = loadRuns(&runs, folders, count);
  if (!status && count) {
    Comparison comparison = analyse(&runs, NAN);
    writeComparisonText(&comparison, stdout);
    if (ranked(&comparison, runs.count - 1)->failure) status = EXIT_FAILED;
    freeComparison(&comparison);
  }
  freeRuns(&runs);
  free(folders);
  return status;
}

static int sweepPlan(const Plan* plan, int* interruption) {
  if (prepareFolder(plan->folder)) return EXIT_USAGE;
  Sweep sweep = {.plan = plan,
                 .standings = need(calloc((size_t)plan->candidate_count, sizeof(Standing))),
                 .references = need(calloc((size_t)plan->group_count, sizeof(Reference)))};
  int status = plan->checks_accuracy ? makeReferences(&sweep) : EXIT_OK;
  if (!status) status = runRounds(&sweep);
  if (!status && plan->checks_accuracy) status = settleAccuracy(&sweep);
  if (!status) status = compareResults(&sweep);
  for (int group = 0; group < plan->group_count; group++) freeReference(&sweep.references[group]);
  free(sweep.references);
  free(sweep.standings);
  fflush(stdout);
  *interruption = sweep.interruption;
  if (*interruption) complain("interrupted; the finished runs are in %s", plan->folder);
  return status;
}

int verbSweep(int argc, char** argv) {
  Plan plan;
  int interruption = 0, status = readPlan(&plan, argc, argv);
  if (!status && plan.candidate_count) status = sweepPlan(&plan, &interruption);
  freePlan(&plan);
  return interruption ? endBySignal(interruption) : status;
}
