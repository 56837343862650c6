/* Keeps a solver's record current, from the calls that set it up.
 * The program's objects are read here, while they are sure to be alive. */
#ifndef SUNTIMER_PRELOAD_SETTINGS_H
#define SUNTIMER_PRELOAD_SETTINGS_H

#include "wrapper.h"

/* The program's own callbacks among a call's arguments, in the order of its row. */
typedef struct {
  sunTimerCallback functions[MAX_CALLBACK_ARGUMENTS];
} GivenCallbacks;

GivenCallbacks readCallbacks(Call* call);

/* Stores those that its row keeps. */
void keepCallbacks(Callbacks* callbacks, const Wrapper* wrapper, const GivenCallbacks* given);

/* Takes note of a call that has succeeded, as its row says. */
void noteCall(Solver* solver, Call* call, const GivenCallbacks* given);

/* For a call of KINSol. */
void noteStrategy(Solver* solver, Call* call);

/* What the table of wrappers calls before and after a setter. */
typedef void Setting(Solver* solver, Call* call);

Setting afterCVodeCreate, afterArkStepInit;
Setting afterTerms, afterNonlinearSolver, afterFixedStep, afterRoots, afterRootDirections;
Setting afterResize, afterResizeHistory;
Setting afterUserData, afterRelaxation, afterIdVector, afterSuppressAlgebraic;
Setting afterMinStep, afterMaxStep, afterStopTime, afterClearStopTime;
Setting afterScalarTolerances, afterVectorTolerances, afterWeightFunction, afterFunctionError,
    afterNoInitSetup, afterFunctionTolerance;
Setting afterQuadratureScalarTolerances, afterQuadratureVectorTolerances;
Setting afterSensitivityScalarTolerances, afterSensitivityVectorTolerances;
Setting afterEstimatedSensitivityTolerances;
Setting beforeLinearSolver, afterLinearSolver, afterDiagonalSolver, afterMassSolver;
Setting afterOwnPreconditioner;
Setting afterConstraints, afterPreRhs, afterAdjointInit, afterMaxOrder, afterSetLinear,
    afterSetNonlinear;
Setting afterSetAutonomous;
Setting afterSensitivities, afterSensitivityParameters, afterSensitivityMethod;
Setting afterSensitivityRestart, afterQuadratureSensitivities;

/* The Terms that a call makes ARKStep use. */
typedef unsigned TermsOfCall(Call* call);
TermsOfCall explicitTerm, implicitTerm, bothTerms, termsOfTables, termsOfNumbers, termsOfNames;

/* Reads what the program may change in a Krylov solver itself. Only for a time at which SUNDIALS
 * uses that solver too: later, the program may have freed it. */
void readKrylovSettings(Solver* solver);

#endif
