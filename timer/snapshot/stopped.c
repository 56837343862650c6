/* Notes in a profile where a thread stands. */
#include "stopped.h"

#include "../notes/names.h"
#include "stand.h"

static int isInSolver(const sunTimerNodeRecord* node) {
  for (; node; node = sunTimerParent(node)) {
    if (node->key.kind == SUNTIMER_NODE_ENTRY && node->origin != SUNTIMER_BEGAN_IN_PARENT) return 1;
  }
  return 0;
}

static double secondsSince(const sunTimerSubject* subject, const sunTimerView* view,
                           sunTimerTicks start) {
  return view->now_known ? (double)sunTimerKept(view->tree, start, view->now) * subject->rate
                         : (double)NAN;
}

void sunTimerNoteStop(const sunTimerSubject* subject, sunTimerRecorder* recorder,
                      sunTimerProfile* profile) {
  const sunTimerNodeRecord* top = sunTimerTop(&recorder->tree);
  const int is_in_solver = isInSolver(top);
  const sunTimerStand stand = sunTimerInnermostStand(recorder);
  if (!is_in_solver && !(subject->is_cut_short && stand.batch)) return;
  const sunTimerView view = subject->view_of(subject, recorder);
  sunTimerStop stop = {.solver = sunTimerLogIndex(profile, stand.log),
                       .t = stand.t,
                       .h = stand.h,
                       .end = stand.end,
                       .seconds = NAN,
                       .step_seconds = NAN,
                       .by_exit = subject->at_end && !subject->is_cut_short};
  if (stand.batch) stop.step_seconds = secondsSince(subject, &view, stand.batch->attempt);
  if (is_in_solver) {
    sunTimerNameBuffer buffer;
    const sunTimerNodeRecord* named = sunTimerIsHidden(top) ? sunTimerParent(top) : top;
    const sunTimerNodeRecord* timed = named;
    while (!timed->live.timed) timed = sunTimerParent(timed);
    stop.within =
        sunTimerProfileString(profile, sunTimerNameIn(subject->notebook, named->key.id, &buffer));
    stop.seconds = secondsSince(subject, &view, timed->live.start);
  }
  if (sunTimerStopOutweighs(&stop, &profile->stopped)) profile->stopped = stop;
}
