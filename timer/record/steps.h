/* What an entry point's steps add to its solver's log: the timeline, rejections and restarts.
 *
 * Unless it says otherwise, a function is for the innermost open frame, and leaves the solver
 * alone.
 */
#ifndef SUNTIMER_STEPS_H
#define SUNTIMER_STEPS_H

#include "frame.h"

/* After a frame's node has opened, and before it closes. The frame may be of any kind. */
void sunTimerStepsBegin(sunTimerFrame* frame, sunTimerTicks now);
void sunTimerStepsEnd(sunTimerFrame* frame, sunTimerTicks now);

/* Before sunTimerStepsBegin: the solver has been initialized anew. */
void sunTimerStepsRestart(sunTimerFrame* frame);

/* Begins an attempt, after filing the step before it if that is due. May read the solver. */
void sunTimerStepsAttempt(sunTimerFrame* frame);

void sunTimerStepsReject(sunTimerFrame* frame, sunTimerCause cause);

/* Puts the waiting steps of all open frames, from `top` outwards, where a snapshot finds them. */
void sunTimerStepsPublish(sunTimerTree* tree, sunTimerFrame* top);

/* Drops all work that was waiting before a reset. `top` may be NULL. */
void sunTimerStepsForget(sunTimerTree* tree, sunTimerFrame* top, sunTimerTicks now);

#endif
