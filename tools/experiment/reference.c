/* Makes the runs of a reference, decides whether it can be trusted, and holds trials against it. */
#include "reference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "choice/name/spec.h"
#include "command.h"
#include "compare/runs/repeats.h"
#include "folder.h"
#include "launch/run_folder.h"
#include "names.h"
#include "progress.h"
#include "trial.h"

/* On the tightest tolerances of the candidates. The first may ask for more than a problem can give.
 */
static const double factors[] = {0.01, 0.1};

/* The second is for a SUNDIALS without KLU. */
static const char* const direct_solvers[] = {"klu", "band"};

/* The part of the time that a Krylov solver's reference leaves for a direct one. */
static const double direct_share = 0.3;
/* A second opinion may take this many times as long as the reference, or this many seconds. */
static const double opinion_slowdown = 3, least_opinion_seconds = 3;

/* Even a first-order method needs only 10 times the steps for 100 times the accuracy in each. */
static const double usual_slowdown = 10;
/* For 10 times the accuracy, it needs about this many times. */
static const double milder_slowdown = 3.2;
/* A run that passes both of these has tolerances below its function's noise, and may never end. */
static const double crawl_slowdown = 100, least_crawl_seconds = 10;

enum { MAX_STAND_INS = 4 };

typedef struct {
  Experiment* experiment;
  Reference* reference;
  Candidate own; /* the configuration that stands for the program as it is */
  const Trial* own_trial;
  double tightest; /* of the candidates' factors, or 1 */
  double timeout;  /* infinite for none */
  int status;
} Making;

static int usesKrylov(const sunTimerProfile* profile) {
  for (int i = 0; profile && i < profile->solver_count; i++) {
    const sunTimerMethod* method = sunTimerMethodFind(profile->solvers[i].linear_solver);
    if (method && method->kind == CHOICE_KRYLOV) return 1;
  }
  return 0;
}

static int isOver(const Making* making) {
  return making->status || making->experiment->interruption;
}

static double timeLeft(const Making* making) {
  return making->timeout - making->reference->seconds;
}

/* Runs the program in a scratch folder. The caller frees the trial. True if it ended well. */
static int run(Making* making, const char* solver, double factor, double limit, Trial* trial) {
  *trial = (Trial){0};
  /* A direct solver needs the settings without which a stand-in for the program's own fails. */
  char* changed = making->own.solver && solver != making->own.solver
                      ? changedName(making->own.solver, solver)
                      : NULL;
  const Candidate candidate = {.name = (char[]){"the reference"},
                               .folder = makeRunFolder(NULL),
                               .solver = changed ? changed : solver,
                               .tolerance_factor = factor,
                               .argv = making->own.argv};
  making->status = candidate.folder ? makeTrial(making->experiment, &candidate,
                                                isinf(limit) ? 0 : fmax(limit, 1e-3), NULL, trial)
                                    : EXIT_USAGE;
  making->reference->seconds += trial->outcome.seconds;
  removeTemporaryFolder(candidate.folder);
  free(changed);
  return !isOver(making) && !trial->failure;
}

static void setFailure(Reference* reference, char* failure) {
  free(reference->failure);
  reference->failure = failure;
}

static void noteFailedRun(Reference* reference, const Trial* trial) {
  if (trial->outcome.timed_out) {
    setFailure(reference,
               formatted("the reference run was cut off after %.3g s", trial->outcome.seconds));
  } else {
    setFailure(reference, formatted("the reference run failed: %s",
                                    trial->failure ? trial->failure : "it was interrupted"));
  }
}

/* Takes over the trial's answer. */
static void adopt(Making* making, Trial* trial, double factor) {
  Reference* reference = making->reference;
  freeAnswer(&reference->answer);
  reference->answer = trial->answer;
  trial->answer = (Answer){0};
  reference->factor = factor;
  reference->own = differenceFrom(&reference->answer, &making->own_trial->answer);
  setFailure(reference, whyUnfit(&making->experiment->demands, &reference->own));
}

static int couldMilderFactorHelp(const Trial* trial) {
  const Outcome* outcome = &trial->outcome;
  if (outcome->refusal || outcome->start_error) return 0;
  if (outcome->signal) return 1;
  if (outcome->unrecorded) return 0;
  return !outcome->profile || hasScaledTolerances(outcome);
}

/* After which a run is given up. That is sooner where it has used its share of the time. */
static double crawlingTime(const Making* making, double share) {
  const double own = making->own_trial->outcome.seconds;
  const double most = fmax(crawl_slowdown * own, least_crawl_seconds);
  return fmin(most, fmax(share, usual_slowdown * own));
}

/* The seconds that the milder factor gets even beyond the reference's limit. Without a reference,
 * the rest of a budget could not lead to any recommendation. */
