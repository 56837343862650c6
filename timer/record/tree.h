/* A thread's call tree: its nodes, and how visits to them begin, end and overlap. */
#ifndef SUNTIMER_TREE_H
#define SUNTIMER_TREE_H

#include "../system/clock.h"
#include "listener.h"
#include "live.h"

enum { SUNTIMER_BUCKETS = 2048 };

/* Who opens a node. */
typedef enum {
  SUNTIMER_NODE_ROOT,
  SUNTIMER_NODE_USER,
  SUNTIMER_NODE_PROBE,
  SUNTIMER_NODE_ENTRY,
  /* Sampling puts one of these between an entry point and its probes. Profiles do not show them. */
  SUNTIMER_NODE_TIMED_STEPS,
  SUNTIMER_NODE_COUNTED_STEPS
} sunTimerNodeKind;

/* What tells a node from its siblings. */
typedef struct {
  sunTimerNodeKind kind;
  int id;
  struct sunTimerLog* log; /* of an entry point's solver, or NULL */
} sunTimerKey;

/* What an open visit has beyond its start. All zero for one that was opened inline. */
typedef struct {
  const void* owner; /* an entry point's frame, or the solver of a probe inside another solver */
  sunTimerTicks earlier; /* the ticks that it had in other nodes, before it moved here */
  int traced;
  /* Starts and probes of the same timer that opened no node, and whose ends are still to come. */
  int unopened_starts, unopened_probes;
  sunTimerTicks unopened_since; /* the latest such start */
} sunTimerVisit;

/* Where a visit began. It counts as a call only there. */
typedef enum {
  SUNTIMER_BEGAN_HERE,
  SUNTIMER_BEGAN_EARLIER,  /* in another node, or before an interruption */
  SUNTIMER_BEGAN_IN_PARENT /* before the fork that made this process */
} sunTimerOrigin;

/* What a jump, or a switch to another coroutine, did to a visit. */
typedef enum {
  SUNTIMER_MISHAP_ABANDONED,
  SUNTIMER_MISHAP_UNCOUNTED,   /* of an entry point: its solver's counters were not read again */
  SUNTIMER_MISHAP_INTERRUPTED, /* of an entry point: it went on later */
  SUNTIMER_MISHAP_COUNT
} sunTimerMishap;

/* A node's figures since the last reset, as totals.c reads them. */
typedef struct {
  sunTimerTicks ticks; /* a running visit included */
  long long calls;     /* likewise */
  long long finished;
  sunTimerTicks running; /* of the visit that is open and counts as a call here */
  sunTimerTicks min, max;
  sunTimerTicks inside; /* the children's ticks */
} sunTimerReading;

/* What estimate.c gathers for a node. */
typedef struct {
  double own, calls; /* in the timed steps, without the children's ticks */
  double probed;     /* for an entry point, the sum of `own` over the probes in them */
  double expected;   /* ticks of the visits that were only counted, going by those */
  sunTimerTicks added;
} sunTimerEstimate;

typedef struct sunTimerNodeRecord sunTimerNodeRecord;
struct sunTimerNodeRecord {
  sunTimerLiveNode live;

  /* The thread's alone. A timer's id is kept wide, so that no id as unsigned equals -1. */
  long long inline_start, inline_stop; /* the id if the user's may take the short way, or -1 */
  unsigned salt;                       /* spreads its children over the hash table */
  sunTimerVisit visit;
  sunTimerNodeRecord *timed_steps, *counted_steps; /* its hidden children, once they are known */
  sunTimerNodeRecord *first_child, *sibling, *chain;
  sunTimerVisit moving; /* its visit, on the way to another node */
  sunTimerNodeRecord* next_moving;

  /* Fixed. */
  sunTimerKey key;
  int depth;
  int outermost;             /* no ancestor has its id */
  int inline_probe;          /* what `live.inline_close` is for a usual visit */
  sunTimerNodeRecord* shown; /* the node that stands for it in a profile: itself, or an older one */
  sunTimerNodeRecord* steps; /* the node of the sampled steps whose fate it shares, or NULL */
  sunTimerNodeRecord* older; /* in the order of creation */

  /* Shared. */
  sunTimerNodeRecord* newer;
  sunTimerOrigin origin; /* of the open visit */
  long long mishaps[SUNTIMER_MISHAP_COUNT];

  /* Locked. */
  sunTimerTicks base_total; /* what resets have taken away */
  long long base_calls;
  sunTimerReading reading;
  sunTimerEstimate estimate;
  int row; /* its index in the profile that is being made */
};

