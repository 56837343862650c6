/* Runs the fastest name without each of its parts. That shortens it, and shows what each gains. */
#include <stdlib.h>

#include "command.h"
#include "compare/analysis/comparison.h"
#include "experiment/names.h"
#include "first_run.h"
#include "profile/figures.h"
#include "stages.h"

/* The rescue has shortened the baseline, but a faster name may not need even those parts. */
static int hasPartsToWeigh(const Search* search, const Candidate* candidate) {
  return candidate != search->baseline && partCount(candidate->name) > 1;
}

/* A candidate that lacks one of the parts, and is as good; or NULL. */
static Candidate* shorterThan(Search* search, Candidate* whole) {
  for (int part = partCount(whole->name) - 1; part >= 0; part--) {
    Candidate* rest = tryName(search, nameWithoutPart(whole->name, part));
    Candidate* twin = shorterTwin(search, whole);
    if (twin) return twin;
    settleCloseCall(search, rest, whole);
    if (rest && canWin(rest) && !isGain(whole->least_measured, rest->least_measured)) return rest;
  }
  return NULL;
}

/* NULL where that is not known. */
static char* describeLoss(const Search* search, const Candidate* whole, const Candidate* rest) {
  if (!rest) return NULL;
  const Observation* seen = observationOf(search, rest);
  if (canWin(rest))
    return formatted("takes %s times as long", RATIO(rest->least_measured / whole->least_measured));
  if (hasResults(rest)) return formatted("is too inaccurate");
  if (seen->cut_after) return formatted("was cut off after %s", SUNTIMER_SECONDS(seen->cut_after));
  return formatted(seen->is_refused ? "is impossible" : "fails");
}

static char* describeParts(const Search* search, const Candidate* whole) {
  char* sentence = NULL;
  for (int i = 0; i < partCount(whole->name); i++) {
    char *part = partOf(whole->name, i), *name = nameWithoutPart(whole->name, i);
    char* loss = describeLoss(search, whole, name ? findSolver(search, name) : NULL);
    if (loss) append(&sentence, "%s %s it %s", sentence ? "; without" : "Without", part, loss);
    free(part);
    free(name);
    free(loss);
  }
  if (sentence) append(&sentence, ".");
  return sentence;
}

/* No long name may win that has not been pruned. */
static void dropOtherLongNames(Search* search, const Candidate* kept) {
  const Experiment* experiment = search->experiment;
  for (int i = 0; i < experiment->candidate_count; i++) {
    Candidate* other = &experiment->candidates[i];
    if (other == kept || !canWin(other) || !hasPartsToWeigh(search, other)) continue;
    char* cause = formatted("its fastest run took %s, which is not clearly less than the %s of %s",
                            SUNTIMER_SECONDS(other->least_measured),
                            SUNTIMER_SECONDS(kept->least_measured), kept->name);
    noteStatus(search, dropCandidate(other, cause));
  }
}

void prune(Search* search) {
  Candidate* best = leaderFor(search, NULL);
  if (!best) return;
  const int untried = search->untried;
  for (Candidate* shorter; hasPartsToWeigh(search, best) && (shorter = shorterThan(search, best));)
    best = shorter;
  search->untried = untried;
  search->pruned = best;
  if (partCount(best->name) > 1) search->parts = describeParts(search, best);
  dropOtherLongNames(search, best);
}
