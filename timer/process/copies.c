/* The copies of this module in one process. */
#include "copies.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "../profile/profile.h"
#include "../system/atomic.h"
#include "../system/locks.h"
#include "../system/mappings.h"
#include "../system/process.h"
#include "../system/scratch.h"
#include "../version.h"
#include "beacon.h"
#include "environment.h"

/* These two serve a copy that stays alone. */
static sunTimerProcess own_process;
static sunTimerCopy own_entry;

static sunTimerProcess* process = &own_process;
static sunTimerCopy* entry = &own_entry;
static int has_recorded; /* shared */
static sunTimerBeacon beacon;
static char notice[SUNTIMER_MAX_PATH + 384];

sunTimerProcess* sunTimerThisProcess(void) { return process; }
sunTimerCopy* sunTimerThisCopy(void) { return entry; }
int sunTimerCopyHasRecorded(void) { return SUNTIMER_PEEK(has_recorded); }

void sunTimerCopiesLock(void) { sunTimerWordLock(&process->locked); }
void sunTimerCopiesUnlock(void) { sunTimerWordUnlock(&process->locked); }

/* A forked child reports its own work alone. */
static void forgetParent(void) {
  if (process->pid == sunTimerProcessId()) return;
  process->forked = process->pid != 0;
  process->needs_id = process->forked;
  process->pid = sunTimerProcessId();
  process->began = sunTimerProcessMoment();
  process->traces = 0;
  for (sunTimerCopy* copy = process->copies; copy; copy = copy->next) {
    sunTimerPagesGiveBack(copy->packed, (size_t)copy->packed_size);
    copy->packed = NULL;
    copy->unsaved = 0;
  }
}

/* Only copies that write the same files meet, and only those of one release, since another cannot
 * unpack their profiles. NULL if this one writes none. */
static sunTimerProcess* findProcess(void) {
  char name[64];
  size_t files = sunTimerSettings.trace ? sunTimerHash(sunTimerSettings.trace) : 0;
  for (const char* target = sunTimerSettings.targets; *target; target += strlen(target) + 1) {
    files = 31 * files + sunTimerHash(target);
  }
  snprintf(name, sizeof name, "suntimer-copies-2-" SUNTIMER_VERSION "-%016llx",
           (unsigned long long)files);
  return files ? sunTimerNamedMemory(name, sizeof(sunTimerProcess)) : NULL;
}

static sunTimerCopy* takeEntry(void) {
  sunTimerCopy** link = &process->copies;
  while (*link && ((*link)->meet || (*link)->packed || (*link)->unsaved)) link = &(*link)->next;
  if (!*link) SUNTIMER_STORE(*link, (sunTimerCopy*)sunTimerPagesTake(sizeof **link));
  return *link;
}

void sunTimerCopyJoin(void (*meet)(sunTimerFate fate)) {
  sunTimerProcess* shared = findProcess();
  sunTimerCopy* taken = NULL;
  if (shared) {
    process = shared;
    sunTimerCopiesLock();
    if (!process->pid) sunTimerProcessFolder(process->folder, sizeof process->folder);
    forgetParent();
    taken = takeEntry();
    if (taken) SUNTIMER_STORE(taken->meet, meet);
    sunTimerCopiesUnlock();
  }
  if (taken) {
    entry = taken;
    return;
  }
  process = &own_process;
  process->copies = &own_entry;
  own_entry.meet = meet;
  sunTimerProcessFolder(process->folder, sizeof process->folder);
  forgetParent();
}

void sunTimerCopyForked(void) {
  process->locked = 0; /* a copy that was just starting on another thread may have held it */
  forgetParent();
  notice[0] = '\0';
  SUNTIMER_POKE(has_recorded, 0);
}

void sunTimerCopyLeave(void) {
  sunTimerCopiesLock();
  SUNTIMER_STORE(entry->meet, NULL);
  sunTimerCopiesUnlock();
  entry = &own_entry; /* a later copy may take the shared one */
}

void sunTimerCopySetMissing(int missing) {
  if (!notice[0]) return;
  if (missing) {
    const int file = open(notice, O_WRONLY | O_CREAT, 0666);
    if (file >= 0) close(file);
  } else {
    unlink(notice);
  }
}

static SUNTIMER_NOINLINE void beginRecording(void) {
  char host[256];
  SUNTIMER_POKE(has_recorded, 1);
  sunTimerCopiesLock();
  if (entry->meet) entry->unsaved = 1;
  sunTimerCopiesUnlock();
  if (sunTimerSettings.run_folder[0] && sunTimerSettings.targets[0]) {
    sunTimerProcessHost(host, sizeof host);
    beacon = (sunTimerBeacon){.moment = sunTimerProcessMoment(),
                              .layout = SUNTIMER_LAYOUT,
                              .settings = &sunTimerSettings,
                              .notebook = &sunTimerNotes,
                              .roster = sunTimerThisRoster()};
    snprintf(notice, sizeof notice, "%s/running.%s.%d.%llx-%llx", sunTimerSettings.run_folder, host,
             process->pid, (unsigned long long)beacon.moment,
             (unsigned long long)(uintptr_t)&beacon);
    sunTimerCopySetMissing(1);
  }
}

void sunTimerCopyRecords(void) {
  if (SUNTIMER_LIKELY(sunTimerCopyHasRecorded())) return;
  const int saved = errno;
  sunTimerLock(SUNTIMER_LOCK_OUTPUT);
  if (!sunTimerCopyHasRecorded()) beginRecording();
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
  if (process->at_first_visit) process->at_first_visit();
  errno = saved;
}
