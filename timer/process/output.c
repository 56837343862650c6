/* Reports on request, at intervals and at the end. */
#include "output.h"

#include <string.h>

#include "../snapshot/snapshot.h"
#include "../system/atomic.h"
#include "../system/guard.h"
#include "../system/locks.h"
#include "../system/stream.h"
#include "../write/write.h"
#include "environment.h"
#include "handover.h"
#include "paths.h"
#include "sharing.h"

/* Written under the output lock. */
static sunTimerTicks last_written;
static int has_complained;

void sunTimerOutputStart(void) {
  last_written = sunTimerClockWall();
  sunTimerSetCubeMirror(sunTimerSettings.cube_mirror);
  if (sunTimerSettings.targets[0] || sunTimerSettings.trace) sunTimerStreamsStart();
}

static int printOn(const sunTimerProfile* profile, FILE* stream) {
  const int failed_before = ferror(stream);
  const int status = profile ? sunTimerWriteText(profile, stream) : SUNTIMER_ERR_MEMORY;
  const int failed = fflush(stream) != 0 || (ferror(stream) && !failed_before);
  return failed && !status ? SUNTIMER_ERR_WRITE : status;
}

static int writeTo(const sunTimerProfile* profile, const char* target) {
  FILE* standard = sunTimerStreamOf(target);
  if (standard) {
    FILE* stream = sunTimerStreamBeside(standard);
    const int status = printOn(profile, stream);
    return sunTimerStreamClose(stream) || status ? status : SUNTIMER_ERR_WRITE;
  }
  const sunTimerWriter writer = sunTimerWriterFor(target);
  if (!writer) return SUNTIMER_ERR_FORMAT;
  return profile ? sunTimerWriteFile(profile, writer, target) : SUNTIMER_ERR_MEMORY;
}

int sunTimerOutput(const sunTimerProfile* profile, const char* target) {
  const int status = writeTo(profile, target);
  return status ? sunTimerSayNotWritten(target, status) : status;
}

static int printSnapshot(void* stream) {
  sunTimerProfile* profile = sunTimerSnapshot(-1);
  const int status = printOn(profile, stream);
  sunTimerProfileFree(profile);
  return status;
}

static int writeSnapshot(void* path) {
  sunTimerLock(SUNTIMER_LOCK_OUTPUT);
  sunTimerCopiesLock();
  sunTimerSharingKeepNames();
  sunTimerCopiesUnlock();
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
  sunTimerProfile* profile = sunTimerSnapshot(-1);
  const int status = sunTimerOutput(profile, path);
  sunTimerProfileFree(profile);
  return status;
}

int sunTimerOutputPrint(FILE* stream) { return sunTimerGuarded(printSnapshot, stream); }

int sunTimerOutputWrite(const char* path) { return sunTimerGuarded(writeSnapshot, (void*)path); }

/* Why the targets of SUNTIMER_OUTPUT are written. With all members false, for the interval. */
typedef struct {
  int work_is_done;  /* unless a solver is running, the profile is complete */
  int nothing_later; /* this copy will add nothing, if all goes as planned */
  int copy_ends;
  int even_if_empty;
} Occasion;

/* Whether this copy has anything to say. A forked child's labels are its parent's. */
static int isWorthWriting(const sunTimerProfile* own, const Occasion* occasion) {
  if (sunTimerCopyHasRecorded()) return 1;
  if (sunTimerThisProcess()->forked) return 0;
  return occasion->even_if_empty || (own && (own->labels.count || own->values.count));
}

static int isLastCopy(void) {
  const sunTimerCopy* copy = sunTimerThisProcess()->copies;
  while (copy && (copy == sunTimerThisCopy() || !copy->meet)) copy = copy->next;
  return !copy;
}

static int isInRunFolder(const char* path) {
  const size_t length = strlen(sunTimerSettings.run_folder);
  return length && strncmp(path, sunTimerSettings.run_folder, length) == 0 && path[length] == '/';
}

