/* Probes around calls, where the inline code of fast_path.h cannot serve. */
#include "recorder.h"

uintptr_t SUNTimer_ProbeOpen(void* handle, int builtin) {
  sunTimerBegin();
  sunTimerRecorder* recorder = sunTimerIsEnabled() ? sunTimerAttach() : NULL;
  if (!recorder) return SUNTIMER_DETOUR;
  if (handle != recorder) sunTimerEntriesCheck(recorder, SUNTIMER_STACK());

  sunTimerLiveNode* parent = recorder->live.top;
  const int id = sunTimerBuiltinId(builtin);
  sunTimerLiveNode* node = parent->probed[builtin];
  if (!node)
    node = sunTimerTreeChild(recorder, parent->id == id ? id | SUNTIMER_KEY_PROBE_ONLY : id, NULL);
  if (!node) return SUNTIMER_DETOUR;
  parent->probed[builtin] = node;
  sunTimerTreeOpen(recorder, node, SUNTIMER_BY_PROBE, sunTimerNow(recorder));
  return (uintptr_t)node | SUNTIMER_DETOUR;
}

/* Unless the probe is a detour, the inline code has read the clock: `ticks` after the node's start.
 */
void SUNTimer_ProbeClose(uintptr_t probe, void* mem, sunTimerTicks ticks) {
  sunTimerRecorder* recorder = sunTimerMine;
  if (!recorder) return;
  const sunTimerTicks now =
      probe & SUNTIMER_DETOUR ? sunTimerNow(recorder) : ((sunTimerLiveNode*)probe)->start + ticks;
  sunTimerLiveNode* node = recorder->live.top;
  probe &= ~(uintptr_t)SUNTIMER_DETOUR;
  while (node && ((uintptr_t)(node->origin ? node->origin : node) != probe ||
                  node->mark != SUNTIMER_BY_PROBE)) {
    node = node->parent;
  }
  if (!node) return;
  sunTimerTreeClose(recorder, node, now);
  if (!recorder->inline_visits && sunTimerIsDue(now, recorder->chores_due)) {
    if (mem && recorder->frame->mem == mem) sunTimerFrameCount(sunTimerAttach()->frame, now);
    sunTimerChores(recorder, now);
  }
}

#if !defined(__GNUC__) && !defined(__clang__)
/* One bit for each probe under way: whether it opened a node. */
static SUNTIMER_THREAD_LOCAL uint64_t opened;

void SUNTimer_ProbePush(void* handle, int builtin) {
  opened = opened << 1 | (sunTimerOpen(handle, builtin) != SUNTIMER_DETOUR);
}

intptr_t SUNTimer_ProbePop(int builtin, void* mem, intptr_t result) {
  const sunTimerLiveNode* node = opened & 1 ? sunTimerMine->live.top : NULL;
  opened >>= 1;
  while (node && (node->id != sunTimerBuiltinId(builtin) || node->mark != SUNTIMER_BY_PROBE)) {
    node = node->parent;
  }
  if (node)
    SUNTimer_ProbeClose((uintptr_t)(node->origin ? node->origin : node) | SUNTIMER_DETOUR, mem, 0);
  return result;
}
#endif
