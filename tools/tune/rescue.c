/* Looks for a name under which a failing program succeeds, shortens it, and confirms its answer
 * with a run under tighter tolerances. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "experiment/names.h"
#include "first_run.h"
#include "lines.h"
#include "profile/figures.h"
#include "stages.h"
#include "tolerances.h"

/* One cause may hide another, but seldom more than this many. */
enum { MOST_CURES_IN_ROW = 4 };

/* The parts of the time left: for a finding's cure, for a mere guess, and for the confirmation. */
static const double cure_share = 0.3, guess_share = 0.1, confirming_share = 0.8;

/* The last step of a run that failed may have passed the end by this part of the span. */
static const double overshoot = 0.05;

/* Errors add up over the steps, so the first looser tolerance is this part of the accepted error.
 * The others follow from it by these factors. */
static const double first_margin = 1e-3, looser_step = 10, tighter_step = 0.01;
enum { MOST_FACTORS = 4 };

/* Findings of a fault in the model, or in what the program asks of the solver. */
static const char* const faults[] = {"non_finite", "backward_in_time", "output_too_close"};

typedef struct {
  Search* search;
  const Trial* failed; /* the run of the program's own solver */
  double share;        /* of the time left, for the next run */
} Rescue;

/* A candidate, with its first run while that is a success which is not yet confirmed. */
typedef struct {
  Candidate* candidate;
  Trial trial;
  int has_succeeded;
} Attempt;

/* Why a run that ended well has only failed more quietly; or NULL. */
static const char* quietFailure(const Rescue* rescue, const Attempt* attempt) {
  const Solution *own = &rescue->failed->answer.solution, *now = &attempt->trial.answer.solution;
  const Behaviour* run = &observationOf(rescue->search, attempt->candidate)->behaviour;
  if (now->failed_count) return "a solve still fails, though the program goes on";
  if (findingOf(run, "stopped_short")) return "the program gives up before its end";
  if (now->solve_count < own->solve_count - own->failed_count ||
      furthestSpan(now) < (1 - overshoot) * furthestSpan(own))
    return "it ends without an error, but before the place where own had its trouble";
  return NULL;
}

static void judgeAttempt(Rescue* rescue, Attempt* attempt, double limit) {
  Search* search = rescue->search;
  Trial* trial = &attempt->trial;
  observe(search, attempt->candidate, trial);
  if (trial->outcome.timed_out) {
    observationOf(search, attempt->candidate)->cut_after = limit;
    giveUp(search, attempt->candidate, formatted("cut off after %s", SUNTIMER_SECONDS(limit)));
    return;
  }
  const char* quiet = trial->failure ? NULL : quietFailure(rescue, attempt);
  if (quiet) trial->failure = formatted("%s", quiet);
  attempt->has_succeeded = !trial->failure;
  if (attempt->has_succeeded) return;
  noteStatus(search, keepTrial(search->experiment, attempt->candidate, trial));
  putOutLine(attempt->candidate->name, trial->failure);
}

/* Takes over the name. The candidate is NULL unless it is a new one, and has run. The caller frees
 * the trial in any case. */
static Attempt attemptName(Rescue* rescue, char* name) {
  Search* search = rescue->search;
  Experiment* experiment = search->experiment;
  /* What takes longer than a run that was cut off is not known to be better. */
  const double own_limit = search->observations->cut_after;
  const double limit =
      fmin(rescue->share * secondsLeft(experiment), own_limit ? own_limit : INFINITY);
  const int is_new = name && !findSolver(search, name) && !isOver(search);
  /* A finding's cure may be far faster than the run that failed. */
  const int may_be_quick = own_limit || rescue->share == cure_share;
  const int has_time = limit > (may_be_quick ? 0 : rescue->failed->outcome.seconds / 2);
  Attempt attempt = {0};
  search->untried += is_new && !has_time;
  if (!is_new || !has_time) {
    free(name);
    return attempt;
  }
  attempt.candidate = addSolver(search, name);
  noteStatus(search, runTrial(experiment, attempt.candidate, limit, NULL, &attempt.trial));
  if (!isOver(search)) judgeAttempt(rescue, &attempt, limit);
  return attempt;
}

/* Leaves out each part that the success does not need. */
static void shorten(Rescue* rescue, Attempt* success) {
  for (int part = 0; part < partCount(success->candidate->name); part++) {
    Attempt shorter = attemptName(rescue, nameWithoutPart(success->candidate->name, part));
    if (!shorter.has_succeeded) {
      freeTrial(&shorter.trial);
      continue;
    }
    giveUp(rescue->search, success->candidate,
           formatted("succeeds, but so does %s", shorter.candidate->name));
    freeTrial(&success->trial);
    *success = shorter;
    part = -1;
  }
}

/* Why the reference does not confirm the success, newly allocated; or NULL. */
static char* whyUnconfirmed(const Experiment* experiment, const Candidate* candidate) {
  const Reference* reference = experiment->references;
  const int only_disagrees = reference->factor && !reference->second_opinion && !reference->own.gap;
  if (reference->failure && only_disagrees)
    return formatted("a run with tighter tolerances gives another answer");
  if (reference->failure) return formatted("%s", reference->failure);
  if (reference->factor >= 1) return formatted("no run with tighter tolerances succeeds");
  if (!givesUpAccuracy(candidate->name)) return NULL;
  /* Here its own error must not widen the limit. */
  const Difference exact = {.rtol = reference->own.rtol};
  const Judgement judgement = judge(&experiment->demands, &exact, &reference->own);
  return judgement.is_accurate ? NULL : formatted("%s", judgement.remark);
}

