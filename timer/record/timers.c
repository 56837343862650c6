/* The timers that the user starts and stops. */
#include "names.h"
#include "seats.h"
#include "warnings.h"

/* The open visit that a stop of this timer is for: the user's latest, or one with ghosts. */
static sunTimerLiveNode* latestVisit(const sunTimerRecorder* recorder, int id) {
  for (sunTimerLiveNode* node = recorder->live.top; node; node = node->parent) {
    if (node->id == id && (node->mark != SUNTIMER_BY_PROBE || sunTimerGhosts(node))) return node;
  }
  return NULL;
}

/* Remembers a start that opens no node, so that its stop closes none. */
static void addGhost(sunTimerRecorder* recorder, sunTimerLiveNode* visit, int id) {
  if (!visit) {
    if (recorder->ghosts[id] < INT32_MAX / 2) recorder->ghosts[id]++;
    return;
  }
  visit->ghosts = sunTimerGhosts(visit) + (visit->ghosts < INT32_MAX / 2);
  visit->ghost_visit = visit->calls;
  visit->ghost_start = sunTimerNow(recorder);
  visit->mark |= SUNTIMER_MARK_DETOUR;
}

/* The recorder for a start or stop, or NULL where there is nothing to do. */
static sunTimerRecorder* prepare(int id, const void* stack) {
  if (!sunTimerIsId(id)) {
    sunTimerWarn(SUNTIMER_WARN_BAD_ID, id, 0, 1);
    return NULL;
  }
  sunTimerRecorder* recorder = sunTimerAttach();
  if (recorder && (uintptr_t)stack >= recorder->stack) sunTimerEntriesCheck(recorder, stack);
  return recorder;
}

static SUNTIMER_NOINLINE void startSlowly(int id, const void* stack) {
  sunTimerRecorder* recorder = prepare(id, stack);
  if (!recorder) return;
  if (recorder->live.top->id == id && sunTimerIsBuiltinId(id)) {
    addGhost(recorder, recorder->live.top, id);
    return;
  }
  sunTimerLiveNode* node = sunTimerIsEnabled() ? sunTimerTreeChild(recorder, id, NULL) : NULL;
  if (node) {
    const long long mark = recorder->inline_visits ? id : id | SUNTIMER_MARK_DETOUR;
    sunTimerTreeOpen(recorder, node, mark, sunTimerNow(recorder));
  } else {
    addGhost(recorder, latestVisit(recorder, id), id);
  }
}

static SUNTIMER_NOINLINE double finish(sunTimerRecorder* recorder, sunTimerLiveNode* visit,
                                       sunTimerTicks now) {
  sunTimerTicks ticks = sunTimerSince(visit->ghost_start, now);
  if (sunTimerGhosts(visit)) {
    visit->ghosts--;
  } else {
    ticks = sunTimerTreeClose(recorder, visit, now);
  }
  sunTimerChores(recorder, now);
  return (double)ticks * recorder->rate;
}

static SUNTIMER_NOINLINE double stopSlowly(int id, const void* stack) {
  sunTimerRecorder* recorder = prepare(id, stack);
  if (!recorder) return 0;
  sunTimerLiveNode* visit = latestVisit(recorder, id);
  if (visit) return finish(recorder, visit, sunTimerNow(recorder));
  if (recorder->ghosts[id]) {
    recorder->ghosts[id]--;
  } else {
    sunTimerWarn(SUNTIMER_WARN_NO_START, id, 0, 1);
  }
  return 0;
}

static inline void start(sunTimerRecorder* recorder, int id, const void* stack) {
  sunTimerLive* live = &recorder->live;
  sunTimerLiveNode* node = *sunTimerBucket(recorder, id);
  if (SUNTIMER_LIKELY(node && node->parent == live->top && node->user_key == (unsigned)id &&
                      SUNTIMER_PEEK(*live->mode) == live->fast_mode &&
                      (uintptr_t)stack < recorder->stack)) {
    node->mark = (unsigned)id;
    sunTimerLivePush(live, node, sunTimerCounter());
  } else {
    startSlowly(id, stack);
  }
}

static inline double stop(sunTimerRecorder* recorder, int id, const void* stack) {
  sunTimerLiveNode* node = recorder->live.top;
  if (!SUNTIMER_LIKELY(node->mark == (unsigned)id)) return stopSlowly(id, stack);
  const sunTimerTicks now = sunTimerCounter();
  const sunTimerTicks ticks = now - node->start;
  if (!SUNTIMER_LIKELY(sunTimerLiveIsUsual(node, ticks) &&
                       !sunTimerIsDue(now, recorder->chores_due))) {
    return finish(recorder, node, now);
  }
  node->mark = SUNTIMER_BY_PROBE;
  sunTimerLivePop(&recorder->live, node, ticks, 1);
  recorder->live.last[(unsigned)id] = ticks;
  return (double)(int64_t)ticks * recorder->rate;
}

static SUNTIMER_NOINLINE void startUnseated(int id, const void* stack) {
  sunTimerRecorder* recorder = sunTimerMine;
  if (recorder) {
    start(recorder, id, stack);
  } else {
    startSlowly(id, stack);
  }
}

static SUNTIMER_NOINLINE double stopUnseated(int id, const void* stack) {
  sunTimerRecorder* recorder = sunTimerMine;
  return recorder ? stop(recorder, id, stack) : stopSlowly(id, stack);
}

void SUNTimer_Start(int id) {
  const sunTimerSeat* seat = sunTimerMySeat();
  if (SUNTIMER_LIKELY(seat)) {
    start(seat->recorder, id, SUNTIMER_STACK());
  } else {
    startUnseated(id, SUNTIMER_STACK());
  }
}

double SUNTimer_Stop(int id) {
  const sunTimerSeat* seat = sunTimerMySeat();
  return SUNTIMER_LIKELY(seat) ? stop(seat->recorder, id, SUNTIMER_STACK())
                               : stopUnseated(id, SUNTIMER_STACK());
}
