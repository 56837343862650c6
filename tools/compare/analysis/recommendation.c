/* The verdict on tune's runs: which solver to use instead of the program's own, or why none. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "choice/name/spec.h"
#include "command.h"
#include "profile/figures.h"
#include "statistics.h"
#include "steps.h"

/* A smaller difference may not outlast another input or machine. */
static const double least_gain = 1.05;

/* The first point that a configuration misses, in the order of checking. */
typedef enum { INACCURATE, UNTIMED, NOT_FASTER, SLOWER_AS_WHOLE, SOUND } Point;

typedef struct {
  Comparison* comparison;
  const Runs* runs;
  const Configuration* own; /* or what has rescued it, and takes its place */
  double error_rate;        /* the best of several had as many chances to look fast by luck */
} Contest;

/* A clause on why it is not known to be accurate, or NULL. */
static const char* doubtOfAccuracy(const Configuration* one) {
  for (int i = 0; i < one->run_count; i++) {
    const sunTimerProfile* profile = one->repeats->runs[i].profile;
    if (sunTimerFactValue(&profile->values, VALUE_ACCURATE) == 1) continue;
    const char* remark = sunTimerFactText(&profile->meta, META_ACCURACY_REMARK);
    return *remark ? remark : "its accuracy could not be judged";
  }
  return NULL;
}

static Ratio gainOf(const Contest* contest, const Configuration* one) {
  return ratioOfTimes(contest->own, one, ERROR_RATE);
}

static int ranInTurn(const Configuration* one) {
  return sunTimerFactFind(&one->profile->meta, META_CONFIRMING) != NULL;
}

static Configuration byWallTime(const Configuration* one) {
  Configuration whole = *one;
  whole.measurements = one->wall_measurements;
  whole.median = one->wall_median;
  return whole;
}

/* Clearly so; or even its best run is well behind a usual one of `own`. */
static int isSlowerAsWhole(const Contest* contest, const Configuration* one) {
  const Configuration whole = byWallTime(one), own = byWallTime(contest->own);
  return ratioOfTimes(&whole, &own, ERROR_RATE).change == CHANGE_SLOWER ||
         whole.measurements[0] > least_gain * own.median;
}

static Point pointOf(const Contest* contest, const Configuration* one) {
  if (doubtOfAccuracy(one)) return INACCURATE;
  const Ratio gain = ratioOfTimes(contest->own, one, contest->error_rate);
  if (gain.change == CHANGE_UNJUDGED || !ranInTurn(one) || !ranInTurn(contest->own)) return UNTIMED;
  if (gain.change != CHANGE_SLOWER || gain.value < least_gain) return NOT_FASTER;
  return isSlowerAsWhole(contest, one) ? SLOWER_AS_WHOLE : SOUND;
}

/* The things that a user must understand and keep up: a new solver, its iteration, a
 * preconditioner, and each option. */
static int complexityOf(const char* name) {
  char why[CHOICE_MESSAGE_SIZE];
  sunTimerSpec spec;
  int count = 0;
  for (const char* c = name; *c; c++)
    count += *c == ':' || (*c == '+' && strncmp(c, "+none", 5) != 0);
  if (sunTimerSpecParse(name, &spec, why) != 0) return count;
  return count + (spec.method->kind != CHOICE_OWN) + (spec.method->kind == CHOICE_KRYLOV);
}

static int isAsFast(const Configuration* one, const Configuration* fastest) {
  const Ratio ratio = ratioOfTimes(one, fastest, ERROR_RATE);
  return ratio.change == CHANGE_UNCLEAR || ratio.value < least_gain;
}

/* The fastest rival of `own` that has come at least as far as this point, or NULL. */
static const Configuration* fastestRival(const Contest* contest, Point least) {
  for (int place = 0; place < contest->comparison->finished_count; place++) {
    const Configuration* one = ranked(contest->comparison, place);
    if (one != contest->own && pointOf(contest, one) >= least) return one;
  }
  return NULL;
}

/* Marks the sound ones that are as fast as the fastest, and returns the simplest of them. */
static const Configuration* choose(const Contest* contest, const Configuration* fastest) {
  const Configuration* simplest = fastest;
  for (int place = 0; place < contest->comparison->finished_count; place++) {
    Configuration* one = ranked(contest->comparison, place);
    one->contender =
        one != contest->own && pointOf(contest, one) == SOUND && isAsFast(one, fastest);
    if (one->contender && complexityOf(one->name) < complexityOf(simplest->name)) simplest = one;
  }
  return simplest;
}

