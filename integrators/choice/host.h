/* What the choice needs from its host. driver/ defines these for drivers, and the preload library
 * for unchanged programs. */
#ifndef SUNTIMER_CHOICE_HOST_H
#define SUNTIMER_CHOICE_HOST_H

#ifdef _MSC_VER
#define CHOICE_THREAD_LOCAL __declspec(thread)
#else
#define CHOICE_THREAD_LOCAL __thread
#endif

/* Tells the user, in one line, why something that was asked for cannot be done. */
void sunTimerHostRefuse(const char* cause);

/* The library for drivers calls this as it is loaded, if the preload library is there to define it.
 * The program then chooses its solvers itself, and those that it does not choose stay its own. */
void SUNTimer_DriverChooses(void);

/* Only the preload library sees enough of a program to change its method, iteration, table or
 * tolerances. Under such a name the driver attaches the linear solver and then calls this, and the
 * preload library does the rest and labels the run. */
void SUNTimer_DriverHasAttached(void);

#endif
