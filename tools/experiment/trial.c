/* Runs a candidate once, and finds out whether the run failed. */
#include "trial.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "compare/runs/runs.h"
#include "folder.h"
#include "launch/notes.h"
#include "launch/run_folder.h"
#include "progress.h"

enum { TAIL_BYTES = 8192, MAX_QUOTED = 300 };

/* How likely a line is to give the cause: ours do, then errors, then any line with words. */
static int relevance(const char* line) {
  if (strncmp(line, "suntimer: ", 10) == 0) return 3;
  return strcasestr(line, "error") ? 2 : line[strspn(line, " \t-=*")] != 0;
}

/* Adds the last of the most relevant lines at the end of a log. True if there is one. */
static int quoteLog(const char* folder, const char* name, char** cause) {
  char tail[TAIL_BYTES + 1] = "";
  FILE* stream = fopen(PATH("%s/%s", folder, name), "r");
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
static char* causeInProgram(const Experiment* experiment, const Candidate* candidate,
                            const Outcome* outcome) {
  char* cause = outcome->profile && !experiment->allow_solver_failures
                    ? solverFailure(outcome->profile)
                    : NULL;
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
                                       : "that takes a shared SUNDIALS in double precision");
}

static char* causeOfFailure(const Experiment* experiment, const Candidate* candidate,
                            double timeout, const Outcome* outcome) {
  if (outcome->start_error) return cannotStart(candidate->argv[0], outcome->start_error);
  if (outcome->refusal) return formatted("refused: %s", outcome->refusal);
  if (outcome->timed_out) return formatted("timed out after %g s", timeout);
  char* cause = causeInProgram(experiment, candidate, outcome);
  if (cause) return cause;
  if (outcome->unreadable) return formatted("its run file cannot be read");
  if (outcome->profile && !outcome->profile->complete) return formatted(PARTIAL_RUN);
  return NULL;
}

/* The write may be why the run failed, or the program may have done without. Frees `denial`. */
static void explainDenial(char* denial, Trial* trial) {
  if (denial && trial->failure && !trial->outcome.timed_out) {
    append(&trial->failure, "; %s", denial);
    trial->was_denied = 1;
  } else if (denial) {
    showNote(denial);
  }
  free(denial);
}

static Answer readAnswer(const Experiment* experiment, const Candidate* candidate,
                         const char* solution_folder) {
  const ResultPatterns* patterns = &experiment->demands.patterns;
  Answer answer = {.solution = readSolution(solution_folder)};
  readPrinted(patterns, PATH("%s/" STDOUT_LOG, candidate->folder), &answer.printed);
  readPrinted(patterns, PATH("%s/" STDERR_LOG, candidate->folder), &answer.printed);
  return answer;
}

static void keepToBudget(const Experiment* experiment, Launch* launch) {
  const double an_instant = 1e-3, left = fmax(secondsLeft(experiment), an_instant);
  launch->timeout = launch->timeout > 0 ? fmin(launch->timeout, left) : left;
  launch->grace = graceSeconds(experiment);
}

/* No run outlasts the budget, whatever its own time-out. `denial` gets what leaveView returns. */
static int launchTrial(Experiment* experiment, const char* name, Launch* launch, Outcome* outcome,
                       char** denial) {
  if (experiment->view && prepareView(experiment->view, launch)) return EXIT_USAGE;
  if (experiment->budget > 0) keepToBudget(experiment, launch);
  showProgress(experiment, name);
  const int status = launchCommand(launch, outcome);
  clearProgress();
  if (experiment->view) *denial = leaveView(experiment->view, outcome);
  experiment->interruption = outcome->interruption;
  return status;
}

int makeTrial(Experiment* experiment, const Candidate* candidate, double timeout,
              const Observer* observer, Trial* trial) {
  *trial = (Trial){.judgement = unjudged(NULL, "")};
  Texts settings = {0};
  char* solution_folder =
      experiment->checks_accuracy ? makeRunFolder(experiment->launching.shared_folder) : NULL;
  if (experiment->checks_accuracy && !solution_folder) return EXIT_USAGE;
  if (solution_folder)
    addText(&settings, formatted(SOLUTION_FOLDER_VARIABLE "=%s", solution_folder));
  if (candidate->tolerance_factor)
    addText(&settings, formatted(TOLERANCE_FACTOR_VARIABLE "=%g", candidate->tolerance_factor));
  if (experiment->part_end)
    addText(&settings, formatted(PART_END_VARIABLE "=%s", experiment->part_end));
  Launch launch = {.argv = candidate->argv,
                   .options = experiment->launching,
                   .solver = candidate->solver,
                   .settings = settings,
                   .log = candidate->folder,
                   .timeout = timeout,
                   .observer = observer ? *observer : (Observer){0}};
  char* denial = NULL;
  const int status = launchTrial(experiment, candidate->name, &launch, &trial->outcome, &denial);
  if (solution_folder) trial->answer = readAnswer(experiment, candidate, solution_folder);
  /* A script or mpirun may take the early end of its program amiss. */
  if (trial->answer.solution.has_ended_early) trial->outcome.exit_status = 0;
  if (!status) trial->failure = causeOfFailure(experiment, candidate, timeout, &trial->outcome);
  if (!status && !trial->failure) {
    trial->failure = causeInSettings(candidate, &trial->outcome);
    trial->is_not_as_asked = trial->failure != NULL;
  }
  explainDenial(denial, trial);
  removeTemporaryFolder(solution_folder);
  freeList(launch.settings.items);
  return status;
}

double measuredSeconds(Measure by, const Trial* trial) {
  const sunTimerProfile* profile = trial->outcome.profile;
  if (!profile) return NAN;
  sunTimerSummary* summary = need(sunTimerSummaryCreate(profile));
  const double seconds = measureSeconds(by, profile, summary);
  sunTimerSummaryFree(summary);
  return seconds;
}

void freeTrial(Trial* trial) {
  freeOutcome(&trial->outcome);
  freeAnswer(&trial->answer);
  free(trial->failure);
}
