/* The verb `sweep`: rounds of one run per configuration, each in a new order, then the comparison.
 */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "command.h"
#include "compare/analysis/analysis.h"
#include "compare/formats/formats.h"
#include "experiment/experiment.h"
#include "experiment/options.h"
#include "grid.h"

enum { DEFAULT_REPEATS = 10, MAX_REPEATS = 10000 };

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
    "  --by wall|solver|TIMER   the time to rank by (wall)\n" EXPERIMENT_HELP "\n"
    "Example:\n"
    "  suntimer sweep --solver own,klu,spgmr+ilu --tolerances 1,0.1,0.01 -o runs -- ./model\n"
    "  suntimer sweep -L pre none,ilu,amg -o runs -- mpirun -n 4 ./model --pre={pre}\n";

typedef struct {
  Experiment experiment;
  Grid grid;
  char** command; /* that of the first configuration */
  double timeout; /* of one run; 0 for none */
} Plan;

static int readCount(const char* option, int least, int* count) {
  double value = 0;
  if (!parseNumber(optarg, "", &value) || value != floor(value) || value < least ||
      value > MAX_REPEATS)
    return complain("%s takes a whole number from %d to %d, not '%s'", option, least, MAX_REPEATS,
                    optarg);
  *count = (int)value;
  return EXIT_OK;
}

static int readOption(int letter, int argc, char** argv, Plan* plan) {
  Grid* grid = &plan->grid;
  switch (letter) {
  case 's': return addAxis(grid, AXIS_SOLVER, "solver", optarg);
  case 'T': return addAxis(grid, AXIS_TOLERANCE, "tolerance", optarg);
  case 'L':
    if (optind == argc || strcmp(argv[optind], "--") == 0 || strcmp(argv[optind], "-o") == 0)
      return complain("-L takes a name and then a list, as in -L size 10,20");
    return addAxis(grid, AXIS_TEXT, optarg, argv[optind++]);
  case 'r': return readCount("--repeat", 1, &plan->experiment.repeats);
  case 'w': return readCount("--warmup", 0, &plan->experiment.warmups);
  case 't':
    if (parseNumber(optarg, "s", &plan->timeout) && plan->timeout > 0) return EXIT_OK;
    return complain("--timeout takes seconds, such as 60 or 0.5, not '%s'", optarg);
  case 'n': plan->experiment.checks_accuracy = 0; return EXIT_OK;
  default: return readExperimentOption(letter, &plan->experiment);
  }
}

/* Returns the exit status. */
static int readPlan(Plan* plan, int argc, char** argv) {
  static const struct option options[] = {{"solver", required_argument, NULL, 's'},
                                          {"tolerances", required_argument, NULL, 'T'},
                                          {"repeat", required_argument, NULL, 'r'},
                                          {"warmup", required_argument, NULL, 'w'},
                                          {"timeout", required_argument, NULL, 't'},
                                          {"no-reference", no_argument, NULL, 'n'},
                                          EXPERIMENT_OPTIONS,
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  *plan = (Plan){.experiment = {.repeats = DEFAULT_REPEATS, .warmups = 1, .checks_accuracy = 1}};
  Experiment* experiment = &plan->experiment;
  for (int letter; (letter = nextOption(argc, argv, "+:L:o:h", options)) != -1;) {
    if (letter == 'h') return giveHelp(help);
    if (readOption(letter, argc, argv, plan)) return EXIT_USAGE;
  }
  if (optind == argc)
    return complain("sweep needs a command after --; see 'suntimer sweep --help'");
  if (!experiment->folder || !*experiment->folder)
    return complain("sweep needs -o DIR before the command, which starts at '%s'", argv[optind]);
  if (expandGrid(&plan->grid, argv + optind, experiment)) return EXIT_USAGE;
  if (experiment->candidate_count * experiment->repeats > MAX_RUN_FILES)
    return complain("that would be more runs than the limit of %d", MAX_RUN_FILES);
  plan->command = experiment->candidates->argv;
  experiment->changes_solvers =
      experiment->candidates->solver || experiment->candidates->tolerance_factor;
  if (!experiment->changes_solvers) experiment->checks_accuracy = 0;
  const int has_demands = experiment->demands.patterns.count || experiment->demands.accepted_error;
  if (!has_demands || experiment->checks_accuracy) return EXIT_OK;
  return complain("--result and --accuracy need a reference run: give --solver or "
                  "--tolerances, and not --no-reference");
}

/* A reference takes more steps, and so gets this many times the limit of --timeout. */
static const double reference_slowdown = 4;

static int runCandidate(Experiment* experiment, Candidate* candidate, double timeout) {
  Trial trial;
  int status = runTrial(experiment, candidate, timeout, NULL, &trial);
  if (!status && !experiment->interruption) status = keepTrial(experiment, candidate, &trial);
  freeTrial(&trial);
  return status;
}

static int runRounds(Experiment* experiment, double timeout) {
  int status = EXIT_OK;
  for (int i = 0; i < experiment->warmups + experiment->repeats; i++) {
    Round round = shuffledRound(experiment);
    for (Candidate* candidate; !status && (candidate = nextInRound(experiment, &round));)
      status = runCandidate(experiment, candidate, timeout);
  }
  return status;
}

static int makeReferences(Experiment* experiment, double timeout) {
  int status = EXIT_OK;
  for (int i = 0; i < experiment->group_count && !status && !experiment->interruption; i++)
    status = makeReference(experiment, i, NULL, timeout);
  return status;
}

/* Says why accuracy was not judged, if anything of the group finished. */
static void explainUnjudged(const Experiment* experiment, int group) {
  const char* cause = experiment->references[group].failure;
  if (experiment->references[group].doubt) complain("%s", experiment->references[group].doubt);
  for (int i = 0; i < experiment->candidate_count && cause; i++) {
    const Candidate* candidate = &experiment->candidates[i];
    if (candidate->group != group || !hasResults(candidate)) continue;
    if (experiment->group_count > 1) {
      complain("accuracy could not be judged for %s: %s", candidate->name, cause);
    } else {
      complain("accuracy could not be judged: %s", cause);
    }
    return;
  }
}

static int isStarted(const Candidate* candidate) { return candidate->is_started; }

static int compareResults(const Experiment* experiment) {
  Runs runs;
  int status = loadResults(experiment, isStarted, &runs);
  if (!status && runs.count) {
    Comparison comparison = analyse(&runs, NAN);
    writeComparisonText(&comparison, stdout);
    if (ranked(&comparison, runs.count - 1)->failure) status = EXIT_FAILED;
    freeComparison(&comparison);
  }
  freeRuns(&runs);
  return status;
}

static int sweep(Experiment* experiment, char* const* command, double timeout) {
  int status = beginExperiment(experiment, command);
  if (!status && experiment->checks_accuracy)
    status = makeReferences(experiment, reference_slowdown * timeout);
  if (!status) status = runRounds(experiment, timeout);
  if (status) return status;
  for (int group = 0; experiment->checks_accuracy && group < experiment->group_count; group++)
    explainUnjudged(experiment, group);
  return compareResults(experiment);
}

int verbSweep(int argc, char** argv) {
  Plan plan;
  int status = readPlan(&plan, argc, argv);
  if (!status) status = sweep(&plan.experiment, plan.command, plan.timeout);
  freeGrid(&plan.grid, &plan.experiment);
  return endExperiment(&plan.experiment, status);
}
