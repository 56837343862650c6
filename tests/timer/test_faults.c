/* Each allocation fails in turn, and the disk fills at every size: the solve goes on, and an older
 * file stays whole. Each trial is a child process, so that it meets a fresh recorder. */
#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../support/failing.h"
#include "fixture.h"

enum { NOTHING_FAILED = 77, MAX_FILE = 1 << 18 };

typedef enum { ONE_IN_SOLVE, ALL_IN_SOLVE, ONE_IN_WRITE } Fault;

static void putOlder(const char* path) {
  FILE* file = fopen(path, "w");
  REQUIRE(file && fputs("older", file) >= 0 && fclose(file) == 0);
}

static int isOlder(const char* path) {
  char text[16] = "";
  FILE* file = fopen(path, "r");
  REQUIRE(file && fgets(text, sizeof text, file) && fclose(file) == 0);
  return strcmp(text, "older") == 0;
}

static int filesHere(void) {
  int count = 0;
  DIR* folder = opendir(".");
  REQUIRE(folder);
  for (const struct dirent* entry; (entry = readdir(folder));) count += entry->d_name[0] != '.';
  closedir(folder);
  return count;
}

static int rejectsAndOverlaps(Toy* toy) {
  if (toy->evaluations == 2) SUNTimer_Stop(11);
  return toy->evaluations % 4 == 0;
}

static void solve(void) {
  const int one[] = {1};
  const int zero[] = {0};
  Toy toy = {.h = 1, .callback = rejectsAndOverlaps};
  errno = EDOM;
  SUNTimer_SetLabel("label", "text");
  SUNTimer_SetValue("value", 1);
  SUNTimer_SetComponentName(1, "y");
  SUNTimer_AddTopology("point", 1, one, NULL, zero);
  SUNTimer_Start(11);
  SUNDIALS_TIMED_FUNCTION(SUNTimer_Register("name"), CHECK_EQUAL(toyWrap(&toy, 6), 0));
  CHECK(toy.t == 6 && errno == EDOM);
  CHECK(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL) <= toy.evaluations);
}

/* Returns the exit status of a trial in which allocation `n` of the solve or of the write fails. */
static int trial(const char* path, int n, Fault fault) {
  fflush(NULL);
  const pid_t child = fork();
  if (child == 0) {
    if (fault == ONE_IN_SOLVE) failAllocation(n);
    if (fault == ALL_IN_SOLVE) failAllocationsFrom(n);
    solve();
    int failed = allocationFailed();
    putOlder(path);
    failAllocation(fault == ONE_IN_WRITE ? n : 0);
    const int status = SUNTimer_Write(path);
    CHECK(status == SUNTIMER_SUCCESS || (status == SUNTIMER_ERR_MEMORY && allocationFailed()));
    failed |= allocationFailed();
    CHECK_EQUAL(isOlder(path), status != SUNTIMER_SUCCESS);
    CHECK_EQUAL(filesHere(), 1);
    /* Visits that were lost are not lost silently. */
    if (SUNTimer_Calls(SUNDIALS_TIMER_FEVAL) < 7) CHECK(look()->warnings.count > 0);
    forget();
    exit(check_failures ? EXIT_FAILURE : failed ? EXIT_SUCCESS : NOTHING_FAILED);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child && WIFEXITED(status));
  return WEXITSTATUS(status);
}

static void failEachAllocation(const char* path, Fault fault) {
  int n = 1;
  int status = 0;
  while ((status = trial(path, n, fault)) == EXIT_SUCCESS) n++;
  CHECK(status == NOTHING_FAILED && n > 10);
  remove(path);
}

static void fillTheDisk(const char* path) {
  struct rlimit usual;
  REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
  int status = SUNTIMER_ERR_WRITE;
  rlim_t room = 0;
  for (putOlder(path); status && room < MAX_FILE; room += 251) {
    REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max}) == 0);
    status = SUNTimer_Write(path);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    CHECK(status == SUNTIMER_SUCCESS || status == SUNTIMER_ERR_WRITE);
    CHECK(isOlder(path) == (status != SUNTIMER_SUCCESS) && filesHere() == 1);
  }
  CHECK(status == SUNTIMER_SUCCESS && room > 251);
  remove(path);
}

static void keepsLinksAndModes(void) {
  struct stat file;
  putOlder("real.json");
  REQUIRE(chmod("real.json", 0600) == 0 && symlink("real.json", "link.JSON") == 0);
  CHECK(SUNTimer_Write("link.JSON") == SUNTIMER_SUCCESS && !isOlder("real.json"));
  CHECK(stat("real.json", &file) == 0 && (file.st_mode & 0777) == 0600);
  REQUIRE(remove("link.JSON") == 0 && remove("real.json") == 0 && mkdir("folder.json", 0700) == 0);
  CHECK_EQUAL(SUNTimer_Write("folder.json"), SUNTIMER_ERR_WRITE);
  CHECK_EQUAL(SUNTimer_Write("run.xml"), SUNTIMER_ERR_FORMAT);
  remove("folder.json");
  FILE* full = fopen("/dev/full", "w");
  REQUIRE(full);
  CHECK_EQUAL(SUNTimer_Print(full), SUNTIMER_ERR_WRITE);
  fclose(full);
}

int main(void) {
  static const char* const paths[] = {"run.json", "run.txt", "run.cubex"};
  char folder[] = "faults-XXXXXX";
  REQUIRE(mkdtemp(folder) && chdir(folder) == 0);
  signal(SIGXFSZ, SIG_IGN);
  failEachAllocation(paths[0], ONE_IN_SOLVE);
  failEachAllocation(paths[0], ALL_IN_SOLVE);
  for (int i = 0; i < 3; i++) failEachAllocation(paths[i], ONE_IN_WRITE);
  solve();
  for (int i = 0; i < 3; i++) fillTheDisk(paths[i]);
  keepsLinksAndModes();
  CHECK(chdir("..") == 0 && remove(folder) == 0);
  return checkResult();
}
