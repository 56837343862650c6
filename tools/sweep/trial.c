/* Runs a candidate once, and records what came of it. */
#include "trial.h"

#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "compare/runs.h"
#include "write/write.h"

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

/* A newly allocated cause, or NULL for a run that counts. */
static char* causeOfFailure(const Plan* plan, const Candidate* candidate, const Outcome* outcome) {
  if (outcome->start_error) return cannotStart(candidate->argv[0], outcome->start_error);
  if (outcome->refusal) return formatted("refused: %s", outcome->refusal);
  if (outcome->timed_out) return formatted("timed out after %g s", plan->timeout);
  char* cause =
      outcome->profile && !plan->allow_solver_failures ? solverFailure(outcome->profile) : NULL;
  if (outcome->signal) {
    append(&cause, "%scrashed with signal %d (%s)", cause ? "; " : "", outcome->signal,
           strsignal(outcome->signal));
  } else if (outcome->exit_status) {
    append(&cause, "%sexit status %d", cause ? "; " : "", outcome->exit_status);
  }
  if (cause) {
    if (!quoteLog(candidate->folder, STDERR_LOG, &cause) && outcome->exit_status)
      quoteLog(candidate->folder, STDOUT_LOG, &cause);
    return cause;
  }
  if (outcome->unreadable) return formatted("its run file cannot be read");
  for (int i = 0; i < plan->requirement_count && !cause; i++)
    cause = missedRequirement(&plan->requirements[i], outcome);
  return cause;
}

static int recordFailure(const Candidate* candidate, const char* cause) {
  char* path = formatted("%s/" FAILURE_FILE, candidate->folder);
  sunTimerFile file;
  int status = sunTimerFileOpen(&file, path);
  if (!status) {
    sunTimerPutPlain(cause, file.stream);
    putc('\n', file.stream);
    status = sunTimerFileClose(&file, status);
  }
  status = checkWritten(path, status);
  free(path);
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

/* Frees the path. */
static int recordRun(const Candidate* candidate, sunTimerProfile* profile, char* path) {
  sunTimerFactSetValue(profile, &profile->meta, META_PLACE, candidate->place);
  if (candidate->solver)
    sunTimerFactSetText(profile, &profile->meta, META_ASKED_SOLVER, candidate->solver);
  int status = writeRun(profile, path);
  free(path);
  return status;
}

static int record(const Plan* plan, const Candidate* candidate, int number, Outcome* outcome,
                  Trial* trial) {
  int status = EXIT_OK;
  char* cause = causeOfFailure(plan, candidate, outcome);
  trial->failed = cause != NULL;
  if (cause) {
    status = recordFailure(candidate, cause);
    if (!status && outcome->profile) {
      status =
          recordRun(candidate, outcome->profile, formatted("%s/failed.json", candidate->folder));
    }
  } else if (number > 0) {
    if (!outcome->profile) outcome->profile = processProfile(candidate, outcome->seconds);
    status = recordRun(candidate, outcome->profile,
                       formatted("%s/%03d.json", candidate->folder, number));
  }
  free(cause);
  return status;
}

int runTrial(const Plan* plan, const Candidate* candidate, int number, Trial* trial) {
  Launch launch = {.argv = candidate->argv,
                   .options = plan->launching,
                   .solver = candidate->solver,
                   .log = candidate->folder,
                   .timeout = plan->timeout};
  Outcome outcome;
  int status = launchCommand(&launch, &outcome);
  *trial = (Trial){0, outcome.start_error, outcome.interruption, outcome.seconds};
  if (!status && !outcome.interruption) status = record(plan, candidate, number, &outcome, trial);
  freeOutcome(&outcome);
  return status;
}
