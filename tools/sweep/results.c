/* Makes a sweep's folders, and writes what they hold beside the runs. */
#include "results.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "compare/runs.h"
#include "folder.h"
#include "write/write.h"

int prepareFolder(const char* folder) {
  char* path = formatted("%s", folder);
  for (char* slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = 0;
    mkdir(path, 0777);
  }
  free(path);
  char** entries = mkdir(folder, 0777) == 0 || errno == EEXIST ? listFolder(folder) : NULL;
  if (!entries) return complain("%s: %s", folder, strerror(errno));
  int status = *entries ? complain("%s: this folder is not empty, and nothing is overwritten; "
                                   "name another with -o",
                                   folder)
                        : EXIT_OK;
  freeList(entries);
  return status;
}

int makeCandidateFolder(const Plan* plan, const Candidate* candidate) {
  /* Of two sweeps into one folder, only one gets past this. */
  if (strcmp(candidate->folder, plan->folder) == 0 || mkdir(candidate->folder, 0777) == 0)
    return EXIT_OK;
  return complain("%s: %s", candidate->folder, strerror(errno));
}

int refuseProgram(const Candidate* candidate, const char* cause) {
  static const char* const names[] = {STDOUT_LOG, STDERR_LOG};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    char* path = formatted("%s/%s", candidate->folder, names[i]);
    unlink(path);
    free(path);
  }
  rmdir(candidate->folder);
  return complain("%s", cause);
}

int writeCause(const char* folder, const char* name, const char* cause) {
  char* path = formatted("%s/%s", folder, name);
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

int markUnjudged(const char* folder) {
  int status = EXIT_OK;
  char** paths = listFolder(folder);
  for (char** path = paths; path && *path && !status; path++) {
    if (!sunTimerHasExtension(*path, ".json")) continue;
    sunTimerProfile* profile = readRun(*path);
    if (profile) sunTimerFactSetValue(profile, &profile->values, VALUE_ACCURACY_JUDGED, 0);
    status = profile ? writeRun(profile, *path) : EXIT_USAGE;
    sunTimerProfileFree(profile);
  }
  freeList(paths);
  return status;
}
