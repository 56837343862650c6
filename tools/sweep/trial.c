/* Runs a candidate once, and records what came of it. */
#include "trial.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "command.h"
#include "compare/runs.h"
#include "launch/run_folder.h"
#include "results.h"

enum { TAIL_BYTES = 8192, MAX_QUOTED = 300 };

/* How likely a line is to give the cause: ours do, then errors, then any line with words. */
static int relevance(const char* line) {
  if (strncmp(line, "suntimer: ", 10) == 0) return 3;
  return strcasestr(line, "error") ? 2 : line[strspn(line, " \t-=*")] != 0;
}

/* Adds the last of the most relevant lines at the end of a log. True if there is one. */
static int quoteLog(const char* folder, const char* name, char** cause) {
  char tail[TAIL_BYTES + 1] = "";
  char* path = formatted("%s/%s", folder, name);
  FILE* stream = fopen(path, "r");
  free(path);
  if (!stream) return 0;
  if (fseek(stream, -TAIL_BYTES, SEEK_END) != 0) rewind(stream);
  tail[fread(tail, 1, TAIL_BYTES, stream)] = 0;
  fclose(stream);

  const char* last = NULL;
  for (const char* line = strtok(tail, "\r\n"); line; line = strtok(NULL, "\r\n")) {
    if (relevance(line) >= (last ? relevance(last) : 1)) last = line + strspn(line, " \t");
  }
  if (last) append(cause, ": %.*s%s", MAX_QUOTED, last, strlen(last) > MAX_QUOTED ? "..." : "");
  return last != NULL;
}

/* How the program itself ended: a newly allocated cause, or NULL if it did well. */
static char* causeInProgram(const Plan* plan, const Candidate* candidate, const Outcome* outcome) {
  char* cause =
      outcome->profile && !plan->allow_solver_failures ? solverFailure(outcome->profile) : NULL;
  if (outcome->signal) {
    append(&cause, "%scrashed with signal %d (%s)", cause ? "; " : "", outcome->signal,
           strsignal(outcome->signal));
  } else if (outcome->exit_status) {
    append(&cause, "%sexit status %d", cause ? "; " : "", outcome->exit_status);
  }
  if (cause && !quoteLog(candidate->folder, STDERR_LOG, &cause) && outcome->exit_status)
    quoteLog(candidate->folder, STDOUT_LOG, &cause);
  return cause;
}

int hasScaledTolerances(const Outcome* outcome) {
  return outcome->profile && sunTimerFactFind(&outcome->profile->labels, LABEL_TOLERANCE_FACTOR);
}

/* A run with other settings than those asked for must not be timed under their name. */
static char* causeInSettings(const Candidate* candidate, const Outcome* outcome) {
  if (candidate->solver && strcmp(candidate->solver, OWN_SOLVER) != 0) {
    char* cause = solverNotApplied(candidate->solver, outcome);
    if (cause) return cause;
  }
  if (!candidate->tolerance_factor || hasScaledTolerances(outcome)) return NULL;
  return formatted("the tolerances were not scaled: %s",
                   outcome->unrecorded ? outcome->unrecorded
                                       : "that takes CVODE(S), IDA(S) or ARKODE in a shared "
                                         "SUNDIALS in double precision");
}

static char* causeOfFailure(const Plan* plan, const Candidate* candidate, double timeout,
                            const Outcome* outcome) {
  if (outcome->start_error) return cannotStart(candidate->argv[0], outcome->start_error);
  if (outcome->refusal) return formatted("refused: %s", outcome->refusal);
  if (outcome->timed_out) return formatted("timed out after %g s", timeout);
  char* cause = causeInProgram(plan, candidate, outcome);
  if (cause) return cause;
  if (outcome->unreadable) return formatted("its run file cannot be read");
  if (outcome->profile && !outcome->profile->complete) return formatted(PARTIAL_RUN);
  return causeInSettings(candidate, outcome);
}

