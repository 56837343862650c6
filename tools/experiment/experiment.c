/* Keeps an experiment's candidates, and takes each trial from its start to its run file. */
#include "experiment.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"
#include "launch/hosts.h"
#include "launch/run_folder.h"
#include "results.h"

static int makeFolder(Experiment* experiment) {
  if (experiment->folder) return prepareFolder(experiment->folder);
  char* root = localRoot();
  experiment->temporary_folder = makeTemporaryFolder(root, "suntimer-tune");
  free(root);
  experiment->folder = experiment->temporary_folder;
  return experiment->folder ? EXIT_OK : EXIT_USAGE;
}

static int makeView(Experiment* experiment, char* const* argv) {
  experiment->view = openView(&experiment->private_folders, argv,
                              experiment->launching.shared_folder, experiment->folder);
  if (!experiment->view) return EXIT_USAGE;
  experiment->launching.shared_folder = runFoldersOf(experiment->view);
  return EXIT_OK;
}

int beginExperiment(Experiment* experiment, char* const* argv) {
  experiment->launching.shared_folder = sharedFolderFor(experiment->launching.shared_folder, argv);
  const int has_private_folders = experiment->private_folders.count > 0;
  if (experiment->in_place && has_private_folders)
    return complain("--private adds to the private view, and --in-place does without; give one");
  srandom((unsigned)time(NULL) ^ (unsigned)getpid() << 16);
  experiment->references = need(calloc((size_t)experiment->group_count, sizeof(Reference)));
  experiment->start = secondsNow();
  if (makeFolder(experiment)) return EXIT_USAGE;
  const int wants_view =
      has_private_folders || (experiment->changes_solvers && !experiment->in_place);
  return wants_view ? makeView(experiment, argv) : EXIT_OK;
}

int endExperiment(Experiment* experiment, int status) {
  const int interruption = experiment->interruption;
  fflush(stdout);
  closeView(experiment->view);
  freeList(experiment->private_folders.items);
  if (interruption) complain("interrupted; the finished runs are in %s", experiment->folder);
  if (interruption || status == EXIT_FAILED) {
    free(experiment->temporary_folder);
  } else {
    removeTemporaryFolder(experiment->temporary_folder);
  }
  for (int i = 0; i < experiment->candidate_count; i++) {
    free(experiment->candidates[i].name);
    free(experiment->candidates[i].folder);
  }
  for (int i = 0; experiment->references && i < experiment->group_count; i++)
    freeReference(&experiment->references[i]);
  for (int i = 0; i < experiment->requirement_count; i++) free(experiment->requirements[i].name);
  free(experiment->part_end);
  free(experiment->candidates);
  free(experiment->references);
  free(experiment->requirements);
  freeResultPatterns(&experiment->demands.patterns);
  return interruption ? endBySignal(interruption) : status;
}

Candidate* addCandidate(Experiment* experiment, Candidate candidate) {
  if (!experiment->candidates)
    experiment->candidates = need(calloc(MAX_CANDIDATES, sizeof(Candidate)));
  if (!candidate.folder) candidate.folder = formatted("%s/%s", experiment->folder, candidate.name);
  candidate.least_measured = candidate.least_wall = candidate.first_error = NAN;
  candidate.place = experiment->candidate_count++;
  experiment->candidates[candidate.place] = candidate;
  return &experiment->candidates[candidate.place];
}

static int isFirstRunOfOnlyProgram(const Experiment* experiment, const char* program) {
  for (int i = 0; i < experiment->candidate_count; i++) {
    const Candidate* candidate = &experiment->candidates[i];
    if (candidate->runs || strcmp(candidate->argv[0], program) != 0) return 0;
  }
  return 1;
}

int runTrial(Experiment* experiment, Candidate* candidate, double timeout, const Observer* observer,
             Trial* trial) {
  *trial = (Trial){0};
  if (!candidate->is_started && makeCandidateFolder(experiment, candidate)) return EXIT_USAGE;
  candidate->is_started = 1;
  const int status = makeTrial(experiment, candidate, timeout, observer, trial);
  if (trial->outcome.start_error && isFirstRunOfOnlyProgram(experiment, candidate->argv[0]))
    return refuseProgram(candidate, trial->failure);
  return status;
}

int keepTrial(Experiment* experiment, Candidate* candidate, Trial* trial) {
  if (!trial->failure && experiment->checks_accuracy)
    holdAgainst(experiment, &experiment->references[candidate->group], trial);
  for (int i = 0; i < experiment->requirement_count && !trial->failure; i++)
    trial->failure = missedRequirement(&experiment->requirements[i], &trial->outcome);
  if (trial->failure) candidate->is_out = 1;
  candidate->runs++;
  candidate->seconds += trial->outcome.seconds;
  const int status = writeTrial(experiment, candidate, trial);
  candidate->least_measured =
      fmin(candidate->least_measured, measuredSeconds(experiment->by, trial));
  candidate->least_wall = fmin(candidate->least_wall, trial->outcome.seconds);
  const Judgement* judgement = &trial->judgement;
  if (judgement->is_judged && !judgement->is_accurate) candidate->is_inaccurate = 1;
  if (candidate->runs == 1) {
    candidate->first_error =
        experiment->demands.patterns.count ? judgement->result_error : judgement->solution_error;
  }
  return status;
}

int dropCandidate(Candidate* candidate, char* cause) {
  candidate->is_out = 1;
  const int status = writeCause(candidate->folder, DROPPED_FILE, cause);
  free(cause);
  return status;
}

int hasResults(const Candidate* candidate) { return candidate->runs && !candidate->is_out; }

Round shuffledRound(const Experiment* experiment) {
  Round round = {.left = experiment->candidate_count};
  for (int i = 0; i < round.left; i++) {
    const int other = (int)(random() % (i + 1));
    round.order[i] = round.order[other];
    round.order[other] = i;
  }
  return round;
}

Candidate* nextInRound(const Experiment* experiment, Round* round) {
  while (round->left && !experiment->interruption) {
    Candidate* candidate = &experiment->candidates[round->order[--round->left]];
    if (!candidate->is_out) return candidate;
  }
  return NULL;
}

int loadResults(const Experiment* experiment, int (*isChosen)(const Candidate*), Runs* runs) {
  *runs = (Runs){.allow_solver_failures = experiment->allow_solver_failures, .by = experiment->by};
  char* folders[MAX_CANDIDATES];
  int count = 0;
  for (int i = 0; i < experiment->candidate_count; i++) {
    const Candidate* candidate = &experiment->candidates[i];
    if (isChosen(candidate)) folders[count++] = candidate->folder;
  }
  return loadRuns(runs, folders, count);
}
