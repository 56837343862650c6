/* The verb `run`. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"
#include "launch/launch.h"
#include "launch/run_folder.h"
#include "live/monitor.h"
#include "profile/figures.h"
#include "progress.h"
#include "request.h"
#include "stacks.h"
#include "write/write.h"

/* The program may have filled the disk, or removed the folder, that a file was meant for. */
static void keepElsewhere(const sunTimerProfile* profile) {
  char* root = localRoot();
  char* path = formatted("%s/suntimer-XXXXXX.json", root);
  const int file = mkstemps(path, (int)strlen(".json"));
  if (file >= 0) close(file);
  if (file >= 0 && writeRun(profile, path) == EXIT_OK) {
    complain("the results are kept in %s", path);
  } else if (file >= 0) {
    unlink(path);
  }
  free(path);
  free(root);
}

static void explainGaps(const Outcome* outcome) {
  if (outcome->signal) {
    complain("the program was ended by signal %d (%s), so the report may lack its last part",
             outcome->signal, strsignal(outcome->signal));
  } else if (outcome->unfinished) {
    complain("%d process%s did not end in order, or could not write, so the report is incomplete",
             outcome->unfinished, outcome->unfinished == 1 ? "" : "es");
  }
  if (outcome->last_seen) {
    complain("%d process%s saved nothing, and %s in the report as last seen, %s%s before the end",
             outcome->last_seen, outcome->last_seen == 1 ? "" : "es",
             outcome->last_seen == 1 ? "is" : "are", outcome->last_seen == 1 ? "" : "up to ",
             SUNTIMER_SECONDS(outcome->unseen_seconds));
  }
}

/* Returns the exit status of writing. */
static int report(const Request* request, const Outcome* outcome) {
  int status = EXIT_OK;
  for (int i = 0; i < request->output_count; i++)
    status |= writeRun(outcome->profile, request->outputs[i]);
  sunTimerWriteText(outcome->profile, stderr);
  explainGaps(outcome);
  if (status) keepElsewhere(outcome->profile);
  return status;
}

typedef struct {
  const Request* request;
  Progress progress;
} Observation;

static int showProgress(void* context, const RunState* state) {
  showProgressLine(&((Observation*)context)->progress, state);
  return 0;
}

/* The program is not ended: it may have a use of its own for the signal, as a Python prompt has. */
static void reportSoFar(void* context, const RunState* state, pid_t pid) {
  const Request* request = ((const Observation*)context)->request;
  if (state->error) tellWhyUnread(state);
  if (!state->profile) return;
  nameCommand(request->command, state->profile);
  for (int i = 0; i < request->output_count; i++) writeRun(state->profile, request->outputs[i]);
  sunTimerWriteText(state->profile, stderr);
  complain("that is the report so far; the program runs on, and 'kill %d' asks it to end",
           (int)pid);
}

static void reportNothing(const Request* request, const char* cause) {
  char* unwritten = NULL;
  for (int i = 0; i < request->output_count; i++)
    append(&unwritten, "%s%s", i ? " or " : ", so there is no new ", request->outputs[i]);
  complain("nothing was recorded%s: %s", unwritten ? unwritten : "", cause);
  free(unwritten);
}

/* Why the run did not do what was asked of it, newly allocated; or NULL. */
static char* findFailure(const Request* request, const Outcome* outcome, long long pattern_time) {
  if (outcome->refusal) return formatted("refused: %s", outcome->refusal);
  if (outcome->signal) return NULL; /* it may not have got that far */
  char* failure = request->solver ? solverNotApplied(request->solver, outcome) : NULL;
  if (failure || !request->pattern || modifiedTime(request->pattern) != pattern_time)
    return failure;
  return formatted("no pattern was saved in %s: %s", request->pattern,
                   outcome->unrecorded ? outcome->unrecorded : "no solver detected one");
}

/* `pattern_time` is that of the pattern's file before the run. Returns the exit status. */
static int conclude(const Request* request, const Outcome* outcome, long long pattern_time) {
  if (outcome->start_error) {
    char* cause = cannotStart(request->command[0], outcome->start_error);
    complain("%s", cause);
    free(cause);
    return EXIT_USAGE;
  }
  char* failure = findFailure(request, outcome, pattern_time);
  const int has_results =
      !outcome->unrecorded || (outcome->profile && outcome->profile->function_count);
  const int has_report = has_results && !outcome->refusal; /* it would blame the model */
  int status = has_report ? report(request, outcome) : EXIT_OK;
  if (outcome->exit_status) status = outcome->exit_status;
  if (outcome->signal) status = 128 + outcome->signal;
  if (failure) {
    status = complain("%s", failure);
  } else if (!has_report) {
    reportNothing(request, outcome->unrecorded);
  }
  free(failure);
  return status;
}

static int runRequest(const Request* request, int* interruption) {
  Sampler* sampler = request->stacks ? startSampler(0) : NULL;
  if (request->stacks && !sampler) return EXIT_USAGE;
  Texts settings = {0};
  if (request->pattern) addText(&settings, formatted("SUNTIMER_SAVE_PATTERN=%s", request->pattern));
  if (request->check_jacobian) addText(&settings, formatted("SUNTIMER_CHECK_JACOBIAN=1"));
  Observation observation = {.request = request};
  const Launch launch = {.argv = request->command,
                         .options = request->launching,
                         .solver = request->solver,
                         .settings = settings,
                         .observer = {.look = request->progress > 0 ? showProgress : NULL,
                                      .outlives_signal = reportSoFar,
                                      .context = &observation,
                                      .seconds = request->progress}};
  const long long pattern_time = request->pattern ? modifiedTime(request->pattern) : 0;
  Outcome outcome;
  int status = launchCommand(&launch, &outcome);
  char* remark = sampler ? takeStacks(sampler, request->command, &outcome) : NULL;
  if (!sampler) recommendStacks(request->command, &outcome);
  if (!status) {
    status = conclude(request, &outcome, pattern_time);
    if (remark) complain("%s", remark);
  }
  free(remark);
  if (outcome.signal == outcome.interruption) *interruption = outcome.signal;
  freeOutcome(&outcome);
  freeList(settings.items);
  return status;
}

int verbRun(int argc, char** argv) {
  Request request;
  int interruption = 0, status = readRequest(&request, argc, argv);
  if (!status) status = runRequest(&request, &interruption);
  freeRequest(&request);
  return interruption ? endBySignal(interruption) : status;
}
