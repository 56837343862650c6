/* The verb `tune`. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "advice.h"
#include "command.h"
#include "launch/run_folder.h"
#include "search.h"
#include "sweep/grid.h"
#include "sweep/plan_options.h"
#include "sweep/results.h"

static const char help[] =
    "Usage: suntimer tune [OPTION...] -- COMMAND...\n\n"
    "Finds the fastest linear solver that gives the right answer, with no change to the program.\n"
    "It runs the command many times: as it is, with tighter tolerances for a reference, once with\n"
    "each candidate, and then the best in turn. Ctrl-C ends it with what is finished.\n\n"
    "  --budget SECONDS         the limit for all runs (20 times the program's own, or 60)\n"
    "  -o, --output DIR         keep the runs in this new or empty folder, as a sweep does\n"
    "  --by solver|wall|TIMER   the time to rank by (solver)\n" JUDGING_HELP "\n"
    "Example:\n"
    "  suntimer tune -- ./model\n"
    "  suntimer tune --budget 600 -o runs -- python ignition.py\n";

/* Returns the exit status. After --help the plan has no candidate. */
static int readOptions(int argc, char** argv, Plan* plan, double* budget) {
  static const struct option options[] = {{"budget", required_argument, NULL, 'B'},
                                          JUDGING_OPTIONS,
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  for (int letter; (letter = nextOption(argc, argv, "+:o:h", options)) != -1;) {
    if (letter == 'h') return fputs(help, stdout) < 0;
    if (letter != 'B') {
      if (readJudgingOption(letter, plan)) return EXIT_USAGE;
    } else if (!parseNumber(optarg, "s", budget) || *budget <= 0) {
      return complain("--budget takes seconds, such as 600, not '%s'", optarg);
    }
  }
  if (optind == argc) return complain("tune needs a command after --; see 'suntimer tune --help'");
  if (plan->folder && !*plan->folder) return complain("-o needs the name of a folder");
  return expandGrid(&(Grid){0}, argv + optind, argc - optind, plan);
}

/* A new folder for a tune without -o, or NULL after a complaint. */
static char* makeTemporaryFolder(void) {
  char* root = localRoot();
  char* folder = formatted("%s/suntimer-tune-XXXXXX", root);
  if (!mkdtemp(folder)) {
    complain("%s: cannot write: %s", root, strerror(errno));
    free(folder);
    folder = NULL;
  }
  free(root);
  return folder;
}

static int tune(Plan* plan, double budget, int* interruption) {
  char* temporary = plan->folder ? NULL : makeTemporaryFolder();
  if (temporary) plan->folder = temporary;
  if (!plan->folder || prepareFolder(plan->folder)) {
    removeRunFolder(temporary);
    return EXIT_USAGE;
  }
  puts("This runs the program many times, with other solvers and tolerances. Any file that it\n"
       "writes is written again by each run.\n");
  Search search = {.plan = plan, .budget = budget};
  int status = runSearch(&search);
  if (!status && search.contestants->runs) status = putAdvice(&search);
  fflush(stdout);
  *interruption = search.interruption;
  freeSearch(&search);

  if (*interruption) {
    complain("interrupted; the finished runs are in %s", plan->folder);
  } else if (status == EXIT_FAILED) {
    complain("the program's output is in %s/" OWN_SOLVER, plan->folder);
  } else {
    removeRunFolder(temporary);
    return status;
  }
  free(temporary);
  return status;
}

int verbTune(int argc, char** argv) {
  Plan plan = {.checks_accuracy = 1, .by = {.kind = MEASURE_SOLVER}};
  double budget = 0;
  int interruption = 0, status = readOptions(argc, argv, &plan, &budget);
  if (!status && plan.candidate_count) status = tune(&plan, budget, &interruption);
  freePlan(&plan);
  return interruption ? endBySignal(interruption) : status;
}
