/* What a solver and its entry points hold for the recorder. */
#ifndef SUNTIMER_HANDLE_H
#define SUNTIMER_HANDLE_H

#include "../notes/package.h"

typedef enum {
  SUNTIMER_ENTRY_STEPS, /* takes steps in time */
  SUNTIMER_ENTRY_SOLVE, /* solves without steps */
  SUNTIMER_ENTRY_QUERY, /* may be called from the solver's callbacks, and never counts as failed */
  SUNTIMER_ENTRY_OUTER  /* only calls other entry points, which see to counters and resumption */
} sunTimerEntryKind;

/* An entry point. */
typedef struct {
  const char* name;
  const sunTimerPackage* package;
  sunTimerEntryKind kind;
  int id; /* shared; 0 until it is first reached */
} sunTimerSite;

typedef enum {
  SUNTIMER_OUTSIDE,          /* of any entry point */
  SUNTIMER_INSIDE_RECORDED,  /* or left by a jump, which nobody has told the solver */
  SUNTIMER_INSIDE_UNRECORDED /* in a call that began while recording was off */
} sunTimerSolverState;

/* What the next call that takes steps is to the one before it. */
typedef enum {
  SUNTIMER_NEXT_IS_FIRST,
  SUNTIMER_NEXT_CONTINUES,
  SUNTIMER_NEXT_RESTARTS,
  SUNTIMER_NEXT_RESUMES /* after the package's resumable failure, which is then none */
} sunTimerNextCall;

/* A solver's way back to its step size after a restart. */
typedef struct {
  double h, h_to_regain; /* the last step size, and the one before the last restart */
  int steps_left;        /* that may still count towards that restart */
} sunTimerRecovery;

/* The recorder's part of a solver. It belongs to the thread that is using the solver. */
typedef struct {
  sunTimerSolverState state;
  sunTimerNextCall next_call;

  /* Both NULL unless the state is SUNTIMER_INSIDE_RECORDED. */
  struct sunTimerLive* live;
  struct sunTimerFrame* frame; /* of its innermost entry point */

  sunTimerRecovery recovery;
  unsigned epoch; /* of the last call; what it left unfinished lapses with a reset */
  struct sunTimerFailureCount* failure; /* where the failure is counted that a call would resume */
} sunTimerHandle;

/* One call of an entry point, on its own stack frame. */
typedef struct {
  sunTimerHandle* handle;
  struct sunTimerFrame* frame; /* NULL if it is not recorded */
  unsigned long serial;        /* the frame's; another once that has been given up */
  /* What the handle goes back to. */
  sunTimerSolverState outer_state;
  struct sunTimerLive* outer_live;
  struct sunTimerFrame* outer_frame;
} sunTimerEntry;

#endif