static void concludeGain(const Contest* contest, const Configuration* best) {
  Comparison* comparison = contest->comparison;
  const Ratio gain = gainOf(contest, best);
  const char* rival =
      contest->runs->tuning.rescuer ? contest->own->name : "the program's own solver";
  conclude(comparison, "%s is %s times as fast as %s (95%% interval: %s to %s).", best->name,
           RATIO(gain.value), rival, RATIO(gain.low), RATIO(gain.high));
  if (comparison->by.kind == MEASURE_WALL) return;
  conclude(comparison, "That is the %s. The whole run takes %s instead of %s.",
           comparison->measured, SUNTIMER_SECONDS(best->wall_median),
           SUNTIMER_SECONDS(contest->own->wall_median));
}

static void concludeError(const Contest* contest, const Configuration* best) {
  const sunTimerFact* result = sunTimerFactFind(&best->profile->values, VALUE_RESULT_ERROR);
  const sunTimerFact* relative = sunTimerFactFind(&best->profile->values, VALUE_RELATIVE_ERROR);
  if (result) {
    conclude(contest->comparison, "The relative error of its results is %.2g.", result->value);
  } else if (relative) {
    conclude(contest->comparison, "Its relative error is %.2g.", relative->value);
  } else if (!isnan(best->error) && best == contest->own) {
    conclude(contest->comparison, "Its error is %s times the tolerances.", RATIO(best->error));
  } else if (!isnan(best->error) && !isnan(contest->own->error)) {
    conclude(contest->comparison, "Its error is %s times the tolerances, and that of %s is %s.",
             RATIO(best->error), contest->own->name, RATIO(contest->own->error));
  }
}

/* Why a rival that is not sound is not recommended. The caller frees it. */
static char* objectionTo(const Contest* contest, const Configuration* one) {
  const Ratio gain = gainOf(contest, one);
  switch (pointOf(contest, one)) {
  case INACCURATE: return formatted("%s", doubtOfAccuracy(one));
  case UNTIMED:
    return formatted("it had too few runs in turn with %s to judge noise; --budget gives more time",
                     contest->own->name);
  case SLOWER_AS_WHOLE:
    return formatted("the whole command takes %s with it instead of %s",
                     SUNTIMER_SECONDS(one->wall_median),
                     SUNTIMER_SECONDS(contest->own->wall_median));
  default: break;
  }
  if (gain.change != CHANGE_SLOWER) return formatted("it is not clearly faster");
  return formatted(gain.value < least_gain ? "so small a gain may not outlast another input"
                                           : "among several solvers, chance alone can do that");
}

static void concludeObjection(const Contest* contest, const char* start, const Configuration* one) {
  char* objection = objectionTo(contest, one);
  conclude(contest->comparison, "%s%s was %s times as fast as %s, but %s.", start, one->name,
           RATIO(gainOf(contest, one).value), contest->own->name, objection);
  free(objection);
}

/* Accounts for those that the table shows as faster than the choice, or as equally fast. */
static void concludeOthers(const Contest* contest, const Configuration* chosen,
                           const Configuration* mentioned) {
  for (int place = 0; place < contest->comparison->finished_count; place++) {
    const Configuration* other = ranked(contest->comparison, place);
    if (other == chosen || other == mentioned || other == contest->own) continue;
    if (other->contender) {
      conclude(contest->comparison, "%s is about as fast%s.", other->name,
               complexityOf(other->name) > complexityOf(chosen->name) ? ", but less simple" : "");
    } else if (other->median < chosen->median && pointOf(contest, other) != SOUND) {
      concludeObjection(contest, "", other);
    }
  }
}

static void recommend(const Contest* contest, const Configuration* best) {
  Comparison* comparison = contest->comparison;
  const Tuning* tuning = &contest->runs->tuning;
  if (best != contest->own) concludeGain(contest, best);
  if (tuning->parts && tuning->pruned && strcmp(tuning->pruned, best->name) == 0)
    conclude(comparison, "%s", tuning->parts);
  concludeError(contest, best);
  concludeOthers(contest, best, NULL);
  comparison->recommended = comparison->winner = (int)(best - comparison->configurations);
  comparison->command =
      keep(comparison, formatted("suntimer run --solver %s %s", best->name, tuning->command));
}

