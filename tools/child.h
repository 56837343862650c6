/* Runs a program with SUNTIMER_OUTPUT in a private folder, and collects its run files. */
#ifndef SUNTIMER_CHILD_H
#define SUNTIMER_CHILD_H

#include "profile/profile.h"

#define STDOUT_LOG "stdout.log"
#define STDERR_LOG "stderr.log"

typedef struct {
  char* const* argv;   /* found on PATH and started with no shell, in this process's environment */
  const char* scratch; /* where to make the private folder, which all ranks must be able to see */
  const char* also;    /* further targets for SUNTIMER_OUTPUT, or NULL */
  /* With a log folder, the program gets no input, prints to the two logs there and has a process
   * group of its own. With NULL it shares this process's streams and group, as under a shell. */
  const char* log;
  double timeout; /* seconds after which that process group is ended; 0 for none. Needs a log. */
} Launch;

typedef struct {
  int start_error; /* the errno with which the program could not be started, or 0 */
  int exit_status, signal;
  int timed_out;
  int interruption;        /* the SIGINT, SIGTERM, SIGHUP or SIGQUIT that this process got, or 0 */
  double seconds;          /* from start to end */
  sunTimerProfile** parts; /* one for each process that wrote a run file */
  int part_count;
  int unreadable;           /* the number of run files that readRun has complained about */
  sunTimerProfile* profile; /* all parts joined, or NULL without any */
} Outcome;

/* Runs the program to its end and removes the private folder. An interruption is passed on to the
 * program; from the first call on it no longer ends this process. Returns EXIT_OK, or EXIT_USAGE
 * after a complaint that the folder or a log cannot be made. */
int runChild(const Launch* launch, Outcome* outcome);

void freeOutcome(Outcome* outcome);

/* A newly allocated account of a start_error, with a hint where the cause is a shell's habit. */
char* cannotStart(const char* program, int error);

/* Ends this process by an interruption that it had caught, since only then does a shell stop its
 * script. SIGQUIT would dump core, so for that it returns the exit status to use instead. */
int endBySignal(int number);

#endif
