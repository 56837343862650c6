/* The suntimer command: finds the verb that is asked for, and hands over to it. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "solver_help.h"
#include "version.h"
#include "write/write.h"

static const struct {
  const char* name;
  int (*run)(int argc, char** argv);
  const char* purpose;
} verbs[] = {
    {"run", verbRun, "time a program that uses SUNDIALS, with no change to its source"},
    {"attach", verbAttach, "look into a process that is already running"},
    {"report", verbReport, "show a run file, or convert it to CSV, HTML or CUBE"},
    {"compare", verbCompare, "say which of several runs is the fastest, and why"},
    {"sweep", verbSweep, "try solvers or other settings in turn, and compare them"},
    {"tune", verbTune, "find the fastest solver that gives the right answer"},
    {"merge", verbMerge, "join the run files of ranks, or add up executions"},
    {"listing", verbListing, "show how often each statement ran"},
    {"trace", verbTrace, "show the order in which statements ran"},
};
enum { VERB_COUNT = sizeof verbs / sizeof *verbs };

static void putHelp(FILE* stream) {
  fputs("Usage: suntimer VERB [ARGUMENT...]\n\n"
        "Shows where a SUNDIALS solve spent its time, and which solver would be faster.\n\n",
        stream);
  for (int i = 0; i < VERB_COUNT; i++)
    fprintf(stream, "  %-9s%s\n", verbs[i].name, verbs[i].purpose);
  fputs("\n'suntimer VERB --help' explains a verb, 'suntimer help solvers' lists the names for\n"
        "--solver, and 'suntimer --version' gives the version.\n\n"
        "Example:\n"
        "  suntimer run -o run.json -- ./model\n"
        "  suntimer report run.json -o run.html\n",
        stream);
}

static int runVerb(int argc, char** argv) {
  for (int i = 0; i < VERB_COUNT; i++) {
    if (strcmp(argv[0], verbs[i].name) == 0) return verbs[i].run(argc, argv);
  }
  return complain("'%s' is not a verb; 'suntimer --help' lists them", argv[0]);
}

static int dispatch(int argc, char** argv) {
  if (strcmp(argv[0], "--version") == 0) {
    puts("suntimer " SUNTIMER_VERSION);
    return EXIT_OK;
  }
  if (strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0 ||
      strcmp(argv[0], "help") == 0) {
    if (argc > 1 && strcmp(argv[1], "solvers") == 0) {
      putSolverHelp();
      return EXIT_OK;
    }
    if (argc > 1) return runVerb(2, (char*[]){argv[1], (char[]){"--help"}, NULL});
    putHelp(stdout);
    return EXIT_OK;
  }
  return runVerb(argc, argv);
}

static void doNothing(int number) { (void)number; }

/* Lets a write to a closed pipe, or past the limit on a file's size, fail with an error. Unlike
 * SIG_IGN, a handler is not passed on to the programs that the command starts. */
static void surviveFailedWrites(void) {
  static const int numbers[] = {SIGPIPE, SIGXFSZ};
  const struct sigaction action = {.sa_handler = doNothing, .sa_flags = SA_RESTART};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    struct sigaction inherited;
    sigaction(numbers[i], NULL, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(numbers[i], &action, NULL);
  }
}

int main(int argc, char** argv) {
  sunTimerSetCubeMirror(getenv("SUNTIMER_CUBE_MIRROR"));
  surviveFailedWrites();
  if (argc < 2) {
    putHelp(stderr);
    return EXIT_USAGE;
  }
  int status = dispatch(argc - 1, argv + 1);
  if (status == HELP_GIVEN) status = EXIT_OK;
  if (fflush(stdout) == 0 && !ferror(stdout)) return status;
  if (errno == EPIPE) return EXIT_USAGE; /* a reader such as `head` has seen enough */
  return complain("standard output: %s", strerror(errno));
}
