/* What a watch remembers. Only its thread touches this, but for `shown`. */
#ifndef SUNTIMER_WATCH_STATE_H
#define SUNTIMER_WATCH_STATE_H

#include <stdint.h>

#include "series.h"
#include "subset.h"
#include "views.h"

/* A sign for other threads. They may see its words at different ages, and never wait. */
typedef struct {
  long long count, component, lead;
  uint64_t t, value; /* the bits of doubles */
} sunTimerShownSign;

/* What an attempt at a step showed. */
typedef struct {
  const void* solver; /* NULL for none */
  double start, h, error;
  int retries; /* from the same start, of those that were looked at */
} sunTimerLook;

typedef struct sunTimerWatchState {
  sunTimerShownSign shown[SUNTIMER_SIGN_COUNT];

  sunTimerSign signs[SUNTIMER_SIGN_COUNT];
  long long attempts;  /* so far, as of the last look */
  long long skip_then; /* what attempts_to_skip was set to then */
  long long last_inspection, next_inspection;
  uint32_t random;
  int wants_retry;
  int attempts_to_wait; /* for one whose error can be seen, to complete the last inspection */
  sunTimerLook last;
  int calls_to_check; /* for values that are not finite */
  int has_seen_call;
  int is_backward, has_end;   /* as of the last look */
  double end;                 /* the stop time, or else that of the next output */
  const void* forward_solver; /* of the last attempt that was seen to go forward in time */
  sunTimerSubset subset;
  int starts_huge; /* then huge values are the model's own */

  const void* followed;    /* the solver whose series is being taken, or NULL */
  sunTimerSign inspection; /* the component, time and weight of that series */
  int asks_algebraic, error_is_small;
  int seeks_roughest, follows_roughest; /* the one series, and then a second */
  double predicted_residual;            /* at the first call of the present attempt; -1 before it */
  sunTimerSeries series;
} sunTimerWatchState;

/* The watch's state, made if it is new; NULL without memory, which also puts the watch to rest. */
sunTimerWatchState* sunTimerWatchStateOf(sunTimerWatch* watch);

/* From the thread that owns the watch: starts afresh. */
void sunTimerWatchForget(sunTimerWatch* watch);

/* From any thread: fills all SUNTIMER_SIGN_COUNT signs, but for the names of their components. */
void sunTimerWatchCopy(const sunTimerWatch* watch, sunTimerSign* signs, int rank);

/* Adds a sign whose `count`, `t`, `component` and `value` are set. */
void sunTimerWatchNote(sunTimerWatchState* state, sunTimerSignKind kind, sunTimerSign sign);

/* Counts one event, or takes one back that blamed no component. */
void sunTimerWatchNoteEvent(sunTimerWatchState* state, sunTimerSignKind kind, double t,
                            long long component, double value);
void sunTimerWatchTakeBack(sunTimerWatchState* state, sunTimerSignKind kind);

#endif
