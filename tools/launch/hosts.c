#include "hosts.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"
#include "notes.h"
#include "preload/process/roll.h"

static int isHostOption(const char* word) {
  static const char* const options[] = {"H",           "host", "hosts",    "hostfile",
                                        "machinefile", "f",    "rankfile", "default-hostfile"};
  const size_t dashes = strspn(word, "-"), length = strcspn(word + dashes, "=");
  for (size_t i = 0; dashes && i < sizeof options / sizeof *options; i++) {
    if (strlen(options[i]) == length && strncmp(word + dashes, options[i], length) == 0) return 1;
  }
  return 0;
}

int namesHosts(char* const* argv) {
  int has_launcher = 0;
  for (char* const* word = argv; *word; word++) {
    if (strcmp(lastName(*word), "srun") == 0 || (has_launcher && isHostOption(*word))) return 1;
    has_launcher |= startsWith(lastName(*word), "mpi");
  }
  return 0;
}

const char* sharedFolderFor(const char* named, char* const* argv) {
  const char* home = getenv("HOME");
  if (named || !home || !namesHosts(argv)) return named;
  return isFolder(home) && access(home, W_OK | X_OK) == 0 ? home : NULL;
}

void excuseOwnJob(const char* run_folder) {
  Roll roll;
  if (!findRoll(run_folder, &roll) || mkdir(roll.path, 0700) != 0) return;
  if (symlink(PATH("%d", roll.ranks), PATH("%s/" ROLL_COUNT, roll.path)) != 0)
    showNote("the other ranks of this job cannot be excused");
}

/* The count that the ranks went by, if they needed one. */
static long countReached(const char* roll) {
  char text[16] = "";
  if (readlink(PATH("%s/" ROLL_COUNT, roll), text, sizeof text - 1) > 0)
    return strtol(text, NULL, 10);
  char** ranks = listFolder(roll);
  long count = 0;
  while (ranks && ranks[count]) count++;
  freeList(ranks);
  return count;
}

void noteMissingRanks(const char* run_folder) {
  char** paths = listFolder(run_folder);
  for (char** path = paths; path && *path; path++) {
    const char* name = lastName(*path);
    if (!startsWith(name, ROLL_PREFIX)) continue;
    const long ranks = strtol(name + strlen(ROLL_PREFIX), NULL, 10), reached = countReached(*path);
    if (reached >= ranks) continue;
    char* note = formatted(
        "%ld of %ld ranks %s not reached. Each host must have suntimer at the same path and see "
        "the --shared-folder, and each rank must keep LD_PRELOAD and the SUNTIMER_ variables",
        ranks - reached, ranks, ranks - reached == 1 ? "was" : "were");
    showNote(note);
    free(note);
  }
  freeList(paths);
}
