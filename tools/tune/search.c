/* Adds, ranks and picks the candidates of a search. */
#include "search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "experiment/names.h"

int isOver(const Search* search) { return search->status || search->experiment->interruption; }

void noteStatus(Search* search, int status) {
  if (!search->status) search->status = status;
}

void addRemark(Search* search, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char* sentence = formattedList(format, arguments);
  va_end(arguments);
  if (!search->remarks || !strstr(search->remarks, sentence))
    append(&search->remarks, "%s\n", sentence);
  free(sentence);
}

void remarkOnFinding(Search* search, const sunTimerFinding* finding) {
  /* The advice of a finding with a command leads up to that, which may be tune itself. */
  if (*finding->command) {
    addRemark(search, "%s. %s", finding->title, finding->evidence);
  } else {
    addRemark(search, "%s. %s %s", finding->title, finding->evidence, finding->advice);
  }
  if (strcmp(finding->kind, "stopped_short") == 0 && search->problem.is_in_cantera)
    addRemark(search, "In Cantera that limit is the ReactorNet's max_steps, as in net.max_steps.");
}

Candidate* addSolver(Search* search, char* name) {
  if (!search->observations)
    search->observations = need(calloc(MAX_CANDIDATES, sizeof(Observation)));
  return addCandidate(search->experiment,
                      (Candidate){.name = name, .solver = name, .argv = search->argv});
}

Candidate* findSolver(const Search* search, const char* name) {
  const Experiment* experiment = search->experiment;
  for (int i = 0; i < experiment->candidate_count; i++) {
    if (strcmp(experiment->candidates[i].name, name) == 0) return &experiment->candidates[i];
  }
  return NULL;
}

Observation* observationOf(const Search* search, const Candidate* candidate) {
  return &search->observations[candidate->place];
}

void observe(Search* search, const Candidate* candidate, const Trial* trial) {
  Observation* seen = observationOf(search, candidate);
  const Judgement* judgement = &trial->judgement;
  const double error =
      isnan(judgement->result_error) ? judgement->solution_error : judgement->result_error;
  seen->seconds = measuredSeconds(search->experiment->by, trial);
  seen->span = furthestSpan(&trial->answer.solution);
  seen->excess = judgement->is_same_work ? error / judgement->limit : NAN;
  seen->is_refused = trial->outcome.refusal || trial->is_not_as_asked;
  if (trial->outcome.profile)
    seen->behaviour = describeRun(&search->problem, trial->outcome.profile);
}

int canWin(const Candidate* candidate) {
  return hasResults(candidate) && !candidate->is_inaccurate;
}

Candidate* shorterTwin(const Search* search, const Candidate* candidate) {
  const uint64_t hash = observationOf(search, candidate)->behaviour.counters_hash;
  Candidate* twin = NULL;
  for (int i = 0; hash && !twin && i < partCount(candidate->name); i++) {
    char *part = partOf(candidate->name, i), *name = nameWithoutPart(candidate->name, i);
    Candidate* shorter = name && showsInCounters(part) ? findSolver(search, name) : NULL;
    if (shorter && canWin(shorter) &&
        observationOf(search, shorter)->behaviour.counters_hash == hash)
      twin = shorter;
    free(part);
    free(name);
  }
  return twin;
}

static int isContender(const Search* search, const Candidate* candidate) {
  return canWin(candidate) &&
         isNoSlowerAsWhole(candidate->least_wall, search->baseline->least_wall);
}

const Candidate* bestSoFar(const Search* search) {
  const Experiment* experiment = search->experiment;
  const Candidate* best = search->baseline;
  for (int i = 0; i < experiment->candidate_count; i++) {
    const Candidate* other = &experiment->candidates[i];
    if (isContender(search, other) && other->least_measured < best->least_measured) best = other;
  }
  return best;
}

Candidate* leaderFor(const Search* search, const Proposal* proposal) {
  const Experiment* experiment = search->experiment;
  Candidate* leader = NULL;
  for (int i = 0; i < experiment->candidate_count; i++) {
    Candidate* other = &experiment->candidates[i];
    const Evidence evidence = {&search->problem, &observationOf(search, other)->behaviour};
    if (!canWin(other) || (proposal && !isSuited(proposal, &evidence))) continue;
    if (!leader ||
        (isContender(search, other) && isGain(other->least_measured, leader->least_measured)))
      leader = other;
  }
  return leader;
}

int isAllowed(const Search* search, const char* change) {
  return search->experiment->demands.accepted_error > 0 || !givesUpAccuracy(change);
}

const char* cureToTry(Search* search, const sunTimerFinding* finding) {
  const char* cure = finding->cure;
  if (!*cure) return NULL;
  if (!isAllowed(search, cure)) {
    addRemark(search,
              "The finding \"%s\" has the cure %s, which gives up some accuracy. Tune tries that "
              "only with --accuracy, such as --accuracy 1e-3.",
              finding->title, cure);
    return NULL;
  }
  const size_t own_length = strlen(OWN_SOLVER);
  return strncmp(cure, OWN_SOLVER ":", own_length + 1) == 0 ? cure + own_length : cure;
}

const char* moreSteps(const Behaviour* run) {
  const double near_a_million = 1e5;
  if (run->is_kinsol) return ":num_max_iters=10000";
  return run->steps < near_a_million ? ":max_num_steps=1000000" : ":max_num_steps=1000000000";
}

void freeSearch(Search* search) {
  free(search->observations);
  free(search->parts);
  free(search->remarks);
}
