/* The text of a choice: SOLVER[+PRECONDITIONER][:OPTION=VALUE]... Needs no SUNDIALS. */
#ifndef SUNTIMER_CHOICE_SPEC_H
#define SUNTIMER_CHOICE_SPEC_H

#include "options.h"

enum { CHOICE_NAME_SIZE = 512, CHOICE_MESSAGE_SIZE = 512 };

/* A solver and preconditioner with no options. */
sunTimerSpec sunTimerSpecPlain(const sunTimerMethod* method,
                               const sunTimerPreconditioner* preconditioner);

/* Gives `spec` each option that `other` has. */
void sunTimerSpecOverride(sunTimerSpec* spec, const sunTimerSpec* other);

/* Returns 0 if its solver and preconditioner take all its options, or -1 with the cause. */
int sunTimerSpecCheck(const sunTimerSpec* spec, char why[CHOICE_MESSAGE_SIZE]);

/* Whether it has an option that only some solvers or preconditioners take. */
int sunTimerSpecHasSolverOptions(const sunTimerSpec* spec);

/* Whether it says anything about the linear solver or its Jacobian. */
int sunTimerSpecNamesLinearSolver(const sunTimerSpec* spec);

/* Whether it has a method, an iteration, a table or a factor on tolerances. */
int sunTimerSpecNamesStepping(const sunTimerSpec* spec);
void sunTimerSpecDropStepping(sunTimerSpec* spec);

/* Whether its table, tolerance or settings lead an integrator to other step sizes. */
int sunTimerSpecChangesSteps(const sunTimerSpec* spec);

/* Whether it has `order` or `maxord`, which in ARKODE both choose another table. */
int sunTimerSpecNamesOrder(const sunTimerSpec* spec);
void sunTimerSpecDropOrder(sunTimerSpec* spec);

/* Whether its predictor may interpolate to a degree that sets a mass matrix up for another time
 * than the stage's. */
int sunTimerSpecPredictsAtOtherTimes(const sunTimerSpec* spec);

/* Whether its table or order gives ARKODE poor results between two steps. */
int sunTimerSpecInterpolatesBadly(const sunTimerSpec* spec, int is_explicit);

/* Steps through all choices without options, from a zeroed `spec`. Returns 0 after the last. */
int sunTimerSpecNext(sunTimerSpec* spec);

/* Reads `text`, in any letter case and with any space around its words. Returns 0, or -1 with one
 * printable line in `why`, which lists the valid words where one was unknown. */
int sunTimerSpecParse(const char* text, sunTimerSpec* spec, char why[CHOICE_MESSAGE_SIZE]);

/* The standard spelling, which reads back as the same choice. */
void sunTimerSpecName(const sunTimerSpec* spec, char name[CHOICE_NAME_SIZE]);

#endif
