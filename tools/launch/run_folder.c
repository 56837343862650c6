/* Chooses and makes a run's private folder. */
#include "run_folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"

static const double some_room = 1 << 20, ample_room = 1 << 30; /* bytes */

/* From the worst place to the best. */
typedef enum { UNUSABLE, FULL, IN_CURRENT_FOLDER, ON_CURRENT_DISK, APART } Fitness;

static int isInCurrentFolder(const char* real) {
  char* current = realpath(".", NULL);
  const size_t length = current ? strlen(current) : 0;
  const int inside =
      current && !strncmp(real, current, length) && (!real[length] || real[length] == '/');
  free(current);
  return inside;
}

static Fitness fitnessOf(const char* real) {
  struct statvfs disk;
  struct stat there, here;
  if (!real || !isFolder(real) || access(real, W_OK | X_OK) || statvfs(real, &disk))
    return UNUSABLE;
  const double room = (double)disk.f_bavail * (double)disk.f_frsize;
  if (room < some_room) return FULL;
  if (isInCurrentFolder(real)) return IN_CURRENT_FOLDER;
  const int same_disk = !stat(real, &there) && !stat(".", &here) && there.st_dev == here.st_dev;
  return same_disk || room < ample_room ? ON_CURRENT_DISK : APART;
}

char* localRoot(void) {
  const char* const roots[] = {getenv("TMPDIR"), "/tmp", "/var/tmp", "/dev/shm"};
  char* best = formatted("/tmp");
  Fitness best_fitness = UNUSABLE;
  for (size_t i = 0; i < sizeof roots / sizeof *roots; i++) {
    char* real = roots[i] ? realpath(roots[i], NULL) : NULL;
    Fitness fitness = fitnessOf(real);
    if (i == 0 && fitness == ON_CURRENT_DISK) fitness = APART; /* the user's choice will do */
    if (fitness > best_fitness) {
      free(best);
      best = formatted("%s", real);
      best_fitness = fitness;
    }
    free(real);
  }
  return best;
}

int isBatchJob(void) {
  static const char* const names[] = {"SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID", "FLUX_JOB_ID",
                                      "PE_HOSTFILE"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    if (getenv(names[i])) return 1;
  }
  return 0;
}

static char* defaultRoot(void) {
  const char* home = getenv("HOME");
  char* real = home && isBatchJob() ? realpath(home, NULL) : NULL;
  if (fitnessOf(real) > FULL) return real;
  free(real);
  return localRoot();
}

char* makeRunFolder(const char* shared) {
  char* root = shared ? realpath(shared, NULL) : defaultRoot();
  if (!root) complain("%s: cannot write: %s", shared, strerror(errno));
  char* folder = root ? makeTemporaryFolder(root, ".suntimer") : NULL;
  free(root);
  return folder;
}
