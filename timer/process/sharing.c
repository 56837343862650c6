#include "sharing.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "../profile/profile.h"
#include "../system/mappings.h"
#include "copies.h"
#include "environment.h"
#include "paths.h"

typedef unsigned long long Digest;

static Digest joined(Digest digest, Digest part) { return 1000003 * digest + part; }

static int isShared(const char* target) {
  return !sunTimerStreamOf(target) && !sunTimerPatternHasId(target);
}

/* Of a pattern and the folder that it starts from. */
static Digest nameDigest(const char* pattern) {
  const char* folder = sunTimerIsRelative(pattern) ? sunTimerThisProcess()->folder : "";
  return joined(sunTimerHash(folder), sunTimerHash(pattern));
}

/* Of the file that has a name now, or 0 if no profile can be in it. Each write makes a new file. */
static Digest fileDigest(const char* pattern) {
  char path[SUNTIMER_MAX_PATH];
  char host[256];
  struct stat file;
  const sunTimerPlace place = sunTimerThisPlace(host, sizeof host);
  if (!sunTimerExpand(pattern, &place, path) || stat(path, &file) != 0) return 0;
  if ((file.st_mode & S_IFMT) != S_IFREG || file.st_size == 0) return 0;
  return joined(joined((Digest)file.st_ino, (Digest)file.st_mtime), (Digest)file.st_size);
}

/* Over the targets that another process may have too; 0 without any. */
static Digest sumOf(Digest (*digestOf)(const char*)) {
  Digest sum = 0;
  for (const char* target = sunTimerSettings.targets; *target; target += strlen(target) + 1) {
    if (isShared(target)) sum += digestOf(target);
  }
  return sum;
}

void sunTimerSharingStart(void) {
  sunTimerProcess* process = sunTimerThisProcess();
  if (process->sharing != SUNTIMER_SHARING_UNSEEN) return;
  process->sharing = SUNTIMER_SHARING_OPEN;
  process->earlier_files = sumOf(fileDigest);
}

void sunTimerSharingClaim(void) {
  const char* trace = sunTimerSettings.trace;
  const Digest names = sumOf(nameDigest) + (trace && isShared(trace) ? nameDigest(trace) : 0);
  sunTimerProcess* process = sunTimerThisProcess();
  if (!names || process->has_claimed) return;
  process->has_claimed = 1;
  char label[64];
  snprintf(label, sizeof label, "suntimer-names-%016llx", names);
  if (process->sharing == SUNTIMER_SHARING_OPEN && sunTimerAncestorHasMemory(label))
    process->needs_id = 1;
  sunTimerNamedMemory(label, 1);
}

void sunTimerSharingKeepNames(void) { sunTimerThisProcess()->sharing = SUNTIMER_SHARING_SETTLED; }

/* A file may have come since our start: from a child that began before we claimed the names, or
 * from a parent that had ended before we looked for it. */
void sunTimerSharingSettle(void) {
  sunTimerProcess* process = sunTimerThisProcess();
  if (process->sharing == SUNTIMER_SHARING_SETTLED) return;
  process->sharing = SUNTIMER_SHARING_SETTLED;
  const Digest files = sumOf(fileDigest);
  if (files && files != process->earlier_files) process->needs_id = 1;
}
