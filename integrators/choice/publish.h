/* A choice and the run around it: the environment, the recorder if there is one, the saved pattern.
 */
#ifndef SUNTIMER_CHOICE_PUBLISH_H
#define SUNTIMER_CHOICE_PUBLISH_H

#include "newton/shared_patterns.h"
#include "plan.h"
#include "sparse/matrix.h"

/* Start or stop a timer. An evaluation is for a solver's matrix or for a preconditioner. */
void sunTimerPublishEvaluation(int for_matrix, int begins);
void sunTimerPublishDetection(int begins);

/* `colours` is 0 for a pattern that the program gave with its Jacobian. `shared` is the same
 * pattern, or NULL. */
void sunTimerPublishPattern(const sunTimerSparse* pattern, int colours,
                            sunTimerSharedPattern* shared);

/* Writes it to SUNTIMER_SAVE_PATTERN, if that is set. */
void sunTimerSavePattern(const sunTimerSparse* pattern);

/* Gives the preconditioner with this solve function its name in the run. */
void sunTimerPublishPreconditioner(sunTimerCallback solve, const char* name);

/* Set the run's labels "solver" and "choices". */
void sunTimerPublishSolver(const char* name);
void sunTimerPublishChoices(const sunTimerOffer* offer);

/* SUNTIMER_SOLVER, or NULL if that is unset or blank. */
const char* sunTimerSolverVariable(void);

/* The offer's used name, or else that variable. A pattern that is to be saved asks for a
 * solver that has one. */
const char* sunTimerAskedSolver(const sunTimerOffer* offer);
int sunTimerIsSolverAsked(void);
int sunTimerIsPatternSaved(void);

/* Why SUNTIMER_SAVE_PATTERN cannot be obeyed with this plan, or NULL. */
const char* sunTimerSaveObstacle(const sunTimerPlan* plan);

#endif
