/* A thread's stack of open entry points. */
#ifndef SUNTIMER_FRAMES_H
#define SUNTIMER_FRAMES_H

#include "../notes/allocate.h"
#include "frame.h"

typedef struct {
  sunTimerTree* tree;
  sunTimerFrame* top;   /* the innermost open one, or NULL */
  uintptr_t stack;      /* its place in the C stack, or UINTPTR_MAX */
  unsigned long clock;  /* gives out serials and turns */
  sunTimerFrame* spare; /* the first of the free ones */
  /* The solver of the last call, if the spare frame is as that call left it; or NULL. */
  const sunTimerHandle* last_solver;
  /* The serial of a call that took up that frame, while no other has come or gone; or 0. */
  unsigned long repeating;
  sunTimerFrame *oldest_suspended, *newest_suspended;
  int suspended_count;
} sunTimerFrames;

/* The frame that the next call will get, or NULL without memory. */
static inline sunTimerFrame* sunTimerFramesSpare(sunTimerFrames* frames) {
  if (SUNTIMER_LIKELY(frames->spare)) return frames->spare;
  frames->spare = sunTimerAllocate(sizeof *frames->spare);
  if (frames->spare) frames->spare->tree = frames->tree;
  return frames->spare;
}

static inline void sunTimerFramesSetTop(sunTimerFrames* frames, sunTimerFrame* frame) {
  sunTimerLive* live = &frames->tree->live;
  frames->top = frame;
  frames->last_solver = NULL;
  frames->repeating = 0;
  frames->stack = frame ? (uintptr_t)frame->stack : UINTPTR_MAX;
  live->solver = frame ? frame->handle : NULL;
  live->watch = frame && frame->log ? &frame->log->watch : NULL;
}

static inline void sunTimerFramesPush(sunTimerFrames* frames, sunTimerFrame* frame) {
  frame->state = SUNTIMER_FRAME_OPEN;
  frame->turn = ++frames->clock;
  frame->outer = frames->top;
  sunTimerFramesSetTop(frames, frame);
}

/* Opens the spare frame for a new call. */
static inline void sunTimerFramesPushSpare(sunTimerFrames* frames) {
  sunTimerFrame* frame = frames->spare;
  frames->spare = frame->outer;
  sunTimerFramesPush(frames, frame);
  frame->serial = frame->turn;
}

static inline void sunTimerFramesPop(sunTimerFrames* frames) {
  sunTimerFramesSetTop(frames, frames->top->outer);
}

/* Takes back a frame that is in no list. */
static inline void sunTimerFramesRelease(sunTimerFrames* frames, sunTimerFrame* frame) {
  frame->state = SUNTIMER_FRAME_FREE;
  frame->serial = 0;
  frame->handle = NULL;
  frame->outer = frames->spare;
  frames->spare = frame;
  frames->last_solver = NULL;
}

/* The frame of a solver's innermost entry point, if this thread still has it; or NULL. */
static inline sunTimerFrame* sunTimerFramesOf(const sunTimerFrames* frames,
                                              const sunTimerHandle* handle) {
  sunTimerFrame* frame = handle->frame;
  return frame && frame->tree == frames->tree && frame->handle == handle ? frame : NULL;
}

/* The next frame around this one with the same solver, or NULL. */
static inline sunTimerFrame* sunTimerFrameSameSolver(const sunTimerFrame* frame) {
  sunTimerFrame* outer = frame->same_solver;
  return outer && outer->handle == frame->handle && outer->serial < frame->serial ? outer : NULL;
}

/* The open node of the top frame, or NULL if it had to move and there was no room. */
static inline sunTimerNodeRecord* sunTimerFramesTopNode(const sunTimerFrames* frames) {
  sunTimerNodeRecord* node = sunTimerTop(frames->tree);
  while (node && SUNTIMER_UNLIKELY(node->visit.owner != frames->top)) node = sunTimerParent(node);
  return node;
}

#endif
