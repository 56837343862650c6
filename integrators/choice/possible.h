/* Lists the choices that an offer allows. */
#ifndef SUNTIMER_CHOICE_POSSIBLE_H
#define SUNTIMER_CHOICE_POSSIBLE_H

#include "plan.h"

enum { CHOICE_LIST_SIZE = 1024, CHOICE_REFUSAL_SIZE = 2048 };

/* What a run has ruled out that a plan cannot foresee. */
typedef enum {
  CHOICE_ALL,
  CHOICE_BUT_BANDS,
  CHOICE_BUT_PATTERNS, /* other than thinned ones */
  CHOICE_BUT_ANY_PATTERN
} sunTimerListing;

/* One line: why a choice is impossible, or with no `spec` why a text is none, and what is possible.
 */
void sunTimerRefusal(const sunTimerOffer* offer, sunTimerListing listing, const sunTimerSpec* spec,
                     const char* why, char text[CHOICE_REFUSAL_SIZE]);

/* The text of the run's label "choices": those with no options, and those with LAPACK. */
void sunTimerPossibleLabel(const sunTimerOffer* offer, char list[CHOICE_LIST_SIZE]);

/* A number other than 0 that is the same for offers with the same label, and far cheaper. */
int sunTimerPossibleKey(const sunTimerOffer* offer);

#endif
