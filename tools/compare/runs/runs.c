/* Reads the folders, and sets aside the configurations whose runs do not count. */
#include "runs.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"
#include "launch/launch.h"
#include "run_measure.h"
#include "run_names.h"
#include "write/write.h"

char* solverFailure(const sunTimerProfile* profile) {
  char* cause = NULL;
  for (int i = 0; i < profile->failure_count; i++) {
    const sunTimerFailure* failure = &profile->failures[i];
    const sunTimerFailure* first = profile->failures; /* several solvers may fail alike */
    while (first->entry != failure->entry || first->flag != failure->flag) first++;
    if (first != failure) continue;
    append(&cause, "%s%s returned %d", cause ? ", " : "the solver failed: ", failure->entry,
           failure->flag);
  }
  return cause;
}

static void freeRun(Run run) {
  sunTimerSummaryFree(run.summary);
  sunTimerProfileFree(run.profile);
}

static void freeRunsOf(Repeats* repeats) {
  for (int i = 0; i < repeats->run_count; i++) freeRun(repeats->runs[i]);
  free(repeats->runs);
  repeats->runs = NULL;
  repeats->run_count = 0;
}

static Repeats* addConfiguration(Runs* runs, const char* path) {
  runs->configurations = need(sunTimerGrow(runs->configurations, runs->count, sizeof(Repeats)));
  Repeats* repeats = &runs->configurations[runs->count++];
  int length = (int)strlen(path);
  while (length > 1 && path[length - 1] == '/') length--;
  repeats->path = formatted("%.*s", length, path);
  return repeats;
}

static int addRun(Runs* runs, Repeats* repeats, const char* path) {
  if (++runs->file_count > MAX_RUN_FILES)
    return complain("%s: past the limit of %d run files in one comparison", path, MAX_RUN_FILES);
  sunTimerProfile* profile = readRun(path);
  if (!profile) return EXIT_USAGE;
  repeats->runs = need(sunTimerGrow(repeats->runs, repeats->run_count, sizeof(Run)));
  repeats->runs[repeats->run_count++] = (Run){profile, need(sunTimerSummaryCreate(profile))};
  if (!repeats->failure && !runs->allow_solver_failures) repeats->failure = solverFailure(profile);
  if (!repeats->failure && !profile->complete) repeats->failure = formatted(PARTIAL_RUN);
  return EXIT_OK;
}

static int isConfirming(const Run* run) {
  return sunTimerFactFind(&run->profile->meta, META_CONFIRMING) != NULL;
}

/* The runs by which tune picked a finalist would flatter it. */
static void keepOnlyConfirming(Repeats* repeats) {
  int kept = 0;
  for (int i = 0; i < repeats->run_count; i++) kept += isConfirming(&repeats->runs[i]);
  if (!kept) return;
  kept = 0;
  for (int i = 0; i < repeats->run_count; i++) {
    const Run run = repeats->runs[i];
    if (isConfirming(&run)) {
      repeats->runs[kept++] = run;
    } else {
      freeRun(run);
    }
  }
  repeats->run_count = kept;
}

static int holds(const char* folder, const char* name) {
  return access(PATH("%s/%s", folder, name), F_OK) == 0;
}

/* The first line of the folder's file with this name. */
static char* readCause(const char* folder, const char* name) {
  char line[2048] = "";
  FILE* stream = fopen(PATH("%s/%s", folder, name), "r");
  if (stream && fgets(line, sizeof line, stream)) line[strcspn(line, "\r\n")] = 0;
  if (stream) fclose(stream);
  return *line ? formatted("%s", line) : formatted("its folder holds %s", name);
}

/* Infinite for what no sweep made, and for a failure that left no run. */
static double placeInSweep(const Repeats* repeats) {
  const sunTimerFact* place =
      repeats->run_count ? sunTimerFactFind(&repeats->runs[0].profile->meta, META_PLACE) : NULL;
  return place ? place->value : INFINITY;
}

static int byPlaceInSweep(const void* left, const void* right) {
  const Repeats *a = left, *b = right;
  double first = placeInSweep(a), second = placeInSweep(b);
  return first < second ? -1 : first > second ? 1 : strcmp(a->path, b->path);
}