static void confirm(Search* search, Attempt* success) {
  Experiment* experiment = search->experiment;
  Candidate* candidate = success->candidate;
  const double limit = fmax(confirming_share * secondsLeft(experiment), 1e-3);
  noteStatus(search, makeReferenceFor(experiment, candidate, &success->trial, limit));
  char* doubt = whyUnconfirmed(experiment, candidate);
  if (doubt) {
    giveUp(search, candidate, formatted("succeeds, but is not confirmed: %s", doubt));
    free(doubt);
    return;
  }
  noteStatus(search, keepTrial(experiment, candidate, &success->trial));
  if (success->trial.failure) {
    putOutLine(candidate->name, success->trial.failure);
    return;
  }
  search->baseline = candidate;
  putRunLine(candidate->name, candidate->least_measured, candidate->first_error, "succeeds");
  putReference(experiment);
}

static int goesOn(const Rescue* rescue) {
  return !rescue->search->baseline && !isOver(rescue->search);
}

static void tryCuresOf(Rescue* rescue, const Candidate* failed, int depth);

/* A mere guess that fails is followed up only if it has got further than the program's own. */
static int isWorthFollowing(const Rescue* rescue, const Attempt* attempt) {
  const Solution *own = &rescue->failed->answer.solution, *now = &attempt->trial.answer.solution;
  return rescue->share == cure_share || now->solve_count > own->solve_count ||
         furthestSpan(now) >= (1 + overshoot) * furthestSpan(own);
}

/* Takes over the name. `depth` is the number of changes that led to it. True if its run succeeded,
 * whether or not that was confirmed. */
static int tryRemedy(Rescue* rescue, char* name, int depth) {
  Attempt attempt = attemptName(rescue, name);
  const int has_succeeded = attempt.has_succeeded;
  if (has_succeeded) {
    shorten(rescue, &attempt);
    confirm(rescue->search, &attempt);
  } else if (attempt.candidate && depth < MOST_CURES_IN_ROW && isWorthFollowing(rescue, &attempt)) {
    tryCuresOf(rescue, attempt.candidate, depth);
  }
  freeTrial(&attempt.trial);
  return has_succeeded;
}

static void tryCuresOf(Rescue* rescue, const Candidate* failed, int depth) {
  const Behaviour* run = &observationOf(rescue->search, failed)->behaviour;
  int lifts_limit = 0;
  for (int i = 0; i < run->findings.count && goesOn(rescue); i++) {
    const char* cure = cureToTry(rescue->search, &run->findings.items[i]);
    if (!cure || changesNothing(cure, run)) continue;
    lifts_limit |= strstr(cure, ":max_num_steps=") != NULL;
    tryRemedy(rescue, changedName(failed->name, cure), depth + 1);
  }
  if (run->ran_out_of_steps && !lifts_limit && goesOn(rescue))
    tryRemedy(rescue, changedName(failed->name, moreSteps(run)), depth + 1);
}

/* Goes tighter from a run that is too inaccurate, and looser from one that still fails. */
static void tryLooserTolerances(Rescue* rescue, const char* key) {
  if (!mayLoosen(rescue->search)) return;
  const double loosest = factorForAccuracy(rescue->search);
  double factor = fmax(first_margin * loosest, looser_step);
  for (int i = 0; i < MOST_FACTORS && factor > 1 && factor <= loosest && goesOn(rescue); i++) {
    const int has_succeeded = tryRemedy(rescue, nameWithFactor(OWN_SOLVER, key, factor), 1);
    factor *= has_succeeded ? tighter_step : looser_step;
  }
}

/* No name of a finding's can say by how much, since that depends on --accuracy. */
static void loosenWhatIsTooTight(Rescue* rescue) {
  const Behaviour* own = &rescue->search->problem.own;
  if (findingOf(own, "sensitivity_noise")) tryLooserTolerances(rescue, "sensitivity_tolerance");
  if (findingOf(own, "tight_tolerance")) tryLooserTolerances(rescue, "tolerance");
}

static void tryRemedies(Rescue* rescue) {
  const Search* search = rescue->search;
  const Evidence evidence = {&search->problem, &search->problem.own};
  rescue->share = guess_share;
  tryLooserTolerances(rescue, "tolerance");
  for (const Proposal* remedy = remedies; remedy->change && goesOn(rescue); remedy++) {
    if (isSuited(remedy, &evidence) && isAllowed(search, remedy->change))
      tryRemedy(rescue, changedName(OWN_SOLVER, remedy->change), 1);
  }
}

static const sunTimerFinding* faultOfModel(const Behaviour* run) {
  const sunTimerFinding* fault = NULL;
  for (size_t i = 0; i < sizeof faults / sizeof *faults && !fault; i++)
    fault = findingOf(run, faults[i]);
  return fault;
}

static void explainFailure(Search* search) {
  const Behaviour* own = &search->problem.own;
  const sunTimerFinding* fault = faultOfModel(own);
  if (fault) {
    addRemark(search, "No setting helps, since the fault lies in the model or its driver.");
    remarkOnFinding(search, fault);
    return;
  }
  for (int i = 0; i < own->findings.count; i++) {
    const sunTimerFinding* finding = &own->findings.items[i];
    if (finding->solver >= 0) remarkOnFinding(search, finding);
  }
  if (search->observations->cut_after && !search->first_seconds)
    addRemark(search,
              "If the program is only long, --first SECONDS tunes on the start of its run.");
  remarkOnTightTolerances(search);
}

void rescue(Search* search, const Trial* failed) {
  Rescue rescue = {.search = search, .failed = failed, .share = cure_share};
  putHeading(search->experiment->by);
  putOutLine(OWN_SOLVER, failed->failure);
  loosenWhatIsTooTight(&rescue);
  tryCuresOf(&rescue, search->experiment->candidates, 0);
  if (goesOn(&rescue)) tryRemedies(&rescue);
  if (!search->baseline) explainFailure(search);
}
