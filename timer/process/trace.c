/* The region trace: each thread fills a buffer, and full buffers go to one Trace Event file. */
#include "trace.h"

#include <errno.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "../notes/allocate.h"
#include "../notes/names.h"
#include "../notes/warnings.h"
#include "../system/atomic.h"
#include "../system/guard.h"
#include "../system/locks.h"
#include "../system/process.h"
#include "../system/stream.h"
#include "../write/write.h"
#include "copies.h"
#include "environment.h"
#include "paths.h"

enum { BUFFER_EVENTS = 2048 };

typedef struct {
  sunTimerTicks start, ticks; /* in nanoseconds: a traced run does not use the counter */
  int id;
} Event;

struct sunTimerTrace {
  long long visits[SUNTIMER_ID_COUNT];
  Event events[BUFFER_EVENTS];
  int count; /* shared; falls only under the output lock */
  /* Under the output lock. */
  int thread, named;
  sunTimerTrace* next;
};

int sunTimerTracing = 1;

/* Under the output lock. The file has a stream only during a write, so a fork finds no buffer. */
static sunTimerTrace* traces;
static sunTimerFile file;
static struct stat opened;
static char path[SUNTIMER_MAX_PATH];
static enum { UNOPENED, OPEN, DONE } state;

static sunTimerTrace* createTrace(int thread) {
  sunTimerTrace* trace = sunTimerAllocate(sizeof *trace);
  if (!trace) {
    sunTimerWarn(SUNTIMER_WARN_TRACE);
    return NULL;
  }
  trace->thread = thread;
  sunTimerLock(SUNTIMER_LOCK_OUTPUT);
  trace->next = traces;
  traces = trace;
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
  return trace;
}

int sunTimerTraceWants(sunTimerTrace** trace, int thread, int id) {
  if (!SUNTIMER_PEEK(sunTimerTracing)) return 0;
  if (!*trace) *trace = createTrace(thread);
  if (!*trace) return 0;
  return !sunTimerSettings.trace_first || (*trace)->visits[id]++ < sunTimerSettings.trace_first;
}

/* The program may have closed our descriptor, and opened a file of its own under that number. */
static int fileIsOurs(void) {
  struct stat now;
  return fstat(file.descriptor, &now) == 0 && now.st_dev == opened.st_dev &&
         now.st_ino == opened.st_ino;
}

static void closeFile(int status) {
  const int cause = errno;
  if (!fileIsOurs()) file.descriptor = -1;
  errno = cause;
  state = DONE;
  status = sunTimerFileFinish(&file, status);
  if (status) sunTimerSayNotWritten(path, status);
}

/* Appends to the file, or gives it up. */
static void append(void (*print)(sunTimerTrace* trace, FILE* stream), sunTimerTrace* trace) {
  if (state != OPEN) return;
  errno = EBADF;
  FILE* stream = fileIsOurs() ? sunTimerStreamOpen(file.descriptor) : NULL;
  if (stream) print(trace, stream);
  if (!stream || !sunTimerStreamClose(stream)) closeFile(SUNTIMER_ERR_WRITE);
}

static void printHead(sunTimerTrace* unused, FILE* stream) {
  (void)unused;
  fprintf(stream,
          "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
          "{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%d,\"args\":{\"name\":\"rank %d\"}}",
          sunTimerProcessId(), sunTimerSettings.rank);
}

static void printTail(sunTimerTrace* unused, FILE* stream) {
  (void)unused;
  fputs("\n]}\n", stream);
}

static void printMicroseconds(const char* member, sunTimerTicks nanoseconds, FILE* stream) {
  fprintf(stream, ",\"%s\":%llu.%03d", member, (unsigned long long)nanoseconds / 1000,
          (int)(nanoseconds % 1000));
}

static void printEvents(sunTimerTrace* trace, FILE* stream) {
  sunTimerNameBuffer buffer;
  char ids[48];
  /* No id is 0, which viewers take for the kernel's idle task. */
  snprintf(ids, sizeof ids, "\"pid\":%d,\"tid\":%d", sunTimerProcessId(), trace->thread + 1);
  if (!trace->named) {
    fprintf(stream,
            ",\n{\"ph\":\"M\",\"name\":\"thread_name\",%s,\"args\":{\"name\":\"thread %d\"}}", ids,
            trace->thread);
  }
  trace->named = 1;
  const int count = SUNTIMER_LOAD(trace->count);
  sunTimerLock(SUNTIMER_LOCK_STATE);
  for (const Event* event = trace->events; event < trace->events + count; event++) {
    fputs(",\n{\"ph\":\"X\",\"name\":", stream);
    sunTimerPutJsonString(sunTimerNameIn(&sunTimerNotes, event->id, &buffer), stream);
    fprintf(stream, ",%s", ids);
    printMicroseconds("ts", event->start, stream);
    printMicroseconds("dur", event->ticks, stream);
    putc('}', stream);
  }
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
}

/* A second copy of the module in the process writes trace.copy2.json. An empty trace is only ever
 * written to the first name, where a later one replaces it. */
static void openFile(int is_empty) {
  char suffix[24] = "";
  state = DONE;
  sunTimerCopiesLock();
  const int earlier = sunTimerThisProcess()->traces;
  sunTimerThisProcess()->traces += !is_empty;
  sunTimerCopiesUnlock();
  if (earlier) snprintf(suffix, sizeof suffix, ".copy%d", earlier + 1);
  if ((earlier && is_empty) || !sunTimerPathOf(sunTimerSettings.trace, suffix, path)) return;
  const int status = sunTimerFileBegin(&file, path);
  if (status) {
    sunTimerSayNotWritten(path, status);
    return;
  }
  fstat(file.descriptor, &opened);
  state = OPEN;
  append(printHead, NULL);
}

static int writeEvents(void* trace) {
  if (state == UNOPENED) openFile(0);
  append(printEvents, trace);
  return 0;
}

static void emptyIfFull(sunTimerTrace* trace) {
  if (trace->count < BUFFER_EVENTS) return;
  sunTimerLock(SUNTIMER_LOCK_OUTPUT);
  if (state != DONE) sunTimerGuardedOnScratch(writeEvents, trace);
  trace->count = 0;
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
}

void sunTimerTraceAdd(sunTimerTrace* trace, int id, sunTimerTicks start, sunTimerTicks ticks) {
  emptyIfFull(trace);
  trace->events[trace->count] = (Event){.start = start, .ticks = ticks, .id = id};
  SUNTIMER_STORE(trace->count, trace->count + 1);
}

void sunTimerTraceForked(void) {
  if (state == OPEN && fileIsOurs()) close(file.descriptor); /* it is the parent's to finish */
  state = UNOPENED;
  for (sunTimerTrace* trace = traces; trace; trace = trace->next) {
    trace->count = 0;
    trace->named = 0;
  }
}

static int finish(void* even_if_empty) {
  for (sunTimerTrace* trace = traces; trace; trace = trace->next) {
    if (SUNTIMER_LOAD(trace->count)) writeEvents(trace);
  }
  if (state == UNOPENED && *(const int*)even_if_empty) openFile(1);
  append(printTail, NULL);
  if (state == OPEN) closeFile(SUNTIMER_SUCCESS);
  state = DONE;
  return 0;
}

void sunTimerTraceFinish(int even_if_empty) {
  if (sunTimerSettings.trace) sunTimerGuardedOnScratch(finish, &even_if_empty);
}
