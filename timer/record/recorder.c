/* A recorder for each thread, and the switches that act on them all. */
#include "recorder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "environment.h"
#include "log.h"
#include "output.h"
#include "seats.h"
#include "warnings.h"

enum { MODE_OFF = 1, MODE_EPOCH = 2 };

SUNTIMER_THREAD_LOCAL sunTimerRecorder* sunTimerMine;
static SUNTIMER_THREAD_LOCAL int is_first_thread;

/* Fixed at the start. */
static sunTimerClockKind clock_kind;

/* Written under the state lock. */
sunTimerSeat sunTimerSeats[1 << SUNTIMER_SEAT_BITS];
static unsigned mode;
static sunTimerRecorder* recorders;
static sunTimerTicks wall_start;
static sunTimerTicks first_thread_start; /* the thread that loaded us counts from then on */

sunTimerRecorder* sunTimerRecorders(void) { return recorders; }
int sunTimerIsEnabled(void) { return !(SUNTIMER_PEEK(mode) & MODE_OFF); }
unsigned sunTimerEpoch(void) { return SUNTIMER_PEEK(mode) / MODE_EPOCH; }
sunTimerTicks sunTimerWallTicks(void) { return sunTimerSince(wall_start, sunTimerClockWall()); }

void* sunTimerAllocate(size_t size) {
  const int saved = errno;
  void* memory = calloc(1, size);
  errno = saved;
  return memory;
}

static void takeSeat(sunTimerRecorder* recorder) {
  sunTimerSeat* seat = sunTimerSeatOf(sunTimerThreadPointer());
  if (seat->thread) return;
  seat->recorder = recorder;
  SUNTIMER_POKE(seat->thread, sunTimerThreadPointer());
}

void sunTimerRecorderThreadEnds(void* data) {
  sunTimerRecorder* recorder = data;
  sunTimerTreeFinish(recorder);
  memset(recorder->ghosts, 0, sizeof recorder->ghosts);
  memset(recorder->live.last, 0, sizeof recorder->live.last);
  sunTimerMine = NULL;
  is_first_thread = 0;
  sunTimerLock(SUNTIMER_LOCK_STATE);
  recorder->taken = 0;
  if (sunTimerMySeat()) SUNTIMER_POKE(sunTimerSeatOf(sunTimerThreadPointer())->thread, 0);
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
}

/* A forked child reports its own work alone. It has one thread, whose CPU time starts again. */
void sunTimerRecordersForked(void) {
  is_first_thread = 1;
  first_thread_start = sunTimerClockNow();
  for (sunTimerRecorder* recorder = recorders; recorder; recorder = recorder->next) {
    if (recorder != sunTimerMine) recorder->live.top = NULL;
    for (sunTimerLiveNode* node = recorder->live.top; node; node = node->parent) {
      node->start = first_thread_start;
      node->base_total = 0; /* it may hold a part of the visit that has just been dropped */
      node->traced = 0;
    }
    recorder->chores_due = first_thread_start;
  }
  memset(sunTimerSeats, 0, sizeof sunTimerSeats);
  if (sunTimerMine) {
    sunTimerMine->clock = sunTimerClockHandle();
    takeSeat(sunTimerMine);
  }
  SUNTimer_Reset();
}

static const sunTimerRecorder* recorderAfter(const sunTimerRecorder* recorder) {
  sunTimerLock(SUNTIMER_LOCK_STATE);
  recorder = recorder ? recorder->next : recorders;
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  return recorder;
}

/* These may be running, or a jump may have left them long ago. We cannot tell, so we say so. */
static void warnOfOpenEntries(void) {
  for (const sunTimerRecorder* recorder = recorderAfter(NULL); recorder;
       recorder = recorderAfter(recorder)) {
    const sunTimerLiveNode* node = SUNTIMER_LOAD(recorder->live.top);
    for (; node && node->parent; node = node->parent) {
      if (node->key & SUNTIMER_KEY_ENTRY) sunTimerWarn(SUNTIMER_WARN_UNRETURNED, node->id, 0, 1);
    }
  }
}

void sunTimerRecordersEnd(void) {
  if (sunTimerMine) sunTimerEntriesCheck(sunTimerMine, SUNTIMER_STACK());
  if (sunTimerSettings.targets[0]) warnOfOpenEntries();
}

void sunTimerRecordersStart(sunTimerClockKind kind) {
  clock_kind = kind;
  mode = sunTimerSettings.enabled ? 0 : MODE_OFF;
  is_first_thread = 1;
  wall_start = sunTimerClockWall();
  first_thread_start = clock_kind == SUNTIMER_CLOCK_CPU ? sunTimerClockNow() : wall_start;
}

