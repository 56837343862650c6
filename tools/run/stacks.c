/* Joins stack samples to the outcome of a run. */
#include "stacks.h"

#include <stdlib.h>

#include "command.h"
#include "shell_words.h"
#include "stacks/places.h"

static int isStripped(const Outcome* outcome) {
  return outcome->static_copy && !namesSolver(outcome->static_copy);
}

static char* whyUntimed(const Outcome* outcome, int has_solver_frames) {
  if (!has_solver_frames && isStripped(outcome)) {
    return formatted("%s holds a static copy of SUNDIALS and is stripped of its names, so the time "
                     "cannot be split; link it without -s, and do not strip it",
                     outcome->static_copy);
  }
  return formatted("no call was timed, so all figures are estimates: %s", outcome->unrecorded);
}

char* takeStacks(Sampler* sampler, char* const* command, Outcome* outcome) {
  if (!outcome->profile) {
    outcome->profile = untimedProfile(outcome->seconds);
    outcome->profile->complete = !outcome->signal;
  }
  char* line = commandLine(command); /* the report may hand it on to py-spy */
  sunTimerFactSetText(outcome->profile, &outcome->profile->meta, "command", line);
  free(line);
  const Sampled sampled = finishSampler(sampler, outcome->profile);
  if (outcome->start_error) return NULL;
  if (!sampled.count) return formatted("the command ran too briefly for a stack sample");
  if (!outcome->unrecorded) return NULL;
  return whyUntimed(outcome, sampled.has_solver_frames);
}

void recommendStacks(char* const* command, Outcome* outcome) {
  if (!outcome->unrecorded || !outcome->is_out_of_reach) return;
  char* line = commandLine(command);
  append(&outcome->unrecorded, ". %s: suntimer run --stacks -- %s",
         isStripped(outcome) ? "It is stripped of its names; if you link it without -s and do not "
                               "strip it, this estimates where its time goes"
                             : "This estimates where its time goes",
         line);
  free(line);
}
