/* Reads any thread's tree, which may be growing. */
#include "totals.h"

static int isOpen(const sunTimerTree* tree, const sunTimerNodeRecord* node) {
  const sunTimerNodeRecord* open = (const sunTimerNodeRecord*)SUNTIMER_LOAD(tree->live.top);
  while (open && open->depth > node->depth) open = sunTimerParent(open);
  return open == node;
}

static void addOpenVisit(const sunTimerView* view, const sunTimerNodeRecord* node,
                         sunTimerReading* reading) {
  const int is_call = SUNTIMER_LOAD(node->origin) == SUNTIMER_BEGAN_HERE;
  const sunTimerTicks start = SUNTIMER_LOAD(node->live.start);
  reading->calls += is_call;
  if (!view->now_known || !node->live.timed) return;
  reading->ticks += sunTimerSince(start, view->now);
  if (is_call) reading->running = sunTimerKept(view->tree, start, view->now);
}

sunTimerReading sunTimerTotalsOf(const sunTimerView* view, const sunTimerNodeRecord* node) {
  sunTimerReading reading = {0};
  /* A visit that ends during the reading is left out, so a second try gets it. */
  for (int tries = 0; tries < 2; tries++) {
    const long long calls = SUNTIMER_LOAD(node->live.calls);
    const sunTimerTicks total = SUNTIMER_LOAD(node->live.total);
    reading = (sunTimerReading){.ticks = total, .calls = calls, .finished = calls};
    if (isOpen(view->tree, node)) addOpenVisit(view, node, &reading);
    if (SUNTIMER_LOAD(node->live.total) == total) break;
  }
  reading.ticks = sunTimerSince(node->base_total, reading.ticks);
  reading.calls -= node->base_calls;
  reading.finished -= node->base_calls;
  reading.min = SUNTIMER_PEEK(node->live.min);
  reading.max = SUNTIMER_PEEK(node->live.max);
  return reading;
}

void sunTimerTotalsReset(const sunTimerView* view) {
  for (sunTimerNodeRecord* node = SUNTIMER_LOAD(view->tree->newest); node; node = node->older) {
    const sunTimerReading reading = sunTimerTotalsOf(view, node);
    node->base_total += reading.ticks;
    node->base_calls += reading.finished;
  }
  if (view->now_known) SUNTIMER_POKE(view->tree->reset_at, view->now);
}
