/* Gives the program what it expects when it asks about a linear solver that was replaced. */
#ifndef SUNTIMER_PRELOAD_ANSWERS_H
#define SUNTIMER_PRELOAD_ANSWERS_H

#include "preload/loader/thunks.h"
#include "preload/solver/solver.h"

/* Stands in for a function that reads or changes a part that was replaced, and would take another
 * part's memory for it. Its counts are 0. */
Word answerForPart(Call* call);

/* Stands in for GetJac, whose matrix must be of the program's kind. */
Word answerJacobian(Call* call);

/* Stands in for ARKStepGetCurrentButcherTables, under another method. */
Word answerTables(Call* call);

/* Brings the program's own objects up to date, after an entry point. */
void refreshAnswers(Solver* solver);

/* Stands in for GetCurrentMassMatrix. The program's own matrix is kept current. */
Word answerMassMatrix(Call* call);

#endif
