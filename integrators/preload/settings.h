/* What the table of wrappers calls before and after SUNDIALS' setters, to keep the record current.
 * The program's objects are read here, while they are sure to be alive. */
#ifndef SUNTIMER_PRELOAD_SETTINGS_H
#define SUNTIMER_PRELOAD_SETTINGS_H

#include "record.h"
#include "thunks.h"

typedef void Setting(Record* record, Call* call);

Setting afterCVodeCreate, afterKinsolCreate, afterArkStepInit;
Setting afterSetExplicit, afterSetImplicit, afterSetImEx;
Setting beforeRestart, afterResize, afterResizeHistory;
Setting afterUserData, afterRelaxation, afterIdVector, afterSuppressAlgebraic;
Setting afterMaxStep, afterStopTime, afterClearStopTime;
Setting afterScalarTolerances, afterVectorTolerances, afterWeightFunction, afterFunctionTolerance;
Setting beforeLinearSolver, afterLinearSolver, afterDiagonalSolver, afterMassSolver;
Setting afterPreconditioner, afterOwnPreconditioner;
Setting afterSensitivities, afterSensitivityParameters, afterSensitivityMethod;
Setting afterSensitivityRestart, afterQuadratureSensitivities;

/* Reads what the program may change in a Krylov solver itself. Only for a time at which SUNDIALS
 * uses that solver too: later, the program may have freed it. */
void readKrylovSettings(Record* record);

#endif
