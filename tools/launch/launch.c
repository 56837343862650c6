/* Sets a run's environment, runs it, and joins the run files of its processes. */
#include "launch.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "environment.h"
#include "folder.h"
#include "hosts.h"
#include "notes.h"
#include "probes.h"
#include "process.h"
#include "profile/merge.h"
#include "run_folder.h"
#include "unrecorded.h"
#include "write/write.h"

/* Gives every process a file of its own in the folder. */
static void directOutput(const Launch* launch, const char* folder, Texts* environment) {
  const char* users = launch->log ? NULL : getenv("SUNTIMER_OUTPUT");
  char* targets = NULL;
  for (const char* c = folder; *c; c++) append(&targets, "%s%c", strchr("%,", *c) ? "%" : "", *c);
  append(&targets, "/%%r.%%h.%%p.json");
  if (users && *users) append(&targets, ",%s", users);
  setVariable(environment, "SUNTIMER_OUTPUT", targets);
  free(targets);
}

static void addPart(sunTimerProfile* part, Outcome* outcome) {
  outcome->parts = need(sunTimerGrow(outcome->parts, outcome->part_count, sizeof(void*)));
  outcome->parts[outcome->part_count++] = part;
}

static int hasPartOf(const sunTimerProfile* process, const Outcome* outcome) {
  for (int i = 0; i < outcome->part_count; i++) {
    const sunTimerFacts* meta = &outcome->parts[i]->meta;
    if (sunTimerFactValue(meta, "pid") == sunTimerFactValue(&process->meta, "pid") &&
        !strcmp(sunTimerFactText(meta, "host"), sunTimerFactText(&process->meta, "host"))) {
      return 1;
    }
  }
  return 0;
}

/* A run file that the process has left, as under SUNTIMER_INTERVAL, holds the same calls. */
static void addLastReading(Reading reading, Outcome* outcome) {
  if (!reading.profile || hasPartOf(reading.profile, outcome)) {
    sunTimerProfileFree(reading.profile);
    return;
  }
  addPart(reading.profile, outcome);
  outcome->last_seen++;
  outcome->unseen_seconds = fmax(outcome->unseen_seconds, secondsSinceMoment(reading.moment));
}

static void readParts(Monitor* monitor, Outcome* outcome) {
  char** paths = listFolder(monitor->folder);
  for (char** path = paths; path && *path; path++) {
    if (!sunTimerHasExtension(*path, ".json")) continue;
    sunTimerProfile* part = readRun(*path);
    outcome->unreadable += !part;
    if (part) addPart(part, outcome);
  }
  for (char** path = paths; path && *path; path++) {
    if (!parseNotice(*path, &(Notice){0})) continue;
    outcome->unfinished++;
    addLastReading(takeLastReading(monitor, *path), outcome);
  }
  freeList(paths);
}

void nameCommand(char* const* argv, sunTimerProfile* profile) {
  char* command = formatted("%s", *argv);
  while (*++argv && strlen(command) < SUNTIMER_MAX_NAME) append(&command, " %s", *argv);
  if (strlen(command) > SUNTIMER_MAX_NAME) command[SUNTIMER_MAX_NAME] = '\0';
  sunTimerFactSetText(profile, &profile->meta, "command", command);
  free(command);
}

/* However many processes it had, the command ran once, and took as long as it was waited for. */
static void joinParts(const Launch* launch, Outcome* outcome) {
  if (!outcome->part_count) return;
  const sunTimerProfile* const* parts = (const sunTimerProfile* const*)outcome->parts;
  sunTimerProfile* whole = outcome->part_count == 1
                               ? outcome->parts[0]
                               : need(sunTimerMerge(parts, outcome->part_count));
  whole->executions = 1;
  if (outcome->unfinished || outcome->unreadable) whole->complete = 0;
  if (outcome->interruption) whole->stopped.by_exit = 0; /* its handler may have called exit */
  whole->wall_seconds = outcome->seconds;
  nameCommand(launch->argv, whole);
  outcome->profile = whole;
}

static int hasTimers(const sunTimerProfile* profile) {
  for (int i = 0; profile && i < profile->location_count; i++) {
    if (profile->locations[i].node_count > 1) return 1;
  }
  return 0;
}

static void collect(const Launch* launch, Monitor* monitor, Outcome* outcome) {
  const char* folder = monitor->folder;
  readParts(monitor, outcome);
  joinParts(launch, outcome);
  if (!outcome->timed_out && !outcome->interruption) noteMissingRanks(folder);
  Notes notes = readNotes(folder);
  outcome->refusal = notes.refused;
  if (!hasTimers(outcome->profile)) {
    outcome->unrecorded = whyUnrecorded(launch, outcome, notes.unrecorded, folder);
    if (launch->log && outcome->exit_status) noteMissingLibrary(launch->log);
  } else if (notes.unrecorded) {
    char* note = formatted("a library is not timed: %s", notes.unrecorded);
    showNote(note);
    free(note);
  }
  free(notes.unrecorded);
}

int launchCommand(const Launch* launch, Outcome* outcome) {
  *outcome = (Outcome){0};
  char* folder = makeRunFolder(sharedFolderFor(launch->options.shared_folder, launch->argv));
  if (!folder) return EXIT_USAGE;
  excuseOwnJob(folder);
  Texts environment = copyEnvironment((const char* const*)launch->settings.items);
  setVariable(&environment, "SUNTIMER_RUN_DIR", folder);
  if (launch->solver) setVariable(&environment, "SUNTIMER_SOLVER", launch->solver);
  directOutput(launch, folder, &environment);
  char* link_folder = NULL;
  Monitor monitor = {.folder = folder};
  startReadingClock();
  int status = addProbes(launch->options.probes, folder, &environment, &link_folder);
  if (!status) status = runProcess(launch, &monitor, environment.items, outcome);
  if (!status && !outcome->start_error) collect(launch, &monitor, outcome);
  freeMonitor(&monitor);
  freeList(environment.items);
  removeTemporaryFolder(link_folder);
  removeTemporaryFolder(folder);
  return status;
}

void freeOutcome(Outcome* outcome) {
  if (outcome->part_count != 1) sunTimerProfileFree(outcome->profile);
  for (int i = 0; i < outcome->part_count; i++) sunTimerProfileFree(outcome->parts[i]);
  free(outcome->parts);
  free(outcome->refusal);
  free(outcome->unrecorded);
  free(outcome->static_copy);
}

char* solverNotApplied(const char* solver, const Outcome* outcome) {
  for (int i = 0; i < outcome->part_count; i++) {
    if (sunTimerFactFind(&outcome->parts[i]->labels, "solver")) return NULL;
  }
  for (int i = 0; i < outcome->part_count; i++) {
    const sunTimerFacts* alone = &outcome->parts[i]->left_alone;
    if (!alone->count) continue;
    char* text = formatted("the solver %s was not applied", solver);
    for (int k = 0; k < alone->count; k++)
      append(&text, "%s to %s", k ? "; nor" : "", alone->items[k].key);
    return text;
  }
  return formatted("the solver %s was not applied: %s", solver,
                   outcome->unrecorded
                       ? outcome->unrecorded
                       : "that takes a shared SUNDIALS, or a driver that chooses by name");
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
