/* Completes tune's folder, and prints the verdict that `compare` gives on it. */
#include <math.h>
#include <stdlib.h>

#include "command.h"
#include "compare/analysis/analysis.h"
#include "compare/formats/formats.h"
#include "shell_words.h"
#include "source_lines.h"
#include "stages.h"

static const char* whyKeep(const Search* search) {
  if (!*search->problem.package) return "this run has no solver that could be changed";
  if (search->experiment->interruption) return "nothing was clearly faster so far";
  if (search->experiment->candidate_count > 1)
    return "nothing that was tried is clearly faster and as accurate";
  return search->untried ? "nothing else was tried" : "no other set-up suits this problem";
}

static char* restOfRunCommand(const Search* search) {
  const Probes probes = search->experiment->launching.probes;
  char *text = NULL, *line = commandLine(search->argv);
  if (probes != PROBES_AUTO) append(&text, "--probes %s ", probesName(probes));
  append(&text, "-- %s", line);
  free(line);
  return text;
}

static int saveTuning(const Search* search) {
  const Experiment* experiment = search->experiment;
  const int is_rescued = search->own_trouble && search->baseline;
  char* command = restOfRunCommand(search);
  const Tuning tuning = {.command = command,
                         .by = measureName(experiment->by),
                         .allow_solver_failures = experiment->allow_solver_failures,
                         .why_keep = whyKeep(search),
                         .untried = search->untried,
                         .own_trouble = search->own_trouble,
                         .rescuer = is_rescued ? search->baseline->name : NULL,
                         .pruned = search->parts ? search->pruned->name : NULL,
                         .parts = search->parts,
                         .remarks = search->remarks};
  const int status = writeTuning(experiment->folder, &tuning);
  free(command);
  return status;
}

static void putVerdict(Search* search, const Runs* runs) {
  Comparison comparison = analyse(runs, NAN);
  writeComparisonOutcome(&comparison, stdout);
  if (comparison.recommended >= 0) {
    const Configuration* winner = &comparison.configurations[comparison.recommended];
    const Behaviour run = describeRun(&search->problem, winner->profile);
    putSourceLines(&search->problem, winner->name, &run);
  } else if (search->own_trouble) {
    noteStatus(search, EXIT_FAILED);
  }
  freeComparison(&comparison);
}

void putAdvice(Search* search) {
  const Experiment* experiment = search->experiment;
  Runs runs;
  noteStatus(search, loadResults(experiment, hasResults, &runs));
  if (!search->status) noteStatus(search, saveTuning(search));
  if (!search->status) noteStatus(search, readTuning(experiment->folder, &runs.tuning));
  if (!search->status && !search->own_trouble &&
      (search->baseline->is_out || runs.configurations->failure)) {
    complain("the program's own solver failed in a later run, so nothing can be held against it");
    noteStatus(search, EXIT_FAILED);
  }
  if (!search->status) putVerdict(search, &runs);
  freeRuns(&runs);
}