static sunTimerRecorder* createRecorder(int thread) {
  sunTimerRecorder* recorder = sunTimerAllocate(sizeof *recorder);
  if (!recorder) return NULL;
  recorder->live.mode = &mode;
  recorder->live.fast_mode = ~0U;
  recorder->live.inline_clock = clock_kind == SUNTIMER_CLOCK_COUNTER;
  recorder->live.steps = &recorder->outside.steps;
  recorder->inline_visits = recorder->live.inline_clock && !sunTimerSettings.interval;
  recorder->stack = recorder->outside.stack = UINTPTR_MAX;
  recorder->frame = &recorder->outside;
  recorder->epoch = sunTimerEpoch();
  recorder->root.mark = SUNTIMER_BY_PROBE;
  recorder->root.key = recorder->root.id = -1;
  sunTimerNodeForget(&recorder->root);
  recorder->newest = &recorder->root;
  recorder->node_count = 1;
  recorder->thread = thread;
  return recorder;
}

/* Takes the first slot that no living thread has, and opens its root. The first thread's root goes
 * back to the start of the run, so it cannot follow another thread's in one slot. */
static sunTimerRecorder* takeSlot(void) {
  sunTimerBegin();
  const int saved = errno;
  int thread = 0;
  sunTimerLock(SUNTIMER_LOCK_STATE);
  sunTimerRecorder** slot = &recorders;
  for (; *slot && ((*slot)->taken || is_first_thread); slot = &(*slot)->next) thread++;
  if (!*slot) *slot = createRecorder(thread);
  sunTimerRecorder* recorder = *slot;
  if (recorder) {
    const sunTimerTicks now = sunTimerClockNow();
    recorder->taken = 1;
    recorder->clock = sunTimerClockHandle();
    recorder->chores_due = now;
    SUNTIMER_POKE(recorder->reset_at, is_first_thread ? first_thread_start : now);
    sunTimerLivePush(&recorder->live, &recorder->root, recorder->reset_at);
    /* A later thread may get the same pointer, so a seat must be given up when this one ends. */
    if (sunTimerThreadWatch(recorder)) takeSeat(recorder);
  }
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  errno = saved;
  return recorder;
}

/* Sums have a baseline. Extremes and the solvers' logs cannot, so their own thread clears them. */
static void actOnReset(sunTimerRecorder* recorder, unsigned epoch) {
  const sunTimerTicks now = sunTimerNow(recorder);
  for (sunTimerLiveNode* node = &recorder->root; node; node = node->next) sunTimerNodeForget(node);
  for (sunTimerLog* log = recorder->logs; log; log = log->next) sunTimerLogForget(log);
  for (sunTimerFrame* frame = recorder->frame; frame->outer; frame = frame->outer) {
    sunTimerFrameForget(frame, now);
  }
  SUNTIMER_STORE(recorder->epoch, epoch);
}

sunTimerRecorder* sunTimerAttach(void) {
  sunTimerRecorder* recorder = sunTimerMine;
  if (!recorder) recorder = sunTimerMine = takeSlot();
  if (!recorder) {
    sunTimerWarn(SUNTIMER_WARN_MEMORY, 0, 0, 1);
    return NULL;
  }
  const unsigned seen = SUNTIMER_PEEK(mode);
  if (seen / MODE_EPOCH != recorder->epoch) actOnReset(recorder, seen / MODE_EPOCH);
  if (recorder->inline_visits) recorder->live.fast_mode = seen & ~(unsigned)MODE_OFF;
  return recorder;
}

void sunTimerChores(sunTimerRecorder* recorder, sunTimerTicks now) {
  sunTimerTicks valid = 0;
  if (!sunTimerIsDue(now, recorder->chores_due) && recorder->rate > 0) return;
  recorder->rate = sunTimerClockRate(&valid);
  recorder->chores_due = now + (valid < SUNTIMER_PATIENCE ? valid : SUNTIMER_PATIENCE);
  sunTimerOutputIfDue();
}

void SUNTimer_Enable(int on) {
  sunTimerBegin();
  sunTimerLock(SUNTIMER_LOCK_STATE);
  SUNTIMER_POKE(mode,
                on && sunTimerSettings.enabled ? mode & ~(unsigned)MODE_OFF : mode | MODE_OFF);
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
}

void SUNTimer_Reset(void) {
  sunTimerBegin();
  if (sunTimerMine) sunTimerEntriesCheck(sunTimerMine, SUNTIMER_STACK());
  sunTimerLock(SUNTIMER_LOCK_STATE);
  wall_start = sunTimerClockWall();
  if (is_first_thread || clock_kind != SUNTIMER_CLOCK_CPU) first_thread_start = sunTimerClockNow();
  sunTimerSetBaseline();
  sunTimerWarningsForget();
  SUNTIMER_POKE(mode, mode + MODE_EPOCH);
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  if (sunTimerMine) sunTimerAttach();
}
