/* The recorder's data that the inline probes touch.
 *
 * A recorder belongs to one thread, which alone writes it. Members marked "shared" are read by
 * snapshots on other threads, and so go through system/atomic.h. */
#ifndef SUNTIMER_LIVE_H
#define SUNTIMER_LIVE_H

#include "../profile/builtin.h"
#include "../profile/timeline.h"
#include "../system/atomic.h"
#include "../system/counter.h"

/* Ids: the classic timers, the user's numbered ones, the further built-in ones, the named ones. */
enum {
  SUNTIMER_FIRST_FURTHER = 128,
  SUNTIMER_FIRST_NAMED = 256,
  SUNTIMER_MAX_NAMED = 4096,
  SUNTIMER_MAX_ENTRY_POINTS = 64,
  SUNTIMER_ID_COUNT = SUNTIMER_FIRST_NAMED + SUNTIMER_MAX_NAMED + SUNTIMER_MAX_ENTRY_POINTS
};

static __inline int sunTimerBuiltinId(int builtin) {
  return builtin < SUNTIMER_CLASSIC_COUNT
             ? builtin
             : builtin - SUNTIMER_CLASSIC_COUNT + SUNTIMER_FIRST_FURTHER;
}

/* A call path. At most one visit to it is open at a time, so it holds that visit's state too. */
typedef struct sunTimerLiveNode sunTimerLiveNode;
struct sunTimerLiveNode {
  /* Shared. The figures are those of finished visits. */
  sunTimerTicks start, total, min, max;
  long long calls;
  sunTimerLiveNode* parent;
  long long mark;     /* SUNTIMER_BY_PROBE, or the id of a visit that the user started */
  long long user_key; /* the id if SUNTimer_Start may open it, else SUNTIMER_BY_PROBE */
  unsigned salt;      /* spreads its children over the hash table */
  int key;            /* the id, with SUNTIMER_KEY_ bits */

  /* An open visit that has moved here because a timer around it was stopped. */
  int continued; /* shared */
  sunTimerTicks carried;
  sunTimerLiveNode* origin;

  /* Starts during visit number `ghost_visit` that opened no node, and whose stops are to come. */
  int ghosts;
  long long ghost_visit;
  sunTimerTicks ghost_start;

  int id, index, depth, outermost, traced;
  struct sunTimerLog* log;                        /* of an entry point's solver */
  sunTimerTicks split_seen[SUNTIMER_SPLIT_COUNT]; /* the part already on the solver's timeline */
  sunTimerLiveNode *first_child, *sibling, *chain;
  sunTimerLiveNode* next; /* shared; in the order of creation */

  /* What a reset took away. These two belong to whoever holds the state lock. */
  sunTimerTicks base_total;
  long long base_calls;

  sunTimerLiveNode* probed[SUNTIMER_BUILTIN_COUNT]; /* the children that inline probes may open */
};

/* The steps of an open entry point that are not yet on its timeline. */
typedef struct {
  sunTimerTicks attempt;  /* when the latest attempt began */
  sunTimerTicks deadline; /* they go on the timeline after this, or once t leaves the bounds */
  double low, high;
  double t, h, h_min, h_max;
  long long steps, order_sum;
  int ramp; /* the steps that may still count towards a restart */
} sunTimerSteps;

typedef struct {
  sunTimerLiveNode* top; /* shared; the open visits are this node and its ancestors */
  const unsigned* mode;  /* changes with each reset, and when recording is switched */
  unsigned fast_mode;    /* the value of *mode under which inline code may open a visit */
  int inline_clock;
  sunTimerSteps* steps;                  /* of the innermost open entry point */
  sunTimerTicks last[SUNTIMER_ID_COUNT]; /* each timer's last finished visit */
} sunTimerLive;

/* Opens a child of the top node. */
static __inline void sunTimerLivePush(sunTimerLive* live, sunTimerLiveNode* node,
                                      sunTimerTicks now) {
  SUNTIMER_POKE(node->start, now);
  SUNTIMER_STORE(live->top, node);
}

/* Closes the top node. The order of the stores keeps a snapshot from counting a visit twice. */
static __inline void sunTimerLivePop(sunTimerLive* live, sunTimerLiveNode* node,
                                     sunTimerTicks ticks, int calls) {
  SUNTIMER_STORE(live->top, node->parent);
  SUNTIMER_STORE(node->total, node->total + ticks);
  SUNTIMER_STORE(node->calls, node->calls + calls);
}

/* Whether a visit is neither a new extreme nor, after a step back of the clock, negative. */
static __inline int sunTimerLiveIsUsual(const sunTimerLiveNode* node, sunTimerTicks ticks) {
  return ticks >= node->min && ticks <= node->max;
}

#endif
