/* SUNDIALS as a driver links it. */
#ifndef SUNTIMER_CHOICE_LINKED_H
#define SUNTIMER_CHOICE_LINKED_H

#include "choice/attachment.h"

/* A sunTimerFinder over the functions that are linked. */
sunTimerCallback sunTimerLinkedFind(const void* unused, const char* name);

/* Lets sunTimerHostAttachment find an attachment in its callbacks. Returns -1 without memory. */
int sunTimerLinkedTrack(sunTimerAttachment* attachment);

#endif