static double lastChance(const Making* making) {
  const Experiment* experiment = making->experiment;
  if (!(experiment->budget > 0)) return 0;
  return fmin(milder_slowdown * making->own_trial->outcome.seconds, secondsLeft(experiment) / 3);
}

/* Makes the reference with this solver, and leaves `reserve` seconds of the time. */
static void tighten(Making* making, const char* solver, double reserve) {
  Reference* reference = making->reference;
  int goes_on = 1;
  for (size_t i = 0; i < sizeof factors / sizeof *factors && goes_on && !isOver(making); i++) {
    const double factor = factors[i] * making->tightest;
    Trial trial;
    const double available = fmax(timeLeft(making) - reserve, i ? lastChance(making) : 0);
    const double crawling = crawlingTime(making, i ? INFINITY : available / 2);
    if (run(making, solver, factor, fmin(available, crawling), &trial)) {
      /* Under --allow-solver-failures a run that asked for too much ends well. */
      goes_on =
          trial.answer.solution.failed_count > making->own_trial->answer.solution.failed_count;
      adopt(making, &trial, factor);
    } else {
      const int has_more_time = crawling < available || lastChance(making) > 0;
      goes_on = trial.outcome.timed_out ? has_more_time : couldMilderFactorHelp(&trial);
      const int is_first_cause = solver == making->own.solver && !reference->factor;
      if (is_first_cause) noteFailedRun(reference, &trial);
    }
    freeTrial(&trial);
  }
}

static void noteOpinion(Making* making, const char* solver, const Trial* trial) {
  Reference* reference = making->reference;
  const Demands* demands = &making->experiment->demands;
  const Difference difference = differenceFrom(&reference->answer, &trial->answer);
  /* Where the program's own solver is far off itself, its error must not widen the limits. */
  const Difference exact = {.rtol = reference->own.rtol};
  const Judgement judgement =
      judge(demands, reference->failure ? &exact : &reference->own, &difference);
  if (!judgement.is_judged || trial->answer.solution.failed_count > reference->own.failed_count)
    return;
  reference->second_opinion = solver;
  if (judgement.is_accurate) return;
  if (reference->failure) {
    append(&reference->failure,
           "; the direct solver %s gives yet another answer, so the program's Krylov set-up may "
           "be wrong",
           solver);
    return;
  }
  char* doubt = formatted("the direct solver %s gives another answer than the program's own (%s); "
                          "the program's Krylov set-up may be wrong, or its callbacks may have "
                          "side effects",
                          solver, judgement.remark);
  *(demands->patterns.count ? &reference->doubt : &reference->failure) = doubt;
}

/* A poor Krylov set-up can be wrong at any tolerance. */
static void askSecondOpinion(Making* making, double reference_seconds) {
  const double most = fmax(opinion_slowdown * reference_seconds, least_opinion_seconds);
  int goes_on = 1;
  for (size_t i = 0; i < sizeof direct_solvers / sizeof *direct_solvers && goes_on; i++) {
    Trial trial;
    if (run(making, direct_solvers[i], making->reference->factor, fmin(most, timeLeft(making)),
            &trial))
      noteOpinion(making, direct_solvers[i], &trial);
    goes_on = trial.outcome.refusal && !isOver(making);
    freeTrial(&trial);
  }
}

/* With --result, the program's own numbers can serve where nothing tighter runs. */
static void repeatOwn(Making* making) {
  Trial trial;
  if (run(making, making->own.solver, 0, timeLeft(making), &trial)) adopt(making, &trial, 1);
  freeTrial(&trial);
}

/* Of a reference that cannot serve: a poor Krylov set-up could be the cause. */
static int isOnlyFar(const Difference* own) { return !own->gap && !*own->distance.other_work; }

static void makeFromOwn(Making* making) {
  Reference* reference = making->reference;
  const Trial* own = making->own_trial;
  const int has_patterns = making->experiment->demands.patterns.count > 0;
  if (has_patterns && !own->answer.printed.count) {
    setFailure(reference, formatted("--result captures no number in the program's output"));
    return;
  }
  const int is_krylov = usesKrylov(own->outcome.profile);
  const double reserve = has_patterns ? fmin(2 * own->outcome.seconds, timeLeft(making) / 2) : 0;
  const double for_direct = is_krylov && isfinite(making->timeout) ? timeLeft(making) : 0;
  const double before = reference->seconds;
  tighten(making, making->own.solver, fmax(reserve, direct_share * for_direct));
  if (is_krylov && !isOver(making)) {
    if (!reference->factor) {
      tighten(making, direct_solvers[0], reserve);
    } else if (!reference->failure || isOnlyFar(&reference->own)) {
      askSecondOpinion(making, reference->seconds - before);
    }
  }
  if (has_patterns && !reference->factor && !isOver(making)) repeatOwn(making);
}