static void recommendNone(const Contest* contest) {
  Comparison* comparison = contest->comparison;
  const Configuration* own = contest->own;
  const Configuration* rival = fastestRival(contest, UNTIMED);
  if (!rival || rival->median >= own->median) rival = fastestRival(contest, INACCURATE);
  const int has_rivals = comparison->finished_count > 1;
  const char* doubt = has_rivals || comparison->accuracy_unjudged ? doubtOfAccuracy(own) : NULL;
  if (rival && rival->median < own->median) {
    const int is_open = doubt || pointOf(contest, rival) == UNTIMED;
    concludeObjection(contest,
                      is_open ? "No recommendation: " : "Keep the present solver: ", rival);
    if (doubt && !strstr(comparison->verdict.items[0], doubt))
      conclude(comparison, "As for own, %s.", doubt);
  } else {
    conclude(comparison, "Keep the present solver: %s.", contest->runs->tuning.why_keep);
    if (doubt) conclude(comparison, "As for own, %s.", doubt);
  }
  concludeOthers(contest, own, rival);
}

/* The table's last column must not promise more than the verdict gives. */
static void qualifyStandings(const Contest* contest) {
  Comparison* comparison = contest->comparison;
  static const char* const reservations[] = {[INACCURATE] = "but not shown to be accurate",
                                             [UNTIMED] = "but not in turn with it",
                                             [NOT_FASTER] = "but by too little",
                                             [SLOWER_AS_WHOLE] = "but slower as a whole"};
  for (int place = 0; place < comparison->finished_count; place++) {
    Configuration* one = ranked(comparison, place);
    const Point point = one == contest->own ? SOUND : pointOf(contest, one);
    if (comparison->ranking[place] == comparison->recommended) {
      one->standing = keep(comparison, formatted("%s; recommended", one->standing));
    } else if (point != SOUND && !one->inaccuracy && one->ratio.change == CHANGE_FASTER) {
      one->standing = keep(comparison, formatted("%s, %s", one->standing, reservations[point]));
    }
  }
}

static Contest contestOf(Comparison* comparison, const Runs* runs) {
  Contest contest = {.comparison = comparison, .runs = runs};
  const char* own_name = runs->tuning.rescuer ? runs->tuning.rescuer : OWN_SOLVER;
  int rivals = 0;
  for (int place = 0; place < comparison->finished_count; place++) {
    const Configuration* one = ranked(comparison, place);
    if (strcmp(one->name, own_name) == 0) contest.own = one;
    rivals += one != contest.own && ranInTurn(one);
  }
  contest.error_rate = ERROR_RATE / fmax(rivals, 1);
  return contest;
}

static void judgeTuning(const Contest* contest) {
  Comparison* comparison = contest->comparison;
  if (!contest->own) {
    conclude(comparison, "No recommendation: the program's own solver failed, so nothing can be "
                         "held against it.");
    return;
  }
  /* Its first run has set the limits, so a later one gave another answer. */
  if (contest->own->inaccuracy) {
    conclude(comparison, "No recommendation: own does not repeat its results; in one run %s.",
             contest->own->inaccuracy);
    return;
  }
  const Configuration* fastest = fastestRival(contest, SOUND);
  if (fastest) {
    recommend(contest, choose(contest, fastest));
  } else {
    recommendNone(contest);
  }
  qualifyStandings(contest);
}

/* The rescuer's reference is its own run with tighter tolerances. */
static void judgeRescue(const Contest* contest) {
  Comparison* comparison = contest->comparison;
  const Tuning* tuning = &contest->runs->tuning;
  if (!tuning->rescuer) {
    conclude(
        comparison,
        "No rescue: the program %s, and nothing that was tried both succeeds and is confirmed.",
        tuning->own_trouble);
    return;
  }
  const char* doubt = contest->own ? doubtOfAccuracy(contest->own) : "it failed";
  if (doubt) {
    conclude(comparison, "No rescue: the program %s. %s succeeded once, but in another run %s.",
             tuning->own_trouble, tuning->rescuer, doubt);
    return;
  }
  conclude(comparison,
           "%s rescues the program, which %s as it is. A run with tighter tolerances confirms the "
           "answer.",
           tuning->rescuer, tuning->own_trouble);
  const Configuration* fastest = fastestRival(contest, SOUND);
  recommend(contest, fastest ? choose(contest, fastest) : contest->own);
  qualifyStandings(contest);
}

void addRecommendation(Comparison* comparison, const Runs* runs) {
  const Contest contest = contestOf(comparison, runs);
  const Tuning* tuning = &runs->tuning;
  (tuning->own_trouble ? judgeRescue : judgeTuning)(&contest);
  for (const char* line = tuning->remarks; line && *line;) {
    const size_t length = strcspn(line, "\n");
    conclude(comparison, "%.*s", (int)length, line);
    line += length + (line[length] != 0);
  }
  if (tuning->untried) {
    conclude(comparison, "The budget left %d %s untried; --budget gives more time.",
             tuning->untried, tuning->untried > 1 ? "set-ups" : "set-up");
  }
}
