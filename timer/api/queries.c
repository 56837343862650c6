/* Sums over the trees of all threads, which may be running. */
#include <string.h>

#include "../notes/names.h"
#include "../notes/settings.h"
#include "../snapshot/estimate.h"
#include "../status.h"
#include "../system/guard.h"
#include "../write/classic.h"
#include "settle.h"

/* What TimerSumReset took away since the last reset, by id. Under the state lock. */
static sunTimerTicks classic_base[SUNTIMER_ID_COUNT];
static unsigned classic_epoch;

typedef enum { SINCE_RESET, CLASSIC, CLASSIC_RESET } Query;

typedef struct {
  sunTimerTicks ticks;
  long long calls;
} Sum;

static void addThread(Sum* sum, sunTimerRecorder* recorder, int id) {
  const sunTimerView view = sunTimerViewOf(recorder);
  const int estimated = sunTimerSettings.sample > 1; /* which takes the whole tree */
  const sunTimerNodeRecord* node =
      estimated ? sunTimerEstimateTree(&view) : SUNTIMER_LOAD(view.tree->newest);
  for (; node; node = node->older) {
    if (node->key.id != id) continue;
    const sunTimerReading reading = estimated ? node->reading : sunTimerTotalsOf(&view, node);
    if (node->outermost) sum->ticks += reading.ticks;
    sum->calls += reading.calls;
  }
}

static sunTimerTicks* classicBase(int id) {
  if (classic_epoch != sunTimerEpoch()) memset(classic_base, 0, sizeof classic_base);
  classic_epoch = sunTimerEpoch();
  return &classic_base[id];
}

static Sum sumOf(int id, Query query, const void* stack) {
  Sum sum = {0};
  if (!sunTimerIsId(id)) return sum;
  sunTimerSettle(stack);
  sunTimerLock(SUNTIMER_LOCK_STATE);
  for (sunTimerRecorder* recorder = sunTimerThisRoster()->first; recorder;
       recorder = recorder->next)
    addThread(&sum, recorder, id);
  if (query != SINCE_RESET) sum.ticks = sunTimerSince(*classicBase(id), sum.ticks);
  if (query == CLASSIC_RESET) *classicBase(id) += sum.ticks;
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  return sum;
}

static double secondsOf(int id, Query query, const void* stack) {
  const sunTimerTicks ticks = sumOf(id, query, stack).ticks;
  return ticks ? (double)ticks * sunTimerClockRate(NULL) : 0;
}

double SUNTimer_Seconds(int id) { return secondsOf(id, SINCE_RESET, SUNTIMER_STACK()); }
long long SUNTimer_Calls(int id) { return sumOf(id, SINCE_RESET, SUNTIMER_STACK()).calls; }
double SUNTimer_ClassicSum(int id) { return secondsOf(id, CLASSIC, SUNTIMER_STACK()); }
double SUNTimer_ClassicSumReset(int id) { return secondsOf(id, CLASSIC_RESET, SUNTIMER_STACK()); }

double SUNTimer_ClassicValue(int id) {
  const sunTimerRecorder* recorder = sunTimerThreadRecorder;
  if (!recorder || !sunTimerIsId(id)) return 0;
  const sunTimerTree* tree = &recorder->tree;
  for (const sunTimerNodeRecord* node = sunTimerTop(tree); node; node = sunTimerParent(node)) {
    if (node->key.id == id) return 0;
  }
  /* With the same rate as its stop, where that is still good. */
  const int fresh = recorder->rate > 0 && !sunTimerIsDue(sunTimerNow(tree), recorder->upkeep_due);
  return (double)tree->live.last[id] * (fresh ? recorder->rate : sunTimerClockRate(NULL));
}

static int printClassic(void* seconds) {
  sunTimerWriteClassic(seconds, stdout);
  return 0;
}

void SUNTimer_ClassicPrint(void) {
  double seconds[SUNTIMER_CLASSIC_COUNT];
  for (int i = 0; i < SUNTIMER_CLASSIC_COUNT; i++)
    seconds[i] = secondsOf(i, CLASSIC, SUNTIMER_STACK());
  sunTimerGuarded(printClassic, seconds);
}
