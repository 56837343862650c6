#include "roll_call.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "notes.h"
#include "roll.h"

/* MPI_Init waits for all ranks to start. Tasks that have no MPI get this long to do so. */
enum { PAUSE_NANOSECONDS = 20000000, MOST_PAUSES = 500 };
enum { NUMBER_SIZE = 16 };

static Roll roll;
static int is_one_of_several;
static char signature[sizeof roll.path + NUMBER_SIZE];

static int openRoll(void) { return open(roll.path, O_PATH | O_DIRECTORY | O_CLOEXEC); }

void signRoll(void) {
  const int saved = errno;
  const int file = is_one_of_several ? open(signature, O_WRONLY | O_CREAT | O_CLOEXEC, 0600) : -1;
  if (file >= 0) close(file);
  errno = saved;
}

__attribute__((constructor)) static void joinRoll(void) {
  const char* run_folder = getenv("SUNTIMER_RUN_DIR");
  const int saved = errno;
  is_one_of_several = run_folder && findRoll(run_folder, &roll);
  if (is_one_of_several) {
    snprintf(signature, sizeof signature, "%s/%d", roll.path, roll.rank);
    mkdir(roll.path, 0700);
    signRoll();
  }
  errno = saved;
}

static int holds(char* const* environment, const char* start, const char* part) {
  for (; environment && *environment; environment++) {
    if (strncmp(*environment, start, strlen(start)) == 0) return strstr(*environment, part) != NULL;
  }
  return 0;
}

void leaveRollUnlessKept(char* const* environment) {
  if (!is_one_of_several) return;
  const int is_kept =
      holds(environment, "LD_PRELOAD=", "suntimer") && holds(environment, "SUNTIMER_RUN_DIR=", "/");
  if (!is_kept) unlink(signature);
}

/* A folder cannot be unlinked, so it stays whatever this rank starts later. */
static void signForGood(void) {
  while (mkdir(signature, 0700) != 0 && errno == EEXIST && unlink(signature) == 0) continue;
}

/* The answer that all go by, or -1 while there is none. */
static int settledCount(int folder) {
  char text[NUMBER_SIZE] = "";
  return readlinkat(folder, ROLL_COUNT, text, sizeof text - 1) > 0 ? (int)strtol(text, NULL, 10)
                                                                   : -1;
}

static int countSigned(int folder) {
  int count = 0;
  for (int rank = 0; rank < roll.ranks; rank++) {
    char name[NUMBER_SIZE];
    snprintf(name, sizeof name, "%d", rank);
    count += faccessat(folder, name, F_OK, 0) == 0;
  }
  return count;
}

static int countReached(int folder) {
  for (int pauses = 0; settledCount(folder) < 0; pauses++) {
    const int count = countSigned(folder);
    if (count == roll.ranks || pauses == MOST_PAUSES) {
      char text[NUMBER_SIZE];
      snprintf(text, sizeof text, "%d", count);
      const int is_settled = symlinkat(text, folder, ROLL_COUNT) == 0 || errno == EEXIST;
      return is_settled ? settledCount(folder) : count; /* some file systems have no links */
    }
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
  }
  return settledCount(folder);
}

static int isAnySet(const char* const* variables) {
  for (; *variables; variables++) {
    const char* value = getenv(*variables);
    if (value && *value) return 1;
  }
  return 0;
}

static void withdrawUnlessAllAreReached(const char* const* variables) {
  const int folder = openRoll(); /* a rank that cannot see it is missing from it too */
  const int reached = folder < 0 ? 0 : countReached(folder);
  if (folder >= 0) close(folder);
  if (reached != roll.ranks) {
    for (; *variables; variables++) setenv(*variables, "", 1);
    preloadNote(NOTE_REFUSED, "only %d of %d ranks were reached, so none was changed or checked",
                reached, roll.ranks);
  }
}

void requireAllRanks(const char* const* variables) {
  if (!is_one_of_several) return;
  const int saved = errno;
  signForGood();
  if (isAnySet(variables)) withdrawUnlessAllAreReached(variables);
  errno = saved;
}
