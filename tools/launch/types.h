/* What a run of the user's command is given, and what comes of it. */
#ifndef SUNTIMER_LAUNCH_TYPES_H
#define SUNTIMER_LAUNCH_TYPES_H

#include "live/state.h"
#include "options.h"
#include "profile/profile.h"
#include "texts.h"

#define STDOUT_LOG "stdout.log"
#define STDERR_LOG "stderr.log"

/* Something to do in the command's new process, before the program replaces it. */
typedef struct {
  int (*function)(void* context); /* returns 0, or an errno that stops the start; NULL for none */
  void* context;
} Prelude;

/* Is shown how far the run has got, while it goes on. */
typedef struct {
  /* NULL for none. Where the launch has a log, true ends the run as its timeout would. */
  int (*look)(void* context, const RunState* state);
  /* NULL for none. Called if a run without a log goes on after a signal that should end it. */
  void (*outlives_signal)(void* context, const RunState* state, pid_t pid);
  void* context;
  double seconds; /* between two looks */
} Observer;

typedef struct {
  char* const* argv; /* found on PATH, and started with no shell */
  LaunchOptions options;
  const char* solver; /* for SUNTIMER_SOLVER; NULL leaves that variable as it is */
  Texts settings;     /* NAME=value for this run's environment */

  /* With a log folder the run is one of many, all alike and apart: it prints to the two logs there,
   * gets this process's standard input from its start, and leaves no process behind. With NULL it
   * shares this process's streams and process group, as under a shell, and the targets in
   * SUNTIMER_OUTPUT are written too. */
  const char* log;
  double timeout;  /* seconds after which the run is ended; 0 for none. Needs a log. */
  double grace;    /* seconds between the request to end and SIGKILL; 0 for the default */
  Prelude prelude; /* needs a log; its time is not the run's */
  Observer observer;
} Launch;

typedef struct {
  int start_error; /* the errno with which the program could not be started, or 0 */
  int exit_status, signal;
  int timed_out;
  int interruption; /* the SIGINT, SIGTERM, SIGHUP or SIGQUIT that this process got, or 0 */
  double seconds;   /* from start to end */

  sunTimerProfile** parts; /* one for each process that wrote a run file */
  int part_count;
  int unreadable;           /* the number of run files that readRun has complained about */
  int unfinished;           /* the number of processes that timed something and saved not all */
  int last_seen;            /* of those, the ones whose parts were read while they ran, */
  double unseen_seconds;    /* up to this long before the end */
  sunTimerProfile* profile; /* all parts joined, with `seconds` as wall time; NULL without any */

  char* refusal;       /* why a process refused the run, which then has failed; or NULL */
  char* unrecorded;    /* if no timer was recorded, the cause that was found; else NULL */
  int is_out_of_reach; /* that cause is a SUNDIALS which the probes cannot time */
  char* static_copy;   /* the file that holds it, if it is static; else NULL */
} Outcome;

#endif
