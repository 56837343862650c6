/* Tries each name against an offer. */
#include "possible.h"

#include <stdio.h>

#include "name/words.h"

static void listIfPossible(const sunTimerOffer* offer, const sunTimerSpec* spec,
                           sunTimerListing listing, const char* separator, char* list) {
  sunTimerPlan plan;
  char name[CHOICE_NAME_SIZE];
  const int is_band =
      (spec->method->options | spec->preconditioner->options) & CHOICE_TAKES_BANDWIDTH;
  const int thins = spec->preconditioner->kind == CHOICE_PRE_ILUT;
  const int is_ruled_out = listing == CHOICE_BUT_ANY_PATTERN ||
                           (listing == CHOICE_BUT_PATTERNS && !thins) ||
                           (listing == CHOICE_BUT_BANDS && is_band);
  if (sunTimerPlanMake(offer, spec, &plan) || (plan.has_pattern && is_ruled_out)) return;
  sunTimerSpecName(spec, name);
  sunTimerWordsAppend(list, CHOICE_LIST_SIZE, "%s%s", *list ? separator : "", name);
}

static void listPossible(const sunTimerOffer* offer, sunTimerListing listing, const char* separator,
                         char list[CHOICE_LIST_SIZE]) {
  *list = '\0';
  for (sunTimerSpec spec = {.method = NULL}; sunTimerSpecNext(&spec);) {
    listIfPossible(offer, &spec, listing, separator, list);
  }
}

void sunTimerRefusal(const sunTimerOffer* offer, sunTimerListing listing, const sunTimerSpec* spec,
                     const char* why, char text[CHOICE_REFUSAL_SIZE]) {
  char name[CHOICE_NAME_SIZE] = "";
  char list[CHOICE_LIST_SIZE];
  if (spec) sunTimerSpecName(spec, name);
  listPossible(offer, listing, ", ", list);
  snprintf(text, CHOICE_REFUSAL_SIZE, "%s%s%s; possible here: %s", name,
           spec ? " is impossible: " : "", why, list);
}

void sunTimerPossibleLabel(const sunTimerOffer* offer, char list[CHOICE_LIST_SIZE]) {
  listPossible(offer, CHOICE_ALL, " ", list);
  for (sunTimerSpec spec = {.method = NULL}; sunTimerSpecNext(&spec);) {
    spec.library = CHOICE_LIBRARY_LAPACK;
    if (spec.method->lapack_solver) listIfPossible(offer, &spec, CHOICE_ALL, " ", list);
  }
}

int sunTimerPossibleKey(const sunTimerOffer* offer) {
  const int facts[] = {
      offer->has_klu,
      offer->has_lapack,
      offer->is_on_host,
      offer->is_picard,
      offer->has_blocks,
      offer->mass.form == CHOICE_MASS_HIDDEN,
      offer->mass.form != CHOICE_NO_MASS,
      offer->mass.has_krylov_solver,
      offer->upper != CHOICE_UNSET,
      offer->function || sunTimerReadableJacobian(offer),
      offer->pre_solve || offer->has_built_in_preconditioner,
      sunTimerHasBandPreconditioner(offer),
      sunTimerFitsIndex(offer->index_bytes, (double)offer->length * (double)offer->length)};
  int bits = 1 + (int)offer->problem->family;
  for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) bits = 2 * bits + (facts[i] != 0);
  return bits;
}
