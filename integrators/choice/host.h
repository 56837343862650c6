/* What the choice needs from its host. driver/ defines these for drivers, and the preload library
 * for unchanged programs. */
#ifndef SUNTIMER_CHOICE_HOST_H
#define SUNTIMER_CHOICE_HOST_H

#ifdef _MSC_VER
#define CHOICE_THREAD_LOCAL __declspec(thread)
#else
#define CHOICE_THREAD_LOCAL __thread
#endif

/* Words in the messages of every release's library for drivers, by which it is recognized. */
#define CHOICE_DRIVERS_ORIGIN "the driver's choice of solver"

struct sunTimerAttachment;

/* A callback gets only the program's user data, so the host says whose turn it is. `matrix` is the
 * one that a Jacobian callback got, and NULL in a preconditioner. */
struct sunTimerAttachment* sunTimerHostAttachment(void* matrix);

/* Tells the user, in one line, why something that was asked for cannot be done. */
void sunTimerHostRefuse(const char* cause);

#endif
