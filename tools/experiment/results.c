/* Makes an experiment's folders, and writes what they hold. */
#include "results.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"

int prepareFolder(const char* folder) {
  makeFolders(folder, 0777);
  char** entries = mkdir(folder, 0777) == 0 || errno == EEXIST ? listFolder(folder) : NULL;
  if (!entries) return complain("%s: %s", folder, strerror(errno));
  int status = *entries ? complain("%s: this folder is not empty, and nothing is overwritten; "
                                   "name another with -o",
                                   folder)
                        : EXIT_OK;
  freeList(entries);
  return status;
}

int makeCandidateFolder(const Experiment* experiment, const Candidate* candidate) {
  /* Of two experiments into one folder, only one gets past this. */
  if (strcmp(candidate->folder, experiment->folder) == 0 || mkdir(candidate->folder, 0777) == 0)
    return EXIT_OK;
  return complain("%s: %s", candidate->folder, strerror(errno));
}

int refuseProgram(const Candidate* candidate, const char* cause) {
  unlink(PATH("%s/" STDOUT_LOG, candidate->folder));
  unlink(PATH("%s/" STDERR_LOG, candidate->folder));
  rmdir(candidate->folder);
  return complain("%s", cause);
}

int writeCause(const char* folder, const char* name, const char* cause) {
  char* line = plainText(cause);
  append(&line, "\n");
  const int status = saveText(PATH("%s/%s", folder, name), line);
  free(line);
  return status;
}

/* What can be said of a program that writes no run file: how long it took. */
static sunTimerProfile* processProfile(const Candidate* candidate, double seconds) {
  sunTimerProfile* profile = untimedProfile(seconds);
  sunTimerFactSetText(profile, &profile->meta, "command", candidate->argv[0]);
  sunTimerFactSetText(profile, &profile->meta, "clock", "monotonic");
  sunTimerFactSetValue(profile, &profile->meta, META_PROCESS_TIME, 1);
  return profile;
}

static void describeRun(const Experiment* experiment, const Candidate* candidate,
                        sunTimerProfile* profile) {
  sunTimerFactSetValue(profile, &profile->meta, META_PLACE, candidate->place);
  if (experiment->checks_accuracy)
    sunTimerFactSetValue(profile, &profile->meta, META_GROUP, candidate->group);
  if (experiment->is_confirming) sunTimerFactSetValue(profile, &profile->meta, META_CONFIRMING, 1);
  if (candidate->solver)
    sunTimerFactSetText(profile, &profile->meta, META_ASKED_SOLVER, candidate->solver);
  if (experiment->by.kind != MEASURE_DEFAULT)
    sunTimerFactSetText(profile, &profile->meta, META_MEASURE, measureName(experiment->by));
}

int writeTrial(const Experiment* experiment, const Candidate* candidate, Trial* trial) {
  Outcome* outcome = &trial->outcome;
  const int number = candidate->runs - experiment->warmups;
  if (trial->failure && writeCause(candidate->folder, FAILURE_FILE, trial->failure))
    return EXIT_USAGE;
  if (trial->failure ? !outcome->profile : number < 1) return EXIT_OK;

  if (!outcome->profile) outcome->profile = processProfile(candidate, outcome->seconds);
  describeRun(experiment, candidate, outcome->profile);
  if (trial->failure) return writeRun(outcome->profile, PATH("%s/failed.json", candidate->folder));
  return writeRun(outcome->profile, PATH("%s/%03d.json", candidate->folder, number));
}
