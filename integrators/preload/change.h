/* Gives an unchanged program the linear solver that SUNTIMER_SOLVER names. */
#ifndef SUNTIMER_PRELOAD_CHANGE_H
#define SUNTIMER_PRELOAD_CHANGE_H

#include "record.h"
#include "thunks.h"

extern const Hooks changeHooks;

/* Sets the run's label "choices" from a solver that is set up. */
void changeListChoices(const Record* record);

/* Stands in for a function that reads or changes a part that was replaced, and would take another
 * part's memory for it. Its counts are 0. */
Word answerForPart(Call* call);

#endif
