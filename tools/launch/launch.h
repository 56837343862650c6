/* One run of the user's command under the probes, as `run`, `sweep` and `tune` make it. */
#ifndef SUNTIMER_LAUNCH_H
#define SUNTIMER_LAUNCH_H

#include "types.h"

/* Runs the command to its end. Its processes' notes go to stderr, each once in this process's life.
 * An interruption is passed on to the program; from the first call on it no longer ends this
 * process. Returns EXIT_OK, or EXIT_USAGE after a complaint that the run could not be set up. The
 * caller frees the outcome in any case. */
int launchCommand(const Launch* launch, Outcome* outcome);

void freeOutcome(Outcome* outcome);

/* Gives a run's profile its command. That of the first part may be a worker's. */
void nameCommand(char* const* argv, sunTimerProfile* profile);

/* NULL if a process applied a solver by name; else a newly allocated account of why none did. */
char* solverNotApplied(const char* solver, const Outcome* outcome);

/* A newly allocated account of a start_error, with a hint where the cause is a shell's habit. */
char* cannotStart(const char* program, int error);

/* Ends this process by an interruption that it had caught, since only then does a shell stop its
 * script. SIGQUIT would dump core, so for that it returns the exit status to use instead. */
int endBySignal(int number);

#endif