static int loadFolder(Runs* runs, const char* folder, int may_hold_folders) {
  const int has_failed = holds(folder, FAILURE_FILE);
  if (has_failed || holds(folder, DROPPED_FILE)) {
    Repeats* out = addConfiguration(runs, folder);
    out->failure = readCause(folder, has_failed ? FAILURE_FILE : DROPPED_FILE);
    out->dropped = !has_failed;
    return EXIT_OK;
  }
  char** paths = listFolder(folder);
  if (!paths) return complain("%s: %s", folder, strerror(errno));
  int status = EXIT_OK, before = runs->count;
  Repeats* repeats = NULL;
  for (char** path = paths; *path && !status; path++) {
    if (!sunTimerHasExtension(*path, ".json") || isFolder(*path)) continue;
    if (!repeats) repeats = addConfiguration(runs, folder);
    status = addRun(runs, repeats, *path);
  }
  if (repeats) keepOnlyConfirming(repeats);
  if (!repeats && holds(folder, STDERR_LOG)) {
    addConfiguration(runs, folder)->failure = formatted("the sweep ended before its first run");
  } else if (!repeats && may_hold_folders) {
    for (char** path = paths; *path && !status; path++) {
      if (isFolder(*path)) status = loadFolder(runs, *path, 0);
    }
    if (runs->count > before) {
      qsort(runs->configurations + before, (size_t)(runs->count - before), sizeof(Repeats),
            byPlaceInSweep);
    }
  }
  freeList(paths);
  if (status || runs->count > before) return status;
  return complain("%s: this folder holds no run file (*.json)", folder);
}

static int countEmptyRuns(const Repeats* repeats) {
  int count = 0;
  for (int i = 0; i < repeats->run_count; i++) count += repeats->runs[i].summary->timer_count == 0;
  return count;
}

/* Where other runs have timers, one without any has left before it solved anything. */
static void failUntimed(Runs* runs) {
  int any_timed = 0;
  for (int i = 0; i < runs->count; i++)
    any_timed |= countEmptyRuns(&runs->configurations[i]) < runs->configurations[i].run_count;
  for (int i = 0; i < runs->count; i++) {
    Repeats* repeats = &runs->configurations[i];
    if (!repeats->failure && any_timed && countEmptyRuns(repeats))
      repeats->failure = formatted("it recorded no timer, though other runs did");
    if (repeats->failure) freeRunsOf(repeats);
  }
}

/* A time that was not seen is not 0, and must not win as if it were. */
static void failUnmeasured(Runs* runs) {
  char* measured = describeMeasure(runs->by);
  for (Repeats* repeats = runs->configurations; repeats < runs->configurations + runs->count;
       repeats++) {
    for (int i = 0; i < repeats->run_count && !repeats->failure; i++) {
      if (isnan(measureSeconds(runs->by, repeats->runs[i].profile, repeats->runs[i].summary)))
        repeats->failure = formatted("it recorded no %s", measured);
    }
    if (repeats->failure) freeRunsOf(repeats);
  }
  free(measured);
}

int loadRuns(Runs* runs, char* const* paths, int count) {
  if (count == 0) return EXIT_OK;
  for (int i = 0; i < count; i++) {
    int status = isFolder(paths[i]) ? loadFolder(runs, paths[i], 1)
                                    : addRun(runs, addConfiguration(runs, paths[i]), paths[i]);
    if (status) return status;
  }
  nameConfigurations(runs);
  failUntimed(runs);
  int status = settleMeasure(runs);
  if (!status) failUnmeasured(runs);
  return status;
}

int loadTuning(Runs* runs, const char* folder) {
  Tuning* tuning = &runs->tuning;
  if (readTuning(folder, tuning)) return EXIT_USAGE;
  if (!tuning->command) return EXIT_OK;
  runs->allow_solver_failures |= tuning->allow_solver_failures;
  if (runs->by.kind == MEASURE_DEFAULT) {
    runs->timer = formatted("%s", tuning->by);
    return parseMeasure(runs->timer, &runs->by);
  }
  if (strcasecmp(measureName(runs->by), tuning->by) != 0) freeTuning(tuning);
  return EXIT_OK;
}

int wouldJoinOrReplace(const char* source, const char* path) {
  if (!sunTimerHasExtension(path, ".json")) return isSameFile(source, path);
  const char* folder = PATH("%.*s.", (int)(lastName(path) - path), path);
  return isSameFile(source, path) || isSameFile(source, folder);
}

void freeRuns(Runs* runs) {
  for (int i = 0; i < runs->count; i++) {
    freeRunsOf(&runs->configurations[i]);
    free(runs->configurations[i].path);
    free(runs->configurations[i].name);
    free(runs->configurations[i].failure);
  }
  free(runs->configurations);
  free(runs->timer);
  freeTuning(&runs->tuning);
}
