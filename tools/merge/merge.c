/* The verb `merge`: one profile from the run files of ranks and of repeated executions. */
#include "profile/merge.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "folder.h"
#include "leftovers.h"
#include "read/many.h"
#include "report/formats.h"
#include "write/write.h"

static const char help[] =
    "Usage: suntimer merge RUN... [-o FILE]...\n\n"
    "Joins the run files of an MPI job's ranks into one profile. Files of the same rank are\n"
    "added up as repeated executions. A RUN that is a folder stands for the .json files in it.\n"
    "What an earlier job has left among a later one's files is left out.\n\n"
    "  -o, --output FILE  write FILE instead of printing the report; its extension gives the\n"
    "                     format: " RUN_EXTENSIONS "\n\n"
    "Example:\n"
    "  SUNTIMER_OUTPUT=run.json mpirun -n 4 ./model\n"
    "  suntimer merge run.*.json -o job.cubex\n";

typedef struct {
  const char** outputs; /* ending in NULL */
  Texts paths;
  sunTimerProfile** profiles; /* by path, as are the errors */
  char** errors;
} Runs;

static int isOutput(const Runs* runs, const char* path) {
  for (const char** output = runs->outputs; *output; output++) {
    if (isSameFile(*output, path)) return 1;
  }
  return 0;
}

/* Leaves out the result of an earlier merge into this folder, which would count twice. */
static int addFolder(Runs* runs, const char* folder) {
  const int before = runs->paths.count;
  char** paths = listFolder(folder);
  if (!paths) return complain("%s: %s", folder, strerror(errno));
  for (char** path = paths; *path; path++) {
    if (sunTimerHasExtension(*path, ".json") && !isOutput(runs, *path))
      addText(&runs->paths, formatted("%s", *path));
  }
  freeList(paths);
  return runs->paths.count > before ? EXIT_OK : complain("%s: no .json run file in it", folder);
}

static int readAll(Runs* runs) {
  const char *wall = NULL, *cpu = NULL;
  runs->profiles = need(calloc((size_t)runs->paths.count, sizeof(sunTimerProfile*)));
  runs->errors = need(calloc((size_t)runs->paths.count, sizeof *runs->errors));
  loadMany(runs->paths.items, runs->paths.count, runs->profiles, runs->errors);
  for (int i = 0; i < runs->paths.count; i++) {
    if (!runs->profiles[i]) return complain("%s: %s", runs->paths.items[i], runs->errors[i]);
    const char* clock = sunTimerFactText(&runs->profiles[i]->meta, "clock");
    *(strcmp(clock, "cpu") == 0 ? &cpu : &wall) = runs->paths.items[i];
  }
  if (!wall || !cpu) return EXIT_OK;
  return complain("%s holds CPU time and %s wall time, which do not add up; use one SUNTIMER_CLOCK",
                  cpu, wall);
}

static const char* plural(long long count) { return count == 1 ? "" : "s"; }

static void dropLeftovers(Runs* runs) {
  char* is_left = need(calloc((size_t)runs->paths.count, 1));
  findLeftovers(runs->paths.items, runs->profiles, runs->paths.count, is_left);
  Texts kept = {0};
  for (int i = 0; i < runs->paths.count; i++) {
    if (is_left[i]) {
      complain("%s is left out: it is of an earlier job, whose other files a later one replaced",
               runs->paths.items[i]);
      free(runs->paths.items[i]);
      sunTimerProfileFree(runs->profiles[i]);
    } else {
      runs->profiles[kept.count] = runs->profiles[i];
      addText(&kept, runs->paths.items[i]);
    }
  }
  free(runs->paths.items);
  runs->paths = kept;
  free(is_left);
}

static void describe(const sunTimerProfile* merged, int files) {
  int ranks = 0;
  for (int i = 0; i < merged->location_count; i++) {
    ranks += i == 0 || merged->locations[i].rank != merged->locations[i - 1].rank;
  }
  printf("Merged %d file%s: %d rank%s, %lld execution%s.\n", files, plural(files), ranks,
         plural(ranks), merged->executions, plural(merged->executions));
  for (int i = 0; i < merged->warnings.count; i++) {
    const sunTimerFact* warning = &merged->warnings.items[i];
    complain("warning: %s (%.0f)", warning->key, warning->value);
  }
}

static int writeMerged(const Runs* runs) {
  sunTimerProfile* merged =
      need(sunTimerMerge((const sunTimerProfile* const*)runs->profiles, runs->paths.count));
  const int status = writeOutputs(merged, runs->outputs);
  if (!status && *runs->outputs) describe(merged, runs->paths.count);
  sunTimerProfileFree(merged);
  return status;
}

static void freeRuns(const Runs* runs) {
  for (int i = 0; i < runs->paths.count; i++) {
    if (runs->profiles) sunTimerProfileFree(runs->profiles[i]);
    if (runs->errors) free(runs->errors[i]);
  }
  freeList(runs->paths.items);
  free(runs->profiles);
  free(runs->errors);
}

int verbMerge(int argc, char** argv) {
  const char* outputs[argc];
  int status = readOutputs(argc, argv, help, outputs);
  if (status) return status;
  if (optind >= argc) return complain("merge needs run files; see 'suntimer merge --help'");

  Runs runs = {.outputs = outputs};
  for (int i = optind; i < argc && !status; i++) {
    if (isFolder(argv[i])) {
      status = addFolder(&runs, argv[i]);
    } else {
      addText(&runs.paths, formatted("%s", argv[i]));
    }
  }
  if (!status) status = readAll(&runs);
  if (!status) dropLeftovers(&runs);
  if (!status) status = writeMerged(&runs);
  freeRuns(&runs);
  return status;
}
