/* The region trace: each thread fills a buffer, and full buffers go to one Trace Event file. */
#include "trace.h"

#include <stdlib.h>

#include "../system/guard.h"
#include "../write/write.h"
#include "environment.h"
#include "names.h"
#include "output.h"
#include "trace_switch.h"
#include "warnings.h"

enum { BUFFER_EVENTS = 2048 };

typedef struct {
  sunTimerTicks start, ticks; /* in nanoseconds: a traced run does not use the counter */
  int id;
} Event;

typedef struct sunTimerTrace sunTimerTrace;
struct sunTimerTrace {
  long long visits[SUNTIMER_ID_COUNT];
  Event events[BUFFER_EVENTS];
  int count; /* shared; falls only under the output lock */
  /* Under the output lock. */
  int written, thread, named;
  sunTimerTrace* next;
};

static int tracing = 1;

/* Under the output lock. */
static sunTimerTrace* traces;
static sunTimerFile file;
static char path[SUNTIMER_MAX_PATH];
static enum { UNOPENED, OPEN, DONE } state;

void SUNTimer_EnableTrace(int on) { SUNTIMER_POKE(tracing, on != 0); }
const int* SUNTimer_TraceSwitch(void) { return &tracing; }

int sunTimerTraceWants(sunTimerRecorder* recorder, int id) {
  if (!SUNTIMER_PEEK(tracing)) return 0;
  if (!recorder->trace) {
    sunTimerTrace* trace = sunTimerAllocate(sizeof *trace);
    if (!trace) {
      sunTimerWarn(SUNTIMER_WARN_TRACE, 0, 0, 1);
      return 0;
    }
    trace->thread = recorder->thread;
    sunTimerLock(SUNTIMER_LOCK_OUTPUT);
    trace->next = traces;
    traces = recorder->trace = trace;
    sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
  }
  return !sunTimerSettings.trace_first ||
         recorder->trace->visits[id]++ < sunTimerSettings.trace_first;
}

static void openFile(void) {
  state = DONE;
  if (!sunTimerOutputPath(sunTimerSettings.trace, path)) return;
  const int status = sunTimerFileOpen(&file, path);
  if (status) {
    sunTimerOutputFailed(path, status);
    return;
  }
  state = OPEN;
  fprintf(file.stream,
          "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
          "{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%d,\"args\":{\"name\":\"rank %d\"}}",
          sunTimerSettings.rank, sunTimerSettings.rank);
}

static void putMicroseconds(const char* member, sunTimerTicks nanoseconds) {
  fprintf(file.stream, ",\"%s\":%llu.%03d", member, (unsigned long long)nanoseconds / 1000,
          (int)(nanoseconds % 1000));
}

static int writeEvents(void* argument) {
  sunTimerTrace* trace = argument;
  sunTimerNameBuffer buffer;
  const int count = SUNTIMER_LOAD(trace->count);
  if (state == UNOPENED) openFile();
  if (state != OPEN) return 0;
  if (!trace->named) {
    fprintf(file.stream,
            ",\n{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":%d,\"tid\":%d,\"args\":{\"name\":"
            "\"thread %d\"}}",
            sunTimerSettings.rank, trace->thread, trace->thread);
  }
  trace->named = 1;
  sunTimerLock(SUNTIMER_LOCK_STATE);
  for (; trace->written < count; trace->written++) {
    const Event* event = &trace->events[trace->written];
    fputs(",\n{\"ph\":\"X\",\"name\":", file.stream);
    sunTimerPutJsonString(sunTimerNameOf(event->id, &buffer), file.stream);
    fprintf(file.stream, ",\"pid\":%d,\"tid\":%d", sunTimerSettings.rank, trace->thread);
    putMicroseconds("ts", event->start);
    putMicroseconds("dur", event->ticks);
    putc('}', file.stream);
  }
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  /* A forked child must find nothing in the stream's buffer to write again. */
  if (fflush(file.stream) != 0 || ferror(file.stream)) {
    state = DONE;
    sunTimerOutputFailed(path, sunTimerFileClose(&file, SUNTIMER_ERR_WRITE));
  }
  return 0;
}

void sunTimerTraceAdd(sunTimerRecorder* recorder, int id, sunTimerTicks start,
                      sunTimerTicks ticks) {
  sunTimerTrace* trace = recorder->trace;
  trace->events[trace->count] = (Event){start, ticks, id};
  SUNTIMER_STORE(trace->count, trace->count + 1);
  if (trace->count < BUFFER_EVENTS) return;
  sunTimerLock(SUNTIMER_LOCK_OUTPUT);
  sunTimerGuarded(writeEvents, trace);
  trace->count = trace->written = 0;
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
}

void sunTimerTraceForked(void) {
  if (state == OPEN) {
    /* The file is the parent's to finish. */
    free(file.temporary);
    file.temporary = NULL;
    sunTimerFileClose(&file, SUNTIMER_SUCCESS);
  }
  state = UNOPENED;
  for (sunTimerTrace* trace = traces; trace; trace = trace->next)
    trace->count = trace->written = trace->named = 0;
}

static int finish(void* unused) {
  (void)unused;
  for (sunTimerTrace* trace = traces; trace; trace = trace->next) {
    if (SUNTIMER_LOAD(trace->count)) writeEvents(trace);
  }
  if (state == UNOPENED && !sunTimerOutputIsChild()) openFile();
  if (state == OPEN) {
    fputs("\n]}\n", file.stream);
    const int status = sunTimerFileClose(&file, SUNTIMER_SUCCESS);
    if (status) sunTimerOutputFailed(path, status);
  }
  state = DONE;
  return 0;
}

void sunTimerTraceAtExit(sunTimerRecorder* mine) {
  if (!sunTimerSettings.trace) return;
  const sunTimerTicks now = sunTimerClockNow();
  for (const sunTimerLiveNode* node = mine ? mine->live.top : NULL; node; node = node->parent) {
    if (node->traced)
      sunTimerTraceAdd(mine, node->id, node->start, sunTimerSince(node->start, now));
  }
  sunTimerLock(SUNTIMER_LOCK_OUTPUT);
  sunTimerGuarded(finish, NULL);
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
}