/* Returns false if the command will lack the file. */
static int writeFile(const sunTimerProfile* profile, const char* pattern, int complain_again) {
  char path[SUNTIMER_MAX_PATH];
  if (!sunTimerPathOf(pattern, NULL, path)) return 1;
  const int is_for_command = isInRunFolder(path);
  if (is_for_command) {
    /* A process id may come twice in one run: after an exec, or when the ids wrap around. */
    char suffix[24];
    snprintf(suffix, sizeof suffix, ".%llx", (unsigned long long)sunTimerThisProcess()->began);
    if (!sunTimerPathOf(pattern, suffix, path)) return 0;
  }
  const int status = writeTo(profile, path);
  if (status && (complain_again || !has_complained)) sunTimerSayNotWritten(path, status);
  has_complained |= status != 0;
  return !status || !is_for_command;
}

/* Streams cannot be written over, so they wait for the end of the last copy. */
static int writeAll(const sunTimerProfile* profile, const Occasion* occasion) {
  const int with_streams = occasion->copy_ends && isLastCopy();
  int written = 1;
  sunTimerSharingSettle();
  for (const char* target = sunTimerSettings.targets; *target; target += strlen(target) + 1) {
    if (!sunTimerStreamOf(target)) {
      written &= writeFile(profile, target, occasion->copy_ends);
    } else if (with_streams) {
      sunTimerOutput(profile, target);
    }
  }
  return written;
}

static int writeTargets(void* argument) {
  const Occasion* occasion = argument;
  sunTimerProfile* own = occasion->nothing_later ? sunTimerSnapshotAtEnd(!occasion->work_is_done)
                                                 : sunTimerSnapshot(-1);
  const int has_own = isWorthWriting(own, occasion);
  const int lacks_memory = has_own && !own;
  if (own && !occasion->work_is_done) own->complete = 0;
  if (!has_own) sunTimerProfileFree(own);

  sunTimerCopiesLock();
  if (has_own || (occasion->copy_ends && isLastCopy() && sunTimerOthersHandedOver())) {
    sunTimerProfile* profile =
        lacks_memory ? NULL : sunTimerHandOver(has_own ? own : NULL, occasion->copy_ends);
    const int written = writeAll(profile, occasion);
    if (profile && occasion->nothing_later) sunTimerThisCopy()->unsaved = 0;
    if (written && occasion->nothing_later) sunTimerCopySetMissing(0);
    sunTimerProfileFree(profile);
  }
  sunTimerCopiesUnlock();
  return 0;
}

static int intervalHasPassed(void) {
  const sunTimerTicks ticks = sunTimerSince(SUNTIMER_PEEK(last_written), sunTimerClockWall());
  return (double)ticks * sunTimerClockRate(NULL) >= sunTimerSettings.interval;
}

void sunTimerOutputIfDue(void) {
  if (sunTimerSettings.interval <= 0 || !intervalHasPassed()) return;
  sunTimerLock(SUNTIMER_LOCK_OUTPUT);
  if (sunTimerThisCopy()->meet && intervalHasPassed()) {
    /* Set before, so that other threads pass by; and after, so that a slow disk leaves us time. */
    SUNTIMER_POKE(last_written, sunTimerClockWall());
    sunTimerGuardedOnScratch(writeTargets, &(Occasion){0});
    SUNTIMER_POKE(last_written, sunTimerClockWall());
  }
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
}

void sunTimerOutputAtEnd(sunTimerFate fate, int even_if_empty) {
  Occasion occasion = {.work_is_done = fate != SUNTIMER_IS_KILLED,
                       .nothing_later = 1,
                       .copy_ends = fate != SUNTIMER_EXECUTES,
                       .even_if_empty = even_if_empty};
  if (sunTimerSettings.targets[0]) sunTimerGuardedOnScratch(writeTargets, &occasion);
}
