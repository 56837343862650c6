/* The verb `tune`. */
#include <stdio.h>

#include "command.h"
#include "experiment/options.h"
#include "stages.h"

static const char help[] =
    "Usage: suntimer tune [OPTION...] -- COMMAND...\n\n"
    "Finds the fastest solver, method and settings that give the right answer, with no change to\n"
    "the program. If a solve fails, it looks for a set-up that succeeds. It runs the command many\n"
    "times: as it is, with tighter tolerances for a reference, once with each candidate, and then\n"
    "the best in turn. Ctrl-C ends it with what is finished.\n\n"
    "  --budget SECONDS         the limit for all runs (20 times the program's own, or 60)\n"
    "  --first SECONDS          tune on as much of the run as the program does in this time\n"
    "  -o, --output DIR         keep the runs in this new or empty folder, as a sweep does\n"
    "  --by solver|wall|TIMER   the time to rank by (solver)\n" EXPERIMENT_HELP "\n"
    "Example:\n"
    "  suntimer tune -- ./model\n"
    "  suntimer tune --budget 600 -o runs -- python ignition.py\n";

/* Finding the part, running it, and its reference take about that many, before any candidate. */
static const double least_parts_in_budget = 5;

static int readSeconds(const char* option, int example, double* seconds) {
  if (parseNumber(optarg, "s", seconds) && *seconds > 0) return EXIT_OK;
  return complain("%s takes seconds, such as %d, not '%s'", option, example, optarg);
}

/* Returns the exit status. */
static int readOptions(int argc, char** argv, Search* search) {
  Experiment* experiment = search->experiment;
  static const struct option options[] = {{"budget", required_argument, NULL, 'B'},
                                          {"first", required_argument, NULL, 'F'},
                                          EXPERIMENT_OPTIONS,
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  for (int letter; (letter = nextOption(argc, argv, "+:o:h", options)) != -1;) {
    if (letter == 'h') return giveHelp(help);
    const int status = letter == 'B'   ? readSeconds("--budget", 600, &experiment->budget)
                       : letter == 'F' ? readSeconds("--first", 10, &search->first_seconds)
                                       : readExperimentOption(letter, experiment);
    if (status) return status;
  }
  if (experiment->budget && experiment->budget < least_parts_in_budget * search->first_seconds) {
    return complain("--budget must be at least %g times --first, to leave time for several runs",
                    least_parts_in_budget);
  }
  if (optind == argc) return complain("tune needs a command after --; see 'suntimer tune --help'");
  if (experiment->folder && !*experiment->folder) return complain("-o needs the name of a folder");
  search->argv = argv + optind;
  return EXIT_OK;
}

static int tune(Search* search) {
  Experiment* experiment = search->experiment;
  if (beginExperiment(experiment, search->argv)) return EXIT_USAGE;
  puts("This runs the program many times, with other solvers and tolerances.");
  puts(experiment->view ? "Your files stay as they are: what a run writes is thrown away.\n"
                        : "Any file that it writes is written again by each run.\n");
  Candidate* own = addSolver(search, formatted(OWN_SOLVER));
  if (search->first_seconds) findFirstPart(search, own);
  if (!isOver(search)) runOwn(search, own);
  if (search->baseline) {
    explore(search);
    lookAgain(search);
    prune(search);
  }
  if (search->baseline || search->own_trouble) putchar('\n');
  if (search->baseline) runFinal(search);
  if (!search->status && (search->baseline || search->own_trouble)) putAdvice(search);
  fflush(stdout);
  if (search->status == EXIT_FAILED && !experiment->interruption)
    complain("the program's output is in %s", own->folder);
  return search->status;
}

int verbTune(int argc, char** argv) {
  Experiment experiment = {
      .checks_accuracy = 1, .changes_solvers = 1, .group_count = 1, .by = {.kind = MEASURE_SOLVER}};
  Search search = {.experiment = &experiment};
  int status = readOptions(argc, argv, &search);
  if (!status) status = tune(&search);
  freeSearch(&search);
  return endExperiment(&experiment, status);
}
