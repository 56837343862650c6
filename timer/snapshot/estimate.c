/* Estimates the seconds of the visits that sampling only counted.
 *
 * The counted steps are timed as a whole, and so are the rare calls in them. What remains is shared
 * out as the timed steps shared theirs: between the solver's own work and its probes, and among the
 * probes by their calls and mean costs. So the parts add up to the measured whole, although a step
 * that is timed takes longer than one that is not. */
#include "estimate.h"

#include <stddef.h>

static double ownTicks(const sunTimerNodeRecord* node) {
  return (double)(node->reading.ticks - node->reading.inside);
}

static int isInTimedSteps(const sunTimerNodeRecord* node) {
  return node->steps && node->steps->key.kind == SUNTIMER_NODE_TIMED_STEPS;
}

static void addSample(const sunTimerNodeRecord* node) {
  node->shown->estimate.own += ownTicks(node);
  node->shown->estimate.calls += (double)node->reading.calls;
  if (node != node->steps) node->steps->shown->estimate.probed += ownTicks(node);
}

/* Where no timed step had this path, the steps before sampling began stand in. */
static double meanOwnTicks(const sunTimerNodeRecord* shown) {
  if (shown->estimate.calls > 0) return shown->estimate.own / shown->estimate.calls;
  return shown->reading.calls > 0 ? ownTicks(shown) / (double)shown->reading.calls : 0;
}

/* The ticks of some counted steps that go to their probes. */
static double probedTicks(const sunTimerNodeRecord* steps) {
  const sunTimerEstimate* timed = &steps->shown->estimate;
  const double ticks = ownTicks(steps);
  if (timed->probed > 0) return ticks * (timed->probed / (timed->probed + timed->own));
  return ticks < steps->estimate.expected ? ticks : steps->estimate.expected;
}

static void addEstimate(sunTimerNodeRecord* node) {
  sunTimerNodeRecord* parent = sunTimerParent(node);
  if (node->estimate.expected > 0) {
    const double share = node->estimate.expected / node->steps->estimate.expected;
    node->estimate.added += (sunTimerTicks)(share * probedTicks(node->steps));
  }
  node->reading.ticks += node->estimate.added;
  if (!parent->live.timed) parent->estimate.added += node->estimate.added;
}

static void estimateCounted(sunTimerNodeRecord* newest) {
  sunTimerNodeRecord* node = NULL;
  for (node = newest; node; node = node->older) node->estimate = (sunTimerEstimate){0};
  for (node = newest; node; node = node->older) {
    if (isInTimedSteps(node)) addSample(node);
  }
  for (node = newest; node; node = node->older) {
    if (node->live.timed) continue;
    node->estimate.expected = (double)node->reading.calls * meanOwnTicks(node->shown);
    node->steps->estimate.expected += node->estimate.expected;
  }
  for (node = newest; node; node = node->older) {
    if (!node->live.timed) addEstimate(node);
  }
}

sunTimerNodeRecord* sunTimerEstimateTree(const sunTimerView* view) {
  sunTimerNodeRecord* newest = SUNTIMER_LOAD(view->tree->newest);
  for (sunTimerNodeRecord* node = newest; node; node = node->older) node->reading.inside = 0;
  /* Children come first, so that a parent is at least as recent. */
  for (sunTimerNodeRecord* node = newest; node; node = node->older) {
    const sunTimerTicks inside = node->reading.inside;
    node->reading = sunTimerTotalsOf(view, node);
    node->reading.inside = inside;
    if (node->reading.ticks < inside) node->reading.ticks = inside;
    if (node->older) sunTimerParent(node)->reading.inside += node->reading.ticks;
  }
  estimateCounted(newest);
  return newest;
}
