/* Attaches a choice to a backward problem.
 *
 * That has an integrator of its own, which takes the settings and answers the queries. But only the
 * setters that end in B give a callback the forward state and the driver's user data. */
#ifndef SUNTIMER_CHOICE_BACKWARD_H
#define SUNTIMER_CHOICE_BACKWARD_H

#include "choice/host.h"
#include "driver.h"

/* How those setters name a backward problem. */
typedef struct {
  void* forward;
  int which;
} sunTimerBackward;

/* The one that this thread is attaching to. */
extern CHOICE_THREAD_LOCAL sunTimerBackward sunTimerAttachingTo;

/* As sunTimerChoiceAttach. `integrator_of` is SUNDIALS' function for a backward problem's own. */
int sunTimerChoiceAttachBackward(SUNTimerChoice choice, const sunTimerLinkedPackage* package,
                                 sunTimerBackward backward,
                                 void* (*integrator_of)(void* forward, int which),
                                 const char* text);

#endif
