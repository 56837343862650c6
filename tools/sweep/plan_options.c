/* Reads the options of `sweep`. */
#include "plan_options.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "compare/runs.h"
#include "folder.h"
#include "grid.h"

enum { DEFAULT_REPEATS = 10, MAX_REPEATS = 10000, HELP_GIVEN = -1 };

static const char help[] =
    "Usage: suntimer sweep [--solver LIST] [-L NAME LIST]... [OPTION...] -o DIR -- COMMAND...\n\n"
    "Runs the command with every combination of the lists, in turn and in shuffled order, and\n"
    "compares them. A crash, a time-out, a solver's failure, a missed --require or a far less\n"
    "accurate solution cannot win. Lists are comma-separated. No shell is involved.\n\n"
    "  --solver LIST            solvers by name, such as own, klu or spgmr+ilu\n"
    "  --tolerances LIST        factors on the program's tolerances\n"
    "  -L NAME LIST             values that replace {NAME} in the command\n"
    "  -o, --output DIR         a new or empty folder; it gets a folder for each configuration\n"
    "  --repeat N               timed runs of each configuration (10)\n"
    "  --warmup N               untimed runs before those (1)\n"
    "  --timeout SECONDS        the limit for one run (none)\n"
    "  --no-reference           make no run with tighter tolerances to check the solutions by\n"
    "  --by wall|solver|TIMER   the time to rank by (wall)\n" JUDGING_HELP "\n"
    "Example:\n"
    "  suntimer sweep --solver own,klu,spgmr+ilu --tolerances 1,0.1,0.01 -o runs -- ./model\n"
    "  suntimer sweep -L pre none,ilu,amg -o runs -- mpirun -n 4 ./model --pre={pre}\n";

static int readCount(const char* option, int least, int* count) {
  double value = 0;
  if (!parseNumber(optarg, "", &value) || value != floor(value) || value < least ||
      value > MAX_REPEATS)
    return complain("%s takes a whole number from %d to %d, not '%s'", option, least, MAX_REPEATS,
                    optarg);
  *count = (int)value;
  return EXIT_OK;
}

int readJudgingOption(int letter, Plan* plan) {
  switch (letter) {
  case 'o': plan->folder = optarg; return EXIT_OK;
  case 'b': return parseMeasure(optarg, &plan->by);
  case 'q':
    plan->requirements =
        need(sunTimerGrow(plan->requirements, plan->requirement_count, sizeof(Requirement)));
    return readRequirement(optarg, &plan->requirements[plan->requirement_count++]);
  case 'a': plan->allow_solver_failures = 1; return EXIT_OK;
  default: return readLaunchOption(letter, optarg, &plan->launching);
  }
}

static int readOption(int letter, int argc, char** argv, Plan* plan, Grid* grid) {
  switch (letter) {
  case 's': return addAxis(grid, AXIS_SOLVER, "solver", optarg);
  case 'T': return addAxis(grid, AXIS_TOLERANCE, "tolerance", optarg);
  case 'L':
    if (optind == argc || strcmp(argv[optind], "--") == 0 || strcmp(argv[optind], "-o") == 0)
      return complain("-L takes a name and then a list, as in -L size 10,20");
    return addAxis(grid, AXIS_TEXT, optarg, argv[optind++]);
  case 'r': return readCount("--repeat", 1, &plan->repeats);
  case 'w': return readCount("--warmup", 0, &plan->warmups);
  case 't':
    if (parseNumber(optarg, "s", &plan->timeout) && plan->timeout > 0) return EXIT_OK;
    return complain("--timeout takes seconds, such as 60 or 0.5, not '%s'", optarg);
  case 'n': plan->checks_accuracy = 0; return EXIT_OK;
  case 'h': fputs(help, stdout); return HELP_GIVEN;
  default: return readJudgingOption(letter, plan);
  }
}

int readPlan(Plan* plan, int argc, char** argv) {
  static const struct option options[] = {{"solver", required_argument, NULL, 's'},
                                          {"tolerances", required_argument, NULL, 'T'},
                                          {"repeat", required_argument, NULL, 'r'},
                                          {"warmup", required_argument, NULL, 'w'},
                                          {"timeout", required_argument, NULL, 't'},
                                          {"no-reference", no_argument, NULL, 'n'},
                                          JUDGING_OPTIONS,
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  *plan = (Plan){.repeats = DEFAULT_REPEATS, .warmups = 1, .checks_accuracy = 1};
  Grid grid = {0};
  int status = EXIT_OK;
  for (int letter; !status && (letter = nextOption(argc, argv, "+:L:o:h", options)) != -1;)
    status = readOption(letter, argc, argv, plan, &grid);

  if (!status && optind == argc)
    status = complain("sweep needs a command after --; see 'suntimer sweep --help'");
  if (!status && !(plan->folder && *plan->folder))
    status = complain("sweep needs -o DIR before the command, which starts at '%s'", argv[optind]);
  if (!status) status = expandGrid(&grid, argv + optind, argc - optind, plan);
  if (!status && plan->candidate_count * plan->repeats > MAX_RUN_FILES)
    status = complain("that would be more runs than the limit of %d", MAX_RUN_FILES);
  if (!status && !plan->candidates->solver && !plan->candidates->tolerance_factor)
    plan->checks_accuracy = 0;
  freeGrid(&grid);
  return status == HELP_GIVEN ? EXIT_OK : status;
}

void freePlan(Plan* plan) {
  for (int i = 0; i < plan->candidate_count; i++) {
    free(plan->candidates[i].name);
    free(plan->candidates[i].folder);
    free(plan->candidates[i].solver);
    freeList(plan->candidates[i].argv);
  }
  for (int i = 0; i < plan->requirement_count; i++) free(plan->requirements[i].name);
  free(plan->candidates);
  free(plan->requirements);
}
