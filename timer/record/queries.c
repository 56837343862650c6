/* Sums over the trees of all threads, which may be running. */
#include <string.h>

#include "../system/guard.h"
#include "../write/classic.h"
#include "names.h"
#include "recorder.h"

/* What TimerSumReset took away, by id. Under the state lock. */
static sunTimerTicks classic_base[SUNTIMER_ID_COUNT];

sunTimerView sunTimerViewOf(const sunTimerRecorder* recorder) {
  sunTimerView view = {recorder, 0, 0};
  if (recorder == sunTimerMine) {
    view.now = sunTimerClockNow();
    view.known = 1;
  } else if (SUNTIMER_LOAD(recorder->live.top)) {
    view.known = sunTimerClockOf(recorder->clock, &view.now);
  }
  return view;
}

static int isOpen(const sunTimerRecorder* recorder, const sunTimerLiveNode* node) {
  const sunTimerLiveNode* open = SUNTIMER_LOAD(recorder->live.top);
  while (open && open->depth > node->depth) open = open->parent;
  return open == node;
}

sunTimerReading sunTimerRead(const sunTimerView* view, const sunTimerLiveNode* node) {
  sunTimerReading reading = {0, 0, 0, 0};
  /* A visit that ends during the reading is left out, so a second try gets it. */
  for (int tries = 0; tries < 2; tries++) {
    reading.calls = reading.finished = SUNTIMER_LOAD(node->calls);
    const sunTimerTicks total = reading.ticks = SUNTIMER_LOAD(node->total);
    reading.running = 0;
    if (isOpen(view->recorder, node)) {
      const int is_call = !SUNTIMER_LOAD(node->continued);
      const sunTimerTicks start = SUNTIMER_LOAD(node->start);
      reading.calls += is_call;
      if (view->known) reading.ticks += sunTimerSince(start, view->now);
      if (view->known && is_call) reading.running = sunTimerKept(view->recorder, start, view->now);
    }
    if (SUNTIMER_LOAD(node->total) == total) break;
  }
  reading.ticks = sunTimerSince(node->base_total, reading.ticks);
  reading.calls -= node->base_calls;
  reading.finished -= node->base_calls;
  return reading;
}

void sunTimerSetBaseline(void) {
  for (sunTimerRecorder* recorder = sunTimerRecorders(); recorder; recorder = recorder->next) {
    const sunTimerView view = sunTimerViewOf(recorder);
    for (sunTimerLiveNode* node = &recorder->root; node; node = SUNTIMER_LOAD(node->next)) {
      const sunTimerReading reading = sunTimerRead(&view, node);
      node->base_total += reading.ticks;
      node->base_calls += reading.finished;
    }
    if (view.known) SUNTIMER_POKE(recorder->reset_at, view.now);
  }
  memset(classic_base, 0, sizeof classic_base);
}

typedef enum { SINCE_RESET, CLASSIC, CLASSIC_RESET } Query;

typedef struct {
  double seconds;
  long long calls;
} Sum;

static Sum sum(int id, Query query, const void* stack) {
  sunTimerTicks ticks = 0;
  long long calls = 0;
  if (!sunTimerIsId(id)) return (Sum){0, 0};
  sunTimerBegin();
  if (sunTimerMine) sunTimerEntriesCheck(sunTimerMine, stack);
  sunTimerLock(SUNTIMER_LOCK_STATE);
  for (const sunTimerRecorder* recorder = sunTimerRecorders(); recorder;
       recorder = recorder->next) {
    const sunTimerView view = sunTimerViewOf(recorder);
    for (const sunTimerLiveNode* node = &recorder->root; node; node = SUNTIMER_LOAD(node->next)) {
      if (node->id != id) continue;
      const sunTimerReading reading = sunTimerRead(&view, node);
      if (node->outermost) ticks += reading.ticks;
      calls += reading.calls;
    }
  }
  if (query != SINCE_RESET) ticks = sunTimerSince(classic_base[id], ticks);
  if (query == CLASSIC_RESET) classic_base[id] += ticks;
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  return (Sum){ticks ? (double)ticks * sunTimerClockRate(NULL) : 0, calls};
}

double SUNTimer_Seconds(int id) { return sum(id, SINCE_RESET, SUNTIMER_STACK()).seconds; }
long long SUNTimer_Calls(int id) { return sum(id, SINCE_RESET, SUNTIMER_STACK()).calls; }
double SUNTimer_ClassicSum(int id) { return sum(id, CLASSIC, SUNTIMER_STACK()).seconds; }
double SUNTimer_ClassicSumReset(int id) { return sum(id, CLASSIC_RESET, SUNTIMER_STACK()).seconds; }

double SUNTimer_ClassicValue(int id) {
  const sunTimerRecorder* recorder = sunTimerMine;
  if (!recorder || !sunTimerIsId(id)) return 0;
  for (const sunTimerLiveNode* node = recorder->live.top; node; node = node->parent) {
    if (node->id == id) return 0;
  }
  /* With the same rate as its stop, where that is still good. */
  const int fresh =
      recorder->rate > 0 && !sunTimerIsDue(sunTimerNow(recorder), recorder->chores_due);
  return (double)recorder->live.last[id] * (fresh ? recorder->rate : sunTimerClockRate(NULL));
}

static int printClassic(void* seconds) {
  sunTimerWriteClassic(seconds, stdout);
  return 0;
}

void SUNTimer_ClassicPrint(void) {
  double seconds[SUNTIMER_CLASSIC_COUNT];
  for (int i = 0; i < SUNTIMER_CLASSIC_COUNT; i++)
    seconds[i] = sum(i, CLASSIC, SUNTIMER_STACK()).seconds;
  sunTimerGuarded(printClassic, seconds);
}
