/* Where a thread stands. */
#include "stand.h"

#include "../notes/evidence/state.h"

static sunTimerStand standOf(const sunTimerLog* log, const sunTimerBatch* batch) {
  sunTimerStand stand = {.log = log, .t = NAN, .h = NAN, .end = NAN};
  if (!batch || (!batch->log && batch->h == 0)) return stand;
  const sunTimerWatchState* watched = log ? log->watch.state : NULL;
  const double direction = watched && watched->is_backward ? -1 : 1;
  stand.batch = batch;
  stand.t = batch->work.t;
  if (batch->h != 0) stand.h = direction * batch->h;
  if (watched && watched->has_end && isgreater(direction * (watched->end - stand.t), 0))
    stand.end = watched->end;
  return stand;
}

static sunTimerStand findStand(const sunTimerRecorder* recorder, int innermost) {
  const sunTimerBatch* batch = &recorder->tree.live.batch;
  const sunTimerBatch* stepping = NULL;
  const sunTimerLog* without_steps = NULL;
  const sunTimerFrame* frame = recorder->frames.top;
  for (int depth = 0; frame && depth < SUNTIMER_MAX_DEPTH; depth++, frame = frame->outer) {
    if (frame->kind == SUNTIMER_ENTRY_STEPS && !(stepping && innermost)) stepping = batch;
    if (frame->kind == SUNTIMER_ENTRY_SOLVE && !(without_steps && innermost))
      without_steps = frame->log;
    batch = &frame->outer_batch;
  }
  if (stepping) return standOf(stepping->log, stepping);
  return without_steps ? standOf(without_steps, NULL) : standOf(batch->log, batch);
}

sunTimerStand sunTimerOutermostStand(const sunTimerRecorder* recorder) {
  return findStand(recorder, 0);
}

sunTimerStand sunTimerInnermostStand(const sunTimerRecorder* recorder) {
  return findStand(recorder, 1);
}
