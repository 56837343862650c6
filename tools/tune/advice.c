/* Decides whether the fastest finalist is worth a change, and says so. */
#include "advice.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "compare/analysis.h"
#include "compare/formats.h"
#include "compare/statistics.h"
#include "profile/figures.h"
#include "source_lines.h"
#include "write/write.h"

/* A smaller gain may not outlast another input or machine. */
static const double least_gain = 1.05;

static void conclude(Comparison* comparison, char* sentence) {
  say(comparison, &comparison->verdict, sentence);
}

static void concludeGain(Comparison* comparison, const Configuration* best,
                         const Configuration* own) {
  const Ratio gain = ratioOfTimes(own, best, ERROR_RATE);
  if (gain.change == CHANGE_UNJUDGED) {
    conclude(comparison, formatted("%s was %s times as fast as the program's own solver, but there "
                                   "were too few runs to judge noise.",
                                   best->name, RATIO(gain.value)));
  } else {
    conclude(comparison,
             formatted("%s is %s times as fast as the program's own solver (95%% interval: %s to "
                       "%s).",
                       best->name, RATIO(gain.value), RATIO(gain.low), RATIO(gain.high)));
  }
  if (comparison->by.kind == MEASURE_WALL) return;
  conclude(comparison,
           formatted("That is the %s. The whole run takes %s instead of %s.", comparison->measured,
                     SUNTIMER_SECONDS(best->wall_median), SUNTIMER_SECONDS(own->wall_median)));
}

static void concludeAccuracy(Comparison* comparison, const Search* search,
                             const Configuration* best, const Configuration* own) {
  const char* cause = whyUnjudged(&search->reference);
  if (cause) {
    conclude(comparison,
             formatted("Accuracy could not be judged: %s. Check the results yourself.", cause));
  } else {
    conclude(comparison, formatted("Its error is %s times the tolerances, and that of own is %s.",
                                   RATIO(best->error), RATIO(own->error)));
  }
}

static void concludeTies(Comparison* comparison, const Configuration* best) {
  for (int place = 1; place < comparison->configuration_count; place++) {
    const Configuration* other = ranked(comparison, place);
    if (!other->inaccurate && ratioOfTimes(other, best, ERROR_RATE).change == CHANGE_UNCLEAR)
      conclude(comparison, formatted("%s cannot be told apart from it.", other->name));
  }
}

/* The best of several had as many chances to look fast by luck. */
static int isWorthChanging(const Comparison* comparison, const Configuration* best,
                           const Configuration* own) {
  if (best == own) return 0;
  const Ratio gain = ratioOfTimes(own, best, ERROR_RATE / (comparison->configuration_count - 1));
  if (gain.change == CHANGE_UNJUDGED) return !isPromising(own->median, best->median);
  return gain.change == CHANGE_SLOWER && gain.value >= least_gain;
}

static const char* whyKeep(const Search* search) {
  if (!*search->problem.package)
    return "no integrator of this run has a linear solver that could be changed";
  if (search->interruption) return "nothing was clearly faster so far";
  if (search->count > 1) return "nothing that was tried is clearly faster and as accurate";
  return search->untried ? "nothing else was tried" : "no other suits so small a problem";
}

/* Replaces the verdict. Returns the winner, or NULL. */
static const Configuration* decide(Comparison* comparison, const Search* search) {
  const Configuration *own = comparison->configurations, *best = ranked(comparison, 0);
  comparison->verdict.count = 0;
  if (own->inaccurate) {
    conclude(comparison,
             formatted("The program's own solver is far less accurate than %s.", best->name));
  } else if (!isWorthChanging(comparison, best, own)) {
    conclude(comparison, formatted("Keep the present solver: %s.", whyKeep(search)));
    if (isSensitive(&search->reference)) concludeAccuracy(comparison, search, own, own);
    best = NULL;
  }
  if (best) {
    concludeGain(comparison, best, own);
    concludeAccuracy(comparison, search, best, own);
    concludeTies(comparison, best);
  }
  if (search->untried) {
    conclude(comparison, formatted("The budget left %d %s untried; --budget gives more time.",
                                   search->untried, search->untried > 1 ? "solvers" : "solver"));
  }
  return best;
}

/* As a shell reads it back. */
static void putWord(const char* word) {
  static const char plain[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%";
  const int is_quoted = !*word || word[strspn(word, plain)];
  char* text = formatted("%s", is_quoted ? " '" : " ");
  for (const char* c = word; *c; c++) append(&text, *c == '\'' ? "%c\\''" : "%c", *c);
  append(&text, "%s", is_quoted ? "'" : "");
  sunTimerPutPlain(text, stdout);
  free(text);
}

static void putRunCommand(const Plan* plan, const char* winner) {
  printf("\nTo use it with the program as it is:\n  suntimer run --solver %s", winner);
  if (plan->launching.probes != PROBES_AUTO)
    printf(" --probes %s", probesName(plan->launching.probes));
  fputs(" --", stdout);
  for (char** word = plan->candidates->argv; *word; word++) putWord(*word);
  putchar('\n');
}

int putAdvice(const Search* search) {
  char* folders[1 + MAX_PROPOSALS];
  int count = 0;
  for (int i = 0; i < search->count; i++) {
    const Contestant* contestant = &search->contestants[i];
    if (contestant->state != CONTESTANT_OUT) folders[count++] = contestant->candidate.folder;
  }
  Runs runs = {.allow_solver_failures = search->plan->allow_solver_failures,
               .by = search->plan->by};
  int status = loadRuns(&runs, folders, count);
  if (!status && (search->contestants->state == CONTESTANT_OUT || runs.configurations->failure)) {
    complain("the program's own solver failed in a later run, so nothing can be held against it");
    status = EXIT_FAILED;
  }
  if (!status) {
    Comparison comparison = analyse(&runs, NAN);
    const Configuration* winner = decide(&comparison, search);
    writeComparisonOutcome(&comparison, stdout);
    if (winner) putRunCommand(search->plan, winner->name);
    if (winner) putSourceLines(&search->problem, winner->name);
    freeComparison(&comparison);
  }
  freeRuns(&runs);
  return status;
}
