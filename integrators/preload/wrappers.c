/* To time a new callback, add a row for the function that sets it. A row whose function a library
 * lacks is skipped, so rows need no release. */
#include "wrappers.h"

#include <stddef.h>
#include <stdio.h>

#include "alter/adjoint/interpolation.h"
#include "alter/change.h"
#include "alter/kinsol.h"
#include "alter/linear/answers.h"
#include "alter/linear/left_alone.h"
#include "alter/solution/format.h"
#include "alter/solution/solution.h"
#include "alter/stepping/method.h"
#include "alter/stepping/part_tolerances.h"
#include "alter/stepping/settings.h"
#include "entry.h"
#include "lifetime.h"
#include "loader/redirect.h"
#include "solver/given.h"
#include "timing/generic.h"
#include "timing/set_up.h"
#include "timing/steps.h"

enum {
  CVODE = 1 << SUNTIMER_CVODE,
  IDA = 1 << SUNTIMER_IDA,
  ARKODE = 1 << SUNTIMER_ARKODE,
  KINSOL = 1 << SUNTIMER_KINSOL,
  STEPPING = CVODE | IDA | ARKODE,
  ALL = STEPPING | KINSOL,
  PRECONDITIONER_PARTS = PART_BAND_PRECONDITIONER | PART_BBD_PRECONDITIONER,
  LINEAR_PARTS = PART_LINEAR | PART_ITERATIVE | PART_DIAGONAL | PRECONDITIONER_PARTS,
  SENSITIVITY_PARTS = PART_SENSITIVITIES | PART_QUADRATURE_SENSITIVITIES
};