typedef struct {
  sunTimerLive live;

  /* Fixed. */
  int thread;
  int inline_clock;  /* the clock is the one that sunTimerCounter reads */
  int inline_visits; /* and nothing needs to see each visit */
  int traced;
  const sunTimerListener* listener;

  /* Shared. */
  sunTimerTicks reset_at; /* the last reset, or else the root's start; written under the lock */
  unsigned epoch;         /* the resets that the thread has acted on */
  sunTimerNodeRecord* newest;

  /* The thread's alone. */
  sunTimerNodeRecord root;
  int node_count;
  sunTimerTrace* trace;
  sunTimerNodeRecord* buckets[SUNTIMER_BUCKETS];
  int unopened_starts[SUNTIMER_ID_COUNT]; /* as in a visit, for timers that have none open */
} sunTimerTree;

static inline sunTimerNodeRecord* sunTimerTop(const sunTimerTree* tree) {
  return (sunTimerNodeRecord*)tree->live.top;
}

static inline sunTimerNodeRecord* sunTimerParent(const sunTimerNodeRecord* node) {
  return (sunTimerNodeRecord*)node->live.parent;
}

static inline int sunTimerIsHidden(const sunTimerNodeRecord* node) {
  return node->key.kind == SUNTIMER_NODE_TIMED_STEPS ||
         node->key.kind == SUNTIMER_NODE_COUNTED_STEPS;
}

static inline sunTimerTicks sunTimerNow(const sunTimerTree* tree) {
  return SUNTIMER_LIKELY(tree->inline_clock) ? sunTimerCounter() : sunTimerClockNow();
}

/* The ticks of a visit so far that no reset has taken away. */
static inline sunTimerTicks sunTimerKept(const sunTimerTree* tree, sunTimerTicks start,
                                         sunTimerTicks now) {
  return sunTimerSince(sunTimerLater(start, SUNTIMER_PEEK(tree->reset_at)), now);
}

/* The chain of a node's children with this id. The one that was looked up last comes first. */
static inline sunTimerNodeRecord** sunTimerBucket(sunTimerTree* tree,
                                                  const sunTimerNodeRecord* parent, int id) {
  return &tree->buckets[(parent->salt + (unsigned)id) % SUNTIMER_BUCKETS];
}

/* Makes the open visit of a node end through sunTimerTreeClose, which sees to its sunTimerVisit. */
static inline void sunTimerNodeSetUnusual(sunTimerNodeRecord* node) {
  node->live.inline_close = SUNTIMER_NO_INLINE_CLOSE;
  node->inline_stop = -1;
}

/* Gives a zeroed tree its root, which is not yet open. */
void sunTimerTreeStart(sunTimerTree* tree);

/* Clears what no baseline can take away: the extremes and the mishaps. */
void sunTimerTreeForget(sunTimerTree* tree);

/* The top node's child for a visit that is about to begin, or NULL after a warning. */
sunTimerNodeRecord* sunTimerTreeChild(sunTimerTree* tree, sunTimerKey key);

/* Decides whether the visit that is about to begin goes in the trace. */
void sunTimerTreeTrace(sunTimerTree* tree, sunTimerNodeRecord* node);

/* Opens a child of the top node, other than a hidden one. */
static inline void sunTimerTreeOpen(sunTimerTree* tree, sunTimerNodeRecord* node,
                                    sunTimerTicks now) {
  if (SUNTIMER_UNLIKELY(tree->traced)) sunTimerTreeTrace(tree, node);
  sunTimerLivePush(&tree->live, &node->live, now);
}

/* Ends the visit to an open node, and returns all its ticks. Visits above it go on under its
 * parent.
 */
sunTimerTicks sunTimerTreeClose(sunTimerTree* tree, sunTimerNodeRecord* node, sunTimerTicks now);

/* The same for an entry point's node or a hidden one, with the usual case inline. */
static inline void sunTimerTreeCloseFrequent(sunTimerTree* tree, sunTimerNodeRecord* node,
                                             sunTimerTicks now) {
  const sunTimerTicks ticks = now - node->live.start;
  if (SUNTIMER_LIKELY(sunTimerTop(tree) == node && node->origin == SUNTIMER_BEGAN_HERE &&
                      !node->visit.traced && sunTimerLiveIsUsual(&node->live, ticks))) {
    node->visit.owner = NULL;
    if (node->key.id != SUNTIMER_NO_ID) tree->live.last[node->key.id] = ticks;
    sunTimerLivePop(&tree->live, &node->live, ticks, 1);
  } else {
    sunTimerTreeClose(tree, node, now);
  }
}

/* Lets a visit that was closed in the node `from` go on under the top node, as no new call. */
void sunTimerTreeContinue(sunTimerTree* tree, const sunTimerNodeRecord* from,
                          const sunTimerVisit* visit, sunTimerTicks now);

/* As the process ends: puts the visits that are still open in the trace. */
void sunTimerTreeTraceOpenVisits(const sunTimerTree* tree);

/* The innermost open node of a kind since the innermost entry point, with this id; or NULL. */
sunTimerNodeRecord* sunTimerTreeFind(const sunTimerTree* tree, sunTimerNodeKind kind, int id);

#endif
