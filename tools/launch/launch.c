/* Sets a run's environment, runs it, and joins the run files of its processes. */
#include "launch.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "environment.h"
#include "folder.h"
#include "notes.h"
#include "process.h"
#include "profile/merge.h"
#include "run/run.h"
#include "run_folder.h"
#include "write/write.h"

/* Gives every process a file of its own in the folder. */
static void directOutput(const Launch* launch, const char* folder, Environment* environment) {
  const char* users = launch->log ? NULL : getenv("SUNTIMER_OUTPUT");
  char* targets = NULL;
  for (const char* c = folder; *c; c++) append(&targets, "%s%c", strchr("%,", *c) ? "%" : "", *c);
  append(&targets, "/%%r.%%h.%%p.json");
  if (users && *users) append(&targets, ",%s", users);
  setVariable(environment, "SUNTIMER_OUTPUT", targets);
  free(targets);
}

static void readParts(const char* folder, Outcome* outcome) {
  char** paths = listFolder(folder);
  for (char** path = paths; path && *path; path++) {
    if (!sunTimerHasExtension(*path, ".json")) continue;
    sunTimerProfile* part = readRun(*path);
    outcome->unreadable += !part;
    if (!part) continue;
    outcome->parts = need(sunTimerGrow(outcome->parts, outcome->part_count, sizeof(void*)));
    outcome->parts[outcome->part_count++] = part;
  }
  freeList(paths);
}

/* However many processes it had, the command ran once, and took as long as it was waited for. */
static void joinParts(Outcome* outcome) {
  if (!outcome->part_count) return;
  const sunTimerProfile* const* parts = (const sunTimerProfile* const*)outcome->parts;
  sunTimerProfile* whole = outcome->part_count == 1
                               ? outcome->parts[0]
                               : need(sunTimerMerge(parts, outcome->part_count));
  whole->executions = 1;
  whole->wall_seconds = outcome->seconds;
  outcome->profile = whole;
}

static int hasTimers(const sunTimerProfile* profile) {
  for (int i = 0; profile && i < profile->location_count; i++) {
    if (profile->locations[i].node_count > 1) return 1;
  }
  return 0;
}

static void collect(const char* folder, Outcome* outcome) {
  readParts(folder, outcome);
  joinParts(outcome);
  Notes notes = readNotes(folder);
  outcome->refusal = notes.refused;
  if (!hasTimers(outcome->profile))
    outcome->unrecorded = formatted("%s", notes.unrecorded ? notes.unrecorded : "no solver ran");
  free(notes.unrecorded);
}

int launchCommand(const Launch* launch, Outcome* outcome) {
  *outcome = (Outcome){0};
  static int has_libraries;
  if (launch->log && !has_libraries++ && useInstrumentedLibraries(launch->argv)) return EXIT_USAGE;
  char* folder = makeRunFolder(launch->options.shared_folder);
  if (!folder) return EXIT_USAGE;
  Environment environment = copyEnvironment(launch->settings);
  setVariable(&environment, "SUNTIMER_RUN_DIR", folder);
  setVariable(&environment, "SUNTIMER_PROBES", probesName(launch->options.probes));
  if (launch->solver) setVariable(&environment, "SUNTIMER_SOLVER", launch->solver);
  directOutput(launch, folder, &environment);
  const int status = runProcess(launch, environment.entries, outcome);
  if (!status && !outcome->start_error) collect(folder, outcome);
  freeList(environment.entries);
  removeRunFolder(folder);
  return status;
}

void freeOutcome(Outcome* outcome) {
  if (outcome->part_count != 1) sunTimerProfileFree(outcome->profile);
  for (int i = 0; i < outcome->part_count; i++) sunTimerProfileFree(outcome->parts[i]);
  free(outcome->parts);
  free(outcome->refusal);
  free(outcome->unrecorded);
}

char* solverNotApplied(const char* solver, const Outcome* outcome) {
  for (int i = 0; i < outcome->part_count; i++) {
    if (sunTimerFactFind(&outcome->parts[i]->labels, "solver")) return NULL;
  }
  return formatted("the solver %s was not applied: %s", solver,
                   outcome->unrecorded
                       ? outcome->unrecorded
                       : "that takes CVODE(S), IDA(S) or implicit ARKODE in a shared SUNDIALS, or "
                         "a driver that chooses by name");
}

char* cannotStart(const char* program, int error) {
  char* text = formatted("cannot start %s: %s", program, strerror(error));
  if (error != ENOENT) return text;
  if (!strchr(program, '/') && access(program, X_OK) == 0 && !isFolder(program)) {
    append(&text, "; for the one in this folder, write ./%s", program);
  } else if (program[strcspn(program, "=/ ")] == '=') {
    append(&text, "; no shell is involved, so set a variable with 'env %s'", program);
  } else if (strchr(program, ' ')) {
    append(&text,
           "; no shell is involved, so give the program and its arguments as separate words");
  }
  return text;
}

int endBySignal(int number) {
  if (number != SIGQUIT && signal(number, SIG_DFL) != SIG_ERR) raise(number);
  return 128 + number;
}
