/* The verb `sweep`: rounds of one run per configuration, each in a new order, then the comparison.
 */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "command.h"
#include "compare/analysis.h"
#include "compare/formats.h"
#include "folder.h"
#include "progress.h"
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
  int interruption;
} Sweep;

static int prepareFolder(const char* folder) {
  char* path = formatted("%s", folder);
  for (char* slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = 0;
    mkdir(path, 0777);
  }
  free(path);
  char** entries = mkdir(folder, 0777) == 0 || errno == EEXIST ? listFolder(folder) : NULL;
  if (!entries) return complain("%s: %s", folder, strerror(errno));
  int status = *entries ? complain("%s: this folder is not empty, and a sweep overwrites nothing; "
                                   "name another with -o",
                                   folder)
                        : EXIT_OK;
  freeList(entries);
  return status;
}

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

/* A mistyped command is bad usage, and leaves nothing that would stop the next try. */
static int refuseProgram(const Candidate* candidate, int error) {
  static const char* const names[] = {FAILURE_FILE, STDOUT_LOG, STDERR_LOG};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    char* path = formatted("%s/%s", candidate->folder, names[i]);
    unlink(path);
    free(path);
  }
  rmdir(candidate->folder);
  clearProgress();
  char* cause = cannotStart(candidate->argv[0], error);
  complain("%s", cause);
  free(cause);
  return EXIT_USAGE;
}

static int step(Sweep* sweep, int index, int number) {
  const Plan* plan = sweep->plan;
  const Candidate* candidate = &plan->candidates[index];
  Standing* standing = &sweep->standings[index];
  /* Of two sweeps into one folder, only one gets past this. */
  if (!standing->started && strcmp(candidate->folder, plan->folder) != 0 &&
      mkdir(candidate->folder, 0777) != 0)
    return complain("%s: %s", candidate->folder, strerror(errno));
  standing->started = 1;

  Trial trial;
  reportProgress(sweep, candidate->name);
  int status = runTrial(plan, candidate, number, &trial);
  if (trial.start_error && !standing->runs && isOnlyProgram(plan, candidate->argv[0]))
    return refuseProgram(candidate, trial.start_error);
  sweep->interruption = trial.interruption;
  standing->failed = trial.failed;
  standing->runs++;
  standing->seconds += trial.seconds;
  return status;
}

static int runRounds(Sweep* sweep) {
  const Plan* plan = sweep->plan;
  int count = plan->candidate_count, status = EXIT_OK;
  int* order = need(calloc((size_t)count, sizeof *order));
  srandom((unsigned)time(NULL) ^ (unsigned)getpid() << 16);
  for (int number = 1 - plan->warmups; number <= plan->repeats; number++) {
    for (int i = 0; i < count; i++) {
      int other = (int)(random() % (i + 1));
      order[i] = order[other];
      order[other] = i;
    }
    for (int i = 0; i < count && !status && !sweep->interruption; i++) {
      if (!sweep->standings[order[i]].failed) status = step(sweep, order[i], number);
    }
  }
  clearProgress();
  free(order);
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
  Runs runs = {.allow_solver_failures = plan->allow_solver_failures};
  int status = loadRuns(&runs, folders, count);
  if (!status) {
    Comparison comparison = analyse(&runs, NAN);
    writeComparisonText(&comparison, stdout);
    if (comparison.configurations[comparison.ranking[runs.count - 1]].failure) status = EXIT_FAILED;
    freeComparison(&comparison);
  }
  freeRuns(&runs);
  free(folders);
  return status;
}

static int sweepPlan(const Plan* plan, int* interruption) {
  if (prepareFolder(plan->folder)) return EXIT_USAGE;
  Sweep sweep = {plan, need(calloc((size_t)plan->candidate_count, sizeof(Standing))), 0};
  int status = runRounds(&sweep);
  if (!status) status = compareResults(&sweep);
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
