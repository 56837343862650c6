/* The verb `run`. */
#include "run.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "guard/guard.h"
#include "launch/launch.h"
#include "notes.h"
#include "tool.h"
#include "write/write.h"

static const char help[] =
    "Usage: suntimer run [-o FILE]... -- COMMAND [ARGUMENT...]\n\n"
    "Runs a program with the instrumented SUNDIALS in place of the shared libraries that it was\n"
    "linked with, prints the report on stderr, and passes on the program's exit status. The two\n"
    "builds must agree in release, precision, index size and MPI setting.\n\n"
    "  -o, --output FILE  also write FILE; its extension gives the format:\n"
    "                     .json, .txt, .csv, .html or .cubex\n\n"
    "Example:\n"
    "  suntimer run -o run.json -- ./model input.dat\n";

static int hasTimers(const sunTimerProfile* profile) {
  for (int i = 0; profile && i < profile->location_count; i++) {
    if (profile->locations[i].node_count > 1) return 1;
  }
  return 0;
}

static void explainNothing(const Outcome* outcome) {
  if (outcome->profile) {
    complain("nothing was recorded, though the instrumented libraries were loaded: no solver of "
             "theirs ran, or SUNTIMER_ENABLE is 0");
  } else if (outcome->signal) {
    complain("nothing was recorded: the program was ended by signal %d (%s); with "
             "SUNTIMER_INTERVAL=SECONDS it saves its results as it goes",
             outcome->signal, strsignal(outcome->signal));
  } else {
    complain("nothing was recorded. The program may have a static link to SUNDIALS, use another "
             "release, have a fixed run path (DT_RPATH), or have left through _exit; or it does "
             "not use SUNDIALS");
  }
}

/* Returns the exit status of writing. */
static int report(const Outcome* outcome, const char* const* outputs, int output_count) {
  int status = EXIT_OK;
  if (!hasTimers(outcome->profile)) {
    explainNothing(outcome);
    for (int i = 0; i < output_count; i++) complain("%s was not written", outputs[i]);
    return status;
  }
  for (int i = 0; i < output_count; i++) status |= writeRun(outcome->profile, outputs[i]);
  sunTimerWriteText(outcome->profile, stderr);
  if (outcome->signal) {
    complain("the program was ended by signal %d (%s), so the report may lack its last part",
             outcome->signal, strsignal(outcome->signal));
  }
  return status;
}

/* A long run must not end in a file that cannot be written. */
static int checkOutput(const char* path) {
  sunTimerFile file;
  if (checkRunFormat(path) || checkWritten(path, sunTimerFileOpen(&file, path))) return EXIT_USAGE;
  sunTimerFileClose(&file, SUNTIMER_ERR_ARGUMENT); /* discards it */
  return EXIT_OK;
}

static int runAndReport(char* const* command, const char* const* outputs, int output_count) {
  Launch launch = {.argv = command};
  Outcome outcome;
  int status = launchCommand(&launch, &outcome);
  if (!status && outcome.start_error) {
    char* cause = cannotStart(command[0], outcome.start_error);
    status = complain("%s", cause);
    free(cause);
  } else if (!status) {
    int refused = anyRefusal();
    if (!refused || hasTimers(outcome.profile)) status = report(&outcome, outputs, output_count);
    if (outcome.exit_status) status = outcome.exit_status;
    if (outcome.signal) status = 128 + outcome.signal;
    if (refused) status = EXIT_USAGE;
  }
  int interruption = outcome.signal == outcome.interruption ? outcome.signal : 0;
  freeOutcome(&outcome);
  closeNotes();
  return interruption ? endBySignal(interruption) : status;
}

int verbRun(int argc, char** argv) {
  static const struct option options[] = {
      {"output", required_argument, NULL, 'o'}, {"help", no_argument, NULL, 'h'}, {0}};
  if (argc > 2 && !strcmp(argv[1], GUARD_OPTION)) return answerGuard(argv[2], argv + 3);
  const char* outputs[argc];
  int output_count = 0;
  for (int letter; (letter = nextOption(argc, argv, "+:o:h", options)) != -1;) {
    if (letter == 'h') return fputs(help, stdout) < 0;
    if (letter != 'o' || checkOutput(optarg)) return EXIT_USAGE;
    outputs[output_count++] = optarg;
  }
  if (optind == argc) return complain("run needs a command; see 'suntimer run --help'");

  Build ours;
  const char* obstacle = readOwnBuild(&ours);
  if (obstacle) {
    complain("no library is replaced, as %s; only a program that is linked with an instrumented "
             "SUNDIALS is timed",
             obstacle);
  } else if (replaceLibraries(&ours, argv + optind)) {
    return EXIT_USAGE;
  }
  return runAndReport(argv + optind, outputs, output_count);
}