/* clang-format off */
#define TIME(at, name) {.is_used = 1, .word = (at), .timer = SUNTIMER_BUILTIN_##name, .member = -1}
#define KEEP(at, name, field) \
  {.is_used = 1, .word = (at), .timer = SUNTIMER_BUILTIN_##name, .member = offsetof(Callbacks, field)}
#define FUNCTION(at) KEEP(at, FEVAL, function)
#define EXPLICIT(at) KEEP(at, FEVAL, explicit_function)

#define ROW(text, in, ...) {.name = (text), .families = (in), .handle = __VA_ARGS__}
#define CREATE(text, in, what, ...) ROW(text, in, createSolver, .kind = SUNTIMER_KIND_##what, __VA_ARGS__)
#define SET(text, in, ...) ROW(text, in, setUpSolver, __VA_ARGS__)
#define RESTART(text, in, ...) SET(text, in, .before = timingBeforeRestart, __VA_ARGS__)
#define CALLBACKS(text, in, ...) SET(text, in, .callbacks = {__VA_ARGS__})
#define ENTRY(text, in, which) ROW(text, in, enterSolver, .site = SITE_##which)
#define KLU(text, phase) ROW(text, 0, callKlu, .timer = SUNTIMER_BUILTIN_KLU_##phase)
#define BBD(text, in) \
  SET(text, in, .has_many_words = 1, .callbacks = {TIME(6, FEVAL_PRE_SETUP), TIME(7, PRE_COMMUNICATION)}, \
      .drops = PRECONDITIONER_PARTS, .adds = PART_BBD_PRECONDITIONER, .after = afterOwnPreconditioner, \
      .given = givenBbdPreconditioner, .setting = SETTING_BUILT_IN_PARTS)
#define BAND(text, in) \
  SET(text, in, .drops = PRECONDITIONER_PARTS, .adds = PART_BAND_PRECONDITIONER, .after = afterOwnPreconditioner, \
      .given = givenBandPreconditioner, .setting = SETTING_BUILT_IN_PARTS)
#define NUMBER(text, in, which) SET(text, in, .kept = KEPT_##which, .setting = SETTING_NUMBER)
#define JTIMES_FUNCTION(text, in) \
  SET(text, in, .callbacks = {TIME(1, FEVAL)}, .kept = KEPT_JTIMES_FUNCTION, .setting = SETTING_JTIMES_FUNCTION, \
      .adapt = onlyForOwnFunction)
#define MASS(text, note, ...) SET(text, ARKODE, .callbacks = {__VA_ARGS__}, .given = (note), .setting = SETTING_MASS)
#define RIVAL(key) (1ULL << SUNTIMER_SETTING_##key)
#define UNLESS_NAMED(text, in, keys) SET(text, in, .adapt = unlessNamed, .rivals = (keys))
#define METHOD(text) UNLESS_NAMED(text, ARKODE, RIVAL(maxord) | RIVAL(order))
#define TERMS(text, which) SET(text, ARKODE, .adapt = fitTerms, .terms = (which), .after = afterTerms)
#define NONLINEAR(text, in, which) SET(text, in, .role = (which), .after = afterNonlinearSolver)
#define INDIRECT(text, in) SET(text, in, .given = givenUnseen)
#define OLD_SETTERS(prefix, in) \
  INDIRECT(prefix "DlsSetLinearSolver", in), INDIRECT(prefix "DlsSetJacFn", in), \
  INDIRECT(prefix "SpilsSetLinearSolver", in), INDIRECT(prefix "SpilsSetEpsLin", in), \
  INDIRECT(prefix "SpilsSetJacTimes", in), INDIRECT(prefix "SpilsSetPreconditioner", in)
#define OF_PART(text, in, which, how_many) ROW(text, in, answerForPart, .part = PART_##which, .counts = (how_many))
#define OF_BAND(prefix, in) \
  OF_PART(prefix "BandPrecGetWorkSpace", in, BAND_PRECONDITIONER, 2), \
  OF_PART(prefix "BandPrecGetNumRhsEvals", in, BAND_PRECONDITIONER, 1)
#define OF_BBD(prefix, in) \
  OF_PART(prefix "BBDPrecGetWorkSpace", in, BBD_PRECONDITIONER, 2), \
  OF_PART(prefix "BBDPrecGetNumGfnEvals", in, BBD_PRECONDITIONER, 1), \
  ROW(prefix "BBDPrecReInit", in, answerForPart, .part = PART_BBD_PRECONDITIONER, .given = givenBbdRestart)

static const Wrapper rows[] = {
  CREATE("CVodeCreate", CVODE, CVODE, .context_word = 1, .after = afterCVodeCreate),
  CREATE("IDACreate", IDA, IDA, .context_word = 0),
  CREATE("KINCreate", KINSOL, KINSOL, .context_word = 0),
  CREATE("ARKStepCreate", ARKODE, ARKSTEP, .callbacks = {EXPLICIT(0), FUNCTION(1)}, .state_word = 2, .context_word = 3, .after = afterArkStepInit),
  CREATE("ERKStepCreate", ARKODE, ERKSTEP, .callbacks = {EXPLICIT(0)}, .state_word = 1, .context_word = 2),
  CREATE("MRIStepCreate", ARKODE, MRISTEP, .callbacks = {EXPLICIT(0), FUNCTION(1)}, .state_word = 2, .context_word = 4),
  CREATE("SPRKStepCreate", ARKODE, SPRKSTEP, .callbacks = {EXPLICIT(0), TIME(1, FEVAL)}, .state_word = 2, .context_word = 3),
  CREATE("LSRKStepCreateSTS", ARKODE, LSRKSTEP, .callbacks = {EXPLICIT(0)}, .state_word = 1, .context_word = 2),
  CREATE("LSRKStepCreateSSP", ARKODE, LSRKSTEP, .callbacks = {EXPLICIT(0)}, .state_word = 1, .context_word = 2),
  CREATE("SplittingStepCreate", ARKODE, SPLITTINGSTEP, .state_word = 2, .context_word = 3),
  CREATE("ForcingStepCreate", ARKODE, FORCINGSTEP, .state_word = 2, .context_word = 3),
  ROW("MRIStepCreateExtSTS", ARKODE, createCompositeSolver),
  ROW("*CreateB", CVODE | IDA, createBackwardSolver),
  ROW("ARKStepCreateAdjointStepper", ARKODE, createBackwardSolver, .has_many_words = 1),
  ROW("ERKStepCreateAdjointStepper", ARKODE, createBackwardSolver, .has_many_words = 1),
  ROW("*Free", ALL, freeSolver),

  ENTRY("CVode", CVODE, MAIN),
  ENTRY("CVodeF", CVODE, FORWARD),
  ENTRY("CVodeB", CVODE, BACKWARD),
  ENTRY("IDASolve", IDA, MAIN),
  ENTRY("IDASolveF", IDA, FORWARD),
  ENTRY("IDASolveB", IDA, BACKWARD),
  ENTRY("IDACalcIC", IDA, INITIAL_CONDITIONS),
  ENTRY("*Evolve", ARKODE, MAIN),
  ENTRY("*GetDky", ARKODE, DENSE_OUTPUT),
  ENTRY("KINSol", KINSOL, MAIN),

  ROW("*GetDky", CVODE | IDA, takeDenseOutput),
  ROW("*GetSensDky", CVODE | IDA, takeDenseOutput),
  ROW("*GetSensDky1", CVODE | IDA, takeDenseOutput),
  ROW("*GetQuadDky", CVODE | IDA, takeDenseOutput),
  ROW("*GetQuadSensDky", CVODE | IDA, takeDenseOutput),
  ROW("*GetQuadSensDky1", CVODE | IDA, takeDenseOutput),
  ROW("*GetB", CVODE | IDA, takeVector, .quantity = QUANTITY_BACKWARD_STATE),
  ROW("*GetQuadB", CVODE | IDA, takeVector, .quantity = QUANTITY_BACKWARD_QUADRATURE),
  ROW("IDAGetConsistentIC", IDA, takeVector, .quantity = QUANTITY_INITIAL_STATE),

  SET("*Init", CVODE | IDA, .callbacks = {FUNCTION(1)}, .state_word = 2),
  SET("KINInit", KINSOL, .callbacks = {FUNCTION(1)}, .state_word = 2, .before = kinsolBeforeInit),
  ROW("ARKodeInit", ARKODE, initializeArkode),
  RESTART("*ReInit", CVODE | IDA, .state_word = 1),
  RESTART("ARKStepReInit", ARKODE, .callbacks = {EXPLICIT(1), FUNCTION(2)}, .state_word = 3, .after = afterArkStepInit, .adapt = fitFunctions),
  RESTART("ERKStepReInit", ARKODE, .callbacks = {EXPLICIT(1)}, .state_word = 2),
  RESTART("MRIStepReInit", ARKODE, .callbacks = {EXPLICIT(1), FUNCTION(2)}, .state_word = 3),
  RESTART("SPRKStepReInit", ARKODE, .callbacks = {EXPLICIT(1), TIME(2, FEVAL)}, .state_word = 3),
  RESTART("LSRKStepReInitSTS", ARKODE, .callbacks = {EXPLICIT(1)}, .state_word = 2),
  RESTART("LSRKStepReInitSSP", ARKODE, .callbacks = {EXPLICIT(1)}, .state_word = 2),
  RESTART("SplittingStepReInit", ARKODE, .state_word = 3),
  RESTART("ForcingStepReInit", ARKODE, .state_word = 3),
  SET("*Reset", ARKODE, .state_word = 1, .is_reset = 1),
  SET("*Resize", ARKODE, .after = afterResize),
  SET("CVodeResizeHistory", CVODE, .after = afterResizeHistory, .adapt = needsOwnMethod),

  SET("*SetUserData", ALL, .after = afterUserData),
  SET("*SStolerances", STEPPING, .after = afterScalarTolerances),
  SET("*SVtolerances", STEPPING, .after = afterVectorTolerances),
  SET("*WFtolerances", STEPPING, .callbacks = {KEEP(1, ERROR_WEIGHTS, weights)}, .after = afterWeightFunction),
  SET("KINSetFuncNormTol", KINSOL, .after = afterFunctionTolerance),
  SET("*SetConstraints", STEPPING, .adds = PART_CONSTRAINTS, .after = afterConstraints),
  SET("KINSetConstraints", KINSOL, .after = afterConstraints),
  SET("KINSetRelErrFunc", KINSOL, .after = afterFunctionError),
  SET("KINSetNoInitSetup", KINSOL, .after = afterNoInitSetup),
  ROW("KINSetMAA", KINSOL, kinsolSetAcceleration),
  ROW("KINSetOrthAA", KINSOL, kinsolSetAcceleration),
  SET("*AdjInit", CVODE | IDA, .adapt = fitInterpolation, .adds = PART_CHECKPOINTS, .after = afterAdjointInit),
  ROW("*AdjFree", CVODE | IDA, freeCheckpoints, .drops = PART_CHECKPOINTS),
  ROW("*GetAdjDataPointPolynomial", CVODE | IDA, answerDataPoint),
  SET("*SetLinear", ARKODE, .after = afterSetLinear, .adapt = fitSetLinear),
  SET("ARKodeSetAutonomous", ARKODE, .after = afterSetAutonomous, .adapt = onlyForOwnFunction),
  SET("*SetNonlinear", ARKODE, .after = afterSetNonlinear),
  SET("*SetMinStep", STEPPING, .after = afterMinStep),
  SET("*SetMaxStep", STEPPING, .after = afterMaxStep),
  SET("*SetStopTime", STEPPING, .after = afterStopTime),
  SET("*ClearStopTime", STEPPING, .after = afterClearStopTime),
  SET("IDASetId", IDA, .after = afterIdVector),
  SET("IDASetSuppressAlg", IDA, .after = afterSuppressAlgebraic),
  SET("*SetFixedStep", ARKODE, .after = afterFixedStep),
  TERMS("ARKStepSetExplicit", explicitTerm), TERMS("ARKStepSetImplicit", implicitTerm), TERMS("ARKStepSetImEx", bothTerms),
  TERMS("ARKStepSetTables", termsOfTables), TERMS("ARKStepSetTableNum", termsOfNumbers), TERMS("ARKStepSetTableName", termsOfNames),
  NONLINEAR("*SetNonlinearSolver", CVODE | ARKODE, ROLE_STATE),
  NONLINEAR("CVodeSetNonlinearSolverSensSim", CVODE, SUNDIALS_SIMULTANEOUS),
  NONLINEAR("CVodeSetNonlinearSolverSensStg", CVODE, SUNDIALS_STAGGERED),
  NONLINEAR("CVodeSetNonlinearSolverSensStg1", CVODE, SUNDIALS_STAGGERED1),
  SET("*SetDefaults", ARKODE, .adapt = needsOwnMethod),
  SET("CVodeSetStabLimDet", CVODE, .adapt = onlyForBdf),
  SET("*CreateMRIStepInnerStepper", ARKODE, .adapt = needsVisibleSteps, .after = afterInnerStepper),
  SET("ARKodeCreateSUNStepper", ARKODE, .adapt = needsVisibleSteps),

  SET("*SetLinearSolver", ALL, .before = beforeLinearSolver, .drops = LINEAR_PARTS, .adds = PART_LINEAR, .after = afterLinearSolver, .given = givenLinearSolver, .setting = SETTING_LINEAR_SOLVER),
  SET("CVDiag", CVODE, .drops = LINEAR_PARTS, .adds = PART_DIAGONAL, .after = afterDiagonalSolver, .given = givenDiagonalSolver, .setting = SETTING_LINEAR_SOLVER),
  SET("*SetPreconditioner", ALL, .callbacks = {KEEP(1, PRE_SETUP, preconditioner_setup), KEEP(2, PRE_SOLVE, preconditioner_solve)}, .drops = PRECONDITIONER_PARTS, .given = givenPreconditioner, .setting = SETTING_PRECONDITIONER),
  BAND("CVBandPrecInit", CVODE),
  BAND("ARKBandPrecInit", ARKODE),
  BBD("CVBBDPrecInit", CVODE),
  BBD("IDABBDPrecInit", IDA),
  BBD("ARKBBDPrecInit", ARKODE),
  BBD("KINBBDPrecInit", KINSOL),
  OF_BAND("CV", CVODE), OF_BAND("ARK", ARKODE), OF_BBD("CV", CVODE), OF_BBD("IDA", IDA), OF_BBD("ARK", ARKODE), OF_BBD("KIN", KINSOL),
  OF_PART("CVDiagGetWorkSpace", CVODE, DIAGONAL, 2),
  OF_PART("CVDiagGetNumRhsEvals", CVODE, DIAGONAL, 1),
  OF_PART("CVDiagGetLastFlag", CVODE, DIAGONAL, 1),
  SET("*SetJacFn", ALL, .callbacks = {KEEP(1, JACOBIAN_GENERATION, jacobian)}, .given = givenJacobian, .setting = SETTING_JACOBIAN),
  SET("*SetLinSysFn", CVODE | ARKODE, .callbacks = {KEEP(1, LINEAR_SYSTEM, linear_system)}, .setting = SETTING_LINEAR_SYSTEM),
  SET("*SetJacTimes", STEPPING, .callbacks = {KEEP(1, JTIMES_SETUP, jtimes_setup), KEEP(2, ATIMES, jtimes)}, .setting = SETTING_JTIMES),
  SET("KINSetJacTimesVecFn", KINSOL, .callbacks = {KEEP(1, ATIMES, jtimes)}, .setting = SETTING_JTIMES),
  JTIMES_FUNCTION("KINSetJacTimesVecSysFn", KINSOL),
  JTIMES_FUNCTION("*SetJacTimesRhsFn", CVODE | ARKODE),
  JTIMES_FUNCTION("IDASetJacTimesResFn", IDA),
  NUMBER("*SetEpsLin", STEPPING, TOLERANCE),
  NUMBER("*SetLSNormFactor", STEPPING, NORM_FACTOR),
  NUMBER("*SetJacEvalFrequency", CVODE | ARKODE, JACOBIAN_FREQUENCY),
  NUMBER("CVodeSetDeltaGammaMaxBadJac", CVODE, GAMMA_CHANGE),
  NUMBER("IDASetIncrementFactor", IDA, INCREMENT),
  SET("*SetLinearSolutionScaling", STEPPING, .kept = KEPT_SOLUTION_SCALING, .setting = SETTING_SOLUTION_SCALING, .adapt = onlyForBdf),
  SET("*SetMaxOrd", CVODE | IDA, .adapt = fitMaxOrder, .after = afterMaxOrder, .repeat = keepInterpolatedOrder),
  SET("*SetOrder", ARKODE, .adapt = fitOrder, .rivals = RIVAL(maxord) | RIVAL(order)),
  METHOD("MRIStepSetCoupling"), METHOD("SPRKStepSetMethod"), METHOD("SPRKStepSetMethodName"),
  METHOD("ERKStepSetTable"), METHOD("ERKStepSetTableNum"), METHOD("ERKStepSetTableName"),
  UNLESS_NAMED("*SetInitStep", ARKODE, RIVAL(init_step)),
  UNLESS_NAMED("*SetPredictorMethod", ARKODE, RIVAL(predictor_method)),
  ROW("ARKStepGetCurrentButcherTables", ARKODE, answerTables),
  ROW("*GetJac", ALL, answerJacobian),
  INDIRECT("*SetOptions", ALL),
  OLD_SETTERS("CV", CVODE), OLD_SETTERS("IDA", IDA), INDIRECT("IDASpilsSetIncrementFactor", IDA),
  OLD_SETTERS("KIN", KINSOL), INDIRECT("KINSpilsSetJacTimesVecFn", KINSOL),
  SET("*SetNlsRhsFn", CVODE | ARKODE, .callbacks = {TIME(1, FEVAL)}, .adapt = onlyForOwnFunction),
  CALLBACKS("IDASetNlsResFn", IDA, TIME(1, FEVAL)),
  CALLBACKS("KINSetSysFunc", KINSOL, FUNCTION(1)),

  SET("*RootInit", STEPPING, .callbacks = {TIME(2, ROOT_FUNCTION)}, .after = afterRoots),
  SET("*SetRootDirection", CVODE | IDA, .after = afterRootDirections),
  SET("CVodeSetProjFn", CVODE, .callbacks = {TIME(1, PROJECTION)}, .adds = PART_PROJECTION, .adapt = needsOwnMethod),
  CALLBACKS("CVodeSetMonitorFn", CVODE, TIME(1, USER_HOOK)),
  CALLBACKS("KINSetDampingFn", KINSOL, TIME(1, USER_HOOK)),
  CALLBACKS("KINSetDepthFn", KINSOL, TIME(1, USER_HOOK)),

  SET("*QuadInit", CVODE | IDA, .callbacks = {TIME(1, QUADRATURE_RHS)}, .adds = PART_QUADRATURES, .after = solutionAfterQuadratures),
  SET("*QuadSStolerances", CVODE | IDA, .after = afterQuadratureScalarTolerances, .repeat = scaleQuadratureScalar),
  SET("*QuadSVtolerances", CVODE | IDA, .after = afterQuadratureVectorTolerances, .repeat = scaleQuadratureVector),
  SET("*QuadReInit", CVODE | IDA, .adds = PART_QUADRATURES),
  ROW("*QuadFree", CVODE | IDA, dropParts, .drops = PART_QUADRATURES),
  SET("*SensInit", CVODE | IDA, .callbacks = {TIME(3, SENSITIVITY_RHS)}, .adds = PART_SENSITIVITIES, .after = afterSensitivities),
  SET("CVodeSensInit1", CVODE, .callbacks = {TIME(3, SENSITIVITY_RHS)}, .adds = PART_SENSITIVITIES, .after = afterSensitivities),
  SET("*SensReInit", CVODE | IDA, .adds = PART_SENSITIVITIES, .after = afterSensitivityRestart),
  SET("*SensSStolerances", CVODE | IDA, .after = afterSensitivityScalarTolerances, .repeat = scaleSensitivityScalars),
  SET("*SensSVtolerances", CVODE | IDA, .after = afterSensitivityVectorTolerances, .repeat = scaleSensitivityVectors),
  SET("*SensEEtolerances", CVODE | IDA, .after = afterEstimatedSensitivityTolerances),
  SET("*SetSensParams", CVODE | IDA, .after = afterSensitivityParameters),
  SET("*SetSensDQMethod", CVODE | IDA, .after = afterSensitivityMethod),
  ROW("*SensToggleOff", CVODE | IDA, dropParts, .drops = SENSITIVITY_PARTS),
  ROW("*SensFree", CVODE | IDA, dropParts, .drops = PART_SENSITIVITIES),
  SET("*QuadSensInit", CVODE | IDA, .callbacks = {TIME(1, QUADRATURE_SENSITIVITY_RHS)}, .adds = PART_QUADRATURE_SENSITIVITIES, .after = afterQuadratureSensitivities),
  SET("*QuadSensSStolerances", CVODE | IDA, .repeat = scaleSensitivityScalars),
  SET("*QuadSensSVtolerances", CVODE | IDA, .repeat = scaleSensitivityVectors),
  SET("*QuadSensReInit", CVODE | IDA, .adds = PART_QUADRATURE_SENSITIVITIES),
  ROW("*QuadSensFree", CVODE | IDA, dropParts, .drops = PART_QUADRATURE_SENSITIVITIES),

  SET("*SetMassLinearSolver", ARKODE, .adds = PART_MASS, .after = afterMassSolver, .given = givenMassSolver),
  MASS("*SetMassFn", givenMassFunction, TIME(1, MASS_GENERATION)),
  MASS("*SetMassTimes", givenMassTimes, TIME(2, MASS_TIMES)),
  MASS("*SetMassPreconditioner", givenMassPreconditioner, TIME(1, MASS_PRE_SETUP), TIME(2, MASS_PRE_SOLVE)),
  ROW("*GetCurrentMassMatrix", ARKODE, answerMassMatrix),
  CALLBACKS("*ResFtolerance", ARKODE, TIME(1, ERROR_WEIGHTS)),
  SET("*SetRelaxFn", ARKODE, .callbacks = {TIME(1, RELAXATION), TIME(2, RELAXATION)}, .after = afterRelaxation),
  CALLBACKS("*SetPostprocessStepFn", ARKODE, TIME(1, USER_HOOK)),
  CALLBACKS("*SetPostprocessStageFn", ARKODE, TIME(1, USER_HOOK)),
  CALLBACKS("*SetStagePredictFn", ARKODE, TIME(1, USER_HOOK)),
  CALLBACKS("ARKodeSetPreStepFn", ARKODE, TIME(1, USER_HOOK)),
  CALLBACKS("ARKodeSetPostStepFn", ARKODE, TIME(1, USER_HOOK)),
  SET("ARKodeSetPreRhsFn", ARKODE, .callbacks = {TIME(1, USER_HOOK)}, .after = afterPreRhs),
  CALLBACKS("MRIStepSetPreInnerFn", ARKODE, TIME(1, USER_HOOK)),
  CALLBACKS("MRIStepSetPostInnerFn", ARKODE, TIME(1, USER_HOOK)),
  CALLBACKS("LSRKStepSetDomEigFn", ARKODE, TIME(1, DOMINANT_EIGENVALUE)),
  SET("LSRKStepSetDomEigEstimator", ARKODE, .adds = PART_EIGENVALUE_ESTIMATOR),
  ROW("MRIStepInnerStepper_SetEvolveFn", ARKODE, setInnerEvolve),
  ROW("MRIStepInnerStepper_SetFullRhsFn", ARKODE, setInnerRhs),

  ROW("N_VConst", 0, forwardWrapped, .shortcut = stepsFillVector),
  ROW("SUNNonlinSolSolve", 0, solveNonlinear, .shortcut = stepsSolveShortcut),
  ROW("SUNNonlinSolSetLSetupFn", 0, setLinearSetup),
  ROW("SUNNonlinSolSetLSolveFn", 0, setLinearSolve),
  ROW("SUNLinSolSetATimes", 0, setProduct),
  ROW("SUNLinSolSetPreconditioner", 0, setPreconditioner),
  ROW("SUNLinSolInitialize", 0, initializeLinear),
  ROW("SUNLinSolSetup", 0, setUpLinear),
  ROW("SUNLinSolSolve", 0, solveLinear, .shortcut = solveLinearShortcut),
  ROW("SUNMatZero", 0, zeroMatrix),
  ROW("SUNMatCopy", 0, copyMatrix),
  ROW("SUNMatMatvec", 0, multiplyMatrix),
  ROW("SUNStepper_Evolve", 0, evolveStepper),
  ROW("SUNStepper_FullRhs", 0, evaluateStepper),
  ROW("SUNDomEigEstimator_Estimate", 0, estimateEigenvalue),
  KLU("klu_analyze", ANALYZE),
  KLU("klu_l_analyze", ANALYZE),
  KLU("klu_factor", FACTOR),
  KLU("klu_l_factor", FACTOR),
  KLU("klu_refactor", REFACTOR),
  KLU("klu_l_refactor", REFACTOR),
};
/* clang-format on */

static void planName(Library* library, const Wrapper* row, const char* name) {
  redirectPlan(name, (Binding){.enter = row->shortcut ? row->shortcut : preloadDispatch,
                               .handle = row->handle,
                               .wrapper = row,
                               .library = library});
}

static void planPrefixed(Library* library, const Wrapper* row, const char* prefix) {
  char name[SUNTIMER_MAX_FUNCTION_NAME];
  snprintf(name, sizeof name, "%s%s", prefix, row->name + 1);
  planName(library, row, name);
}

static void planForKind(Library* library, const Wrapper* row, sunTimerKind kind) {
  const sunTimerFamily family = sunTimerKinds[kind].family;
  if (!(row->families >> family & 1) || !library->packages[family]) return;
  if (row->name[0] != '*') {
    planName(library, row, row->name);
    return;
  }
  planPrefixed(library, row, sunTimerPrefix(kind, library->build.release));
  /* From release 7.1 a stepper's functions only call ARKODE's common ones. */
  if (!library->shows_own_calls) planPrefixed(library, row, sunTimerKinds[kind].name);
}

void planWrappers(Library* library) {
  for (const Wrapper* row = rows; row < rows + sizeof rows / sizeof *rows; row++) {
    const int is_essential =
        row->handle == createSolver || row->handle == freeSolver || row->handle == enterSolver;
    if (library->entries_only && !is_essential) continue;
    if ((row->handle == takeDenseOutput || row->handle == takeVector) && !isSolutionStored())
      continue;
    if (!row->families && !library->probe) planName(library, row, row->name);
    for (int kind = 0; kind < SUNTIMER_KIND_COUNT; kind++)
      planForKind(library, row, (sunTimerKind)kind);
  }
}