int makeTrial(const Plan* plan, const Candidate* candidate, double timeout, Trial* trial) {
  *trial = (Trial){.distance = {.error = NAN}};
  char* settings[3] = {NULL};
  int setting_count = 0;
  char* samples = plan->checks_accuracy ? makeRunFolder(plan->launching.shared_folder) : NULL;
  if (plan->checks_accuracy && !samples) return EXIT_USAGE;
  if (samples) settings[setting_count++] = formatted(SOLUTION_FOLDER_VARIABLE "=%s", samples);
  if (candidate->tolerance_factor) {
    settings[setting_count++] =
        formatted(TOLERANCE_FACTOR_VARIABLE "=%g", candidate->tolerance_factor);
  }
  const Launch launch = {.argv = candidate->argv,
                         .options = plan->launching,
                         .solver = candidate->solver,
                         .settings = (const char* const*)settings,
                         .log = candidate->folder,
                         .timeout = timeout};
  const int status = launchCommand(&launch, &trial->outcome);
  if (samples) trial->solution = readSolution(samples);
  if (!status) trial->failure = causeOfFailure(plan, candidate, timeout, &trial->outcome);
  removeRunFolder(samples);
  for (int i = 0; i < setting_count; i++) free(settings[i]);
  return status;
}

/* What can be said of a program that writes no run file: how long it took. */
static sunTimerProfile* processProfile(const Candidate* candidate, double seconds) {
  sunTimerProfile* profile = need(sunTimerProfileCreate());
  sunTimerLocation* location = need(sunTimerProfileAddLocation(profile, 0, 0, ""));
  sunTimerNode* root = need(sunTimerProfileAddNode(profile, location, -1, "run"));
  root->calls = 1;
  profile->wall_seconds = root->seconds = root->min_seconds = root->max_seconds = seconds;
  sunTimerFactSetText(profile, &profile->meta, "command", candidate->argv[0]);
  sunTimerFactSetText(profile, &profile->meta, "clock", "monotonic");
  sunTimerFactSetValue(profile, &profile->meta, META_PROCESS_TIME, 1);
  return profile;
}

static void describeRun(const Plan* plan, const Candidate* candidate, sunTimerProfile* profile) {
  sunTimerFactSetValue(profile, &profile->meta, META_PLACE, candidate->place);
  if (plan->checks_accuracy)
    sunTimerFactSetValue(profile, &profile->meta, META_GROUP, candidate->group);
  if (candidate->solver)
    sunTimerFactSetText(profile, &profile->meta, META_ASKED_SOLVER, candidate->solver);
  if (plan->by.kind != MEASURE_DEFAULT)
    sunTimerFactSetText(profile, &profile->meta, META_MEASURE, measureName(plan->by));
}

static void noteError(sunTimerProfile* profile, double error) {
  sunTimerFactSetValue(profile, &profile->values, VALUE_ACCURACY_JUDGED, !isnan(error));
  if (!isnan(error)) sunTimerFactSetValue(profile, &profile->values, VALUE_SOLUTION_ERROR, error);
}

static void judge(const Plan* plan, Trial* trial) {
  Outcome* outcome = &trial->outcome;
  if (plan->checks_accuracy && outcome->profile) {
    noteError(outcome->profile, trial->distance.error);
    /* Requirements are held against each process. */
    noteError(outcome->parts[0], trial->distance.error);
  }
  for (int i = 0; i < plan->requirement_count && !trial->failure; i++)
    trial->failure = missedRequirement(&plan->requirements[i], outcome);
}

int keepTrial(const Plan* plan, const Candidate* candidate, int number, Trial* trial) {
  Outcome* outcome = &trial->outcome;
  if (!trial->failure) judge(plan, trial);
  if (trial->failure && writeCause(candidate->folder, FAILURE_FILE, trial->failure))
    return EXIT_USAGE;
  if (trial->failure ? !outcome->profile : number < 1) return EXIT_OK;

  if (!outcome->profile) outcome->profile = processProfile(candidate, outcome->seconds);
  describeRun(plan, candidate, outcome->profile);
  char* path = trial->failure ? formatted("%s/failed.json", candidate->folder)
                              : formatted("%s/%03d.json", candidate->folder, number);
  const int status = writeRun(outcome->profile, path);
  free(path);
  return status;
}

void freeTrial(Trial* trial) {
  freeOutcome(&trial->outcome);
  freeSolution(&trial->solution);
  free(trial->failure);
}

void shuffleRound(int* order, int count) {
  static int is_seeded;
  if (!is_seeded) srandom((unsigned)time(NULL) ^ (unsigned)getpid() << 16);
  is_seeded = 1;
  for (int i = 0; i < count; i++) {
    const int other = (int)(random() % (i + 1));
    order[i] = order[other];
    order[other] = i;
  }
}
