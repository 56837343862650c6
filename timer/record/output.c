/* Reports on request, at intervals and at exit. */
#include "output.h"

#include <errno.h>
#include <string.h>

#include "../system/guard.h"
#include "../system/process.h"
#include "../write/write.h"
#include "environment.h"
#include "recorder.h"
#include "snapshot.h"

static char folder[SUNTIMER_MAX_PATH];
static int is_child;

/* Written under the output lock. */
static sunTimerTicks last_written;
static int has_ended, has_complained;

void sunTimerOutputStart(void) {
  sunTimerProcessFolder(folder, sizeof folder);
  last_written = sunTimerClockWall();
}

void sunTimerOutputForked(void) { is_child = 1; }
int sunTimerOutputIsChild(void) { return is_child; }

int sunTimerOutputFailed(const char* target, int status) {
  const char* cause = status == SUNTIMER_ERR_FORMAT   ? "the name must end in .json, .cubex or .txt"
                      : status == SUNTIMER_ERR_MEMORY ? "out of memory"
                      : status == SUNTIMER_ERR_LIMIT  ? "too large"
                                                      : strerror(errno);
  fputs("suntimer: cannot write ", stderr);
  sunTimerPutPlain(target, stderr);
  fprintf(stderr, ": %s\n", cause);
  return status;
}

int sunTimerOutputPath(const char* pattern, char* path) {
  char host[256];
  sunTimerProcessHost(host, sizeof host);
  const sunTimerPlace place = {
      folder, host, sunTimerProcessId(), is_child, sunTimerSettings.rank, sunTimerSettings.ranks};
  if (sunTimerExpand(pattern, &place, path)) return 1;
  errno = ENAMETOOLONG;
  sunTimerOutputFailed(pattern, SUNTIMER_ERR_WRITE);
  return 0;
}

static int printOn(const sunTimerProfile* profile, FILE* stream) {
  const int failed_before = ferror(stream);
  const int status = profile ? sunTimerWriteText(profile, stream) : SUNTIMER_ERR_MEMORY;
  const int failed = fflush(stream) != 0 || (ferror(stream) && !failed_before);
  return failed && !status ? SUNTIMER_ERR_WRITE : status;
}

static int writeTo(const sunTimerProfile* profile, const char* target) {
  FILE* stream = sunTimerStreamOf(target);
  if (stream) return printOn(profile, stream);
  const sunTimerWriter writer = sunTimerWriterFor(target);
  if (!writer) return SUNTIMER_ERR_FORMAT;
  return profile ? sunTimerWriteFile(profile, writer, target) : SUNTIMER_ERR_MEMORY;
}

int sunTimerOutput(const sunTimerProfile* profile, const char* target) {
  const int status = writeTo(profile, target);
  return status ? sunTimerOutputFailed(target, status) : status;
}

typedef struct {
  FILE* stream;
  const char* path;
} Request;

static int serve(void* argument) {
  const Request* request = argument;
  sunTimerProfile* profile = sunTimerSnapshot(-1);
  const int status =
      request->stream ? printOn(profile, request->stream) : sunTimerOutput(profile, request->path);
  sunTimerProfileFree(profile);
  return status;
}

static int request(FILE* stream, const char* path, const void* stack) {
  Request wanted = {stream, path};
  if (!stream && !path) return SUNTIMER_ERR_ARGUMENT;
  if (sunTimerMine) sunTimerEntriesCheck(sunTimerMine, stack);
  return sunTimerGuarded(serve, &wanted);
}

int SUNTimer_Print(FILE* stream) { return request(stream, NULL, SUNTIMER_STACK()); }
int SUNTimer_Write(const char* path) { return request(NULL, path, SUNTIMER_STACK()); }

/* Whether the calling process timed anything. A child that only forked and ended did not. */
static int hasWork(const sunTimerProfile* profile) {
  int open = 0;
  for (const sunTimerLiveNode* node = sunTimerMine ? sunTimerMine->live.top : NULL; node;
       node = node->parent) {
    open++;
  }
  long long calls = 0;
  for (int i = 0; i < profile->location_count; i++) {
    for (int j = 0; j < profile->locations[i].node_count; j++)
      calls += profile->locations[i].nodes[j].calls;
  }
  return calls > (open ? open : 1);
}

/* Writes the targets of SUNTIMER_OUTPUT. Before the end, only files, and with one complaint. */
static int writeTargets(void* unused) {
  char path[SUNTIMER_MAX_PATH];
  (void)unused;
  sunTimerProfile* profile = sunTimerSnapshot(-1);
  const char* target = is_child && profile && !hasWork(profile) ? "" : sunTimerSettings.targets;
  for (; *target; target += strlen(target) + 1) {
    if (sunTimerStreamOf(target)) {
      if (has_ended) sunTimerOutput(profile, target);
    } else if (sunTimerOutputPath(target, path)) {
      const int status = writeTo(profile, path);
      if (status && (has_ended || !has_complained)) sunTimerOutputFailed(path, status);
      has_complained |= status != 0;
    }
  }
  sunTimerProfileFree(profile);
  return 0;
}

static int intervalHasPassed(void) {
  const sunTimerTicks ticks = sunTimerSince(SUNTIMER_PEEK(last_written), sunTimerClockWall());
  return (double)ticks * sunTimerClockRate(NULL) >= sunTimerSettings.interval;
}

void sunTimerOutputIfDue(void) {
  if (sunTimerSettings.interval <= 0 || !intervalHasPassed()) return;
  sunTimerLock(SUNTIMER_LOCK_OUTPUT);
  if (!has_ended && intervalHasPassed()) {
    /* Set before, so that other threads pass by; and after, so that a slow disk leaves us time. */
    SUNTIMER_POKE(last_written, sunTimerClockWall());
    sunTimerGuarded(writeTargets, NULL);
    SUNTIMER_POKE(last_written, sunTimerClockWall());
  }
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
}

void sunTimerOutputAtExit(void) {
  if (!sunTimerSettings.targets[0]) return;
  sunTimerLock(SUNTIMER_LOCK_OUTPUT);
  has_ended = 1;
  sunTimerGuarded(writeTargets, NULL);
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
}