/* Where the program's own solver fails, a candidate stands in for it. True if one ran well. */
static int runOwn(Making* making, int group, Trial* trial) {
  const Experiment* experiment = making->experiment;
  const int has_names = making->own.solver != NULL;
  if (has_names) making->own.solver = OWN_SOLVER;
  if (run(making, making->own.solver, 0, timeLeft(making), trial)) return 1;
  noteFailedRun(making->reference, trial);
  for (int i = 0, tried = 0; has_names && i < experiment->candidate_count; i++) {
    const Candidate* candidate = &experiment->candidates[i];
    if (isOver(making) || trial->outcome.start_error || tried == MAX_STAND_INS) break;
    if (candidate->group != group || strcmp(candidate->solver, OWN_SOLVER) == 0) continue;
    making->own = *candidate;
    freeTrial(trial);
    if (run(making, candidate->solver, 0, timeLeft(making), trial)) return 1;
    tried += !trial->outcome.refusal;
  }
  return 0;
}

int makeReference(Experiment* experiment, int group, const Trial* own, double timeout) {
  Reference* reference = &experiment->references[group];
  Making making = {.experiment = experiment,
                   .reference = reference,
                   .own_trial = own,
                   .tightest = 1,
                   .timeout = timeout ? timeout : INFINITY};
  for (int i = 0; i < experiment->candidate_count; i++) {
    const Candidate* candidate = &experiment->candidates[i];
    if (candidate->group == group && !making.own.argv) making.own = *candidate;
    if (candidate->tolerance_factor)
      making.tightest = fmin(making.tightest, candidate->tolerance_factor);
  }
  Trial made = {0};
  if (!own && runOwn(&making, group, &made)) making.own_trial = &made;
  if (making.own_trial) makeFromOwn(&making);
  freeTrial(&made);
  if (reference->failure && !experiment->demands.patterns.count)
    append(&reference->failure,
           "; --result can name the printed numbers that are to decide instead");
  return making.status;
}

int makeReferenceFor(Experiment* experiment, const Candidate* candidate, const Trial* trial,
                     double timeout) {
  Reference* reference = &experiment->references[candidate->group];
  freeReference(reference);
  *reference = (Reference){0};
  Making making = {.experiment = experiment,
                   .reference = reference,
                   .own = *candidate,
                   .own_trial = trial,
                   .tightest = 1,
                   .timeout = timeout};
  makeFromOwn(&making);
  return making.status;
}

static void setValue(sunTimerProfile* profile, const char* name, double value) {
  if (!isnan(value)) sunTimerFactSetValue(profile, &profile->values, name, value);
}

static void setText(sunTimerProfile* profile, const char* name, const char* text) {
  if (text && *text) sunTimerFactSetText(profile, &profile->meta, name, text);
}

static void noteJudgement(const Demands* demands, sunTimerProfile* profile,
                          const Judgement* judgement) {
  setValue(profile, VALUE_ACCURACY_JUDGED, judgement->is_judged);
  if (judgement->is_judged) {
    setValue(profile, VALUE_SAME_WORK, judgement->is_same_work);
    setValue(profile, VALUE_ACCURATE, judgement->is_accurate);
  }
  setValue(profile, VALUE_SOLUTION_ERROR, judgement->solution_error);
  if (demands->accepted_error) setValue(profile, VALUE_RELATIVE_ERROR, judgement->relative_error);
  setValue(profile, VALUE_RESULT_ERROR, judgement->result_error);
  setValue(profile, VALUE_ERROR_LIMIT, judgement->limit);
  setText(profile, META_ERROR_QUANTITY, judgement->quantity);
  setText(profile, META_ACCURACY_REMARK, judgement->remark);
}

static int isLoosened(const sunTimerProfile* profile) {
  return profile && strtod(sunTimerFactText(&profile->labels, LABEL_TOLERANCE_FACTOR), NULL) > 1;
}

void holdAgainst(const Experiment* experiment, const Reference* reference, Trial* trial) {
  if (reference->factor) {
    Difference difference = differenceFrom(&reference->answer, &trial->answer);
    difference.is_loosened = isLoosened(trial->outcome.profile);
    trial->judgement = reference->failure
                           ? unjudged(&difference, reference->failure)
                           : judge(&experiment->demands, &reference->own, &difference);
  } else {
    trial->judgement =
        unjudged(NULL, reference->failure ? reference->failure : "no reference run was made");
  }
  if (!trial->outcome.profile) return;
  noteJudgement(&experiment->demands, trial->outcome.profile, &trial->judgement);
  /* Requirements are held against each process. */
  noteJudgement(&experiment->demands, trial->outcome.parts[0], &trial->judgement);
}

void freeReference(Reference* reference) {
  freeAnswer(&reference->answer);
  free(reference->failure);
  free(reference->doubt);
}
