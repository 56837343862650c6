/* To time a new callback, add a row for the function that sets it. A row whose function a library
 * lacks is skipped, so rows need no release. */
#include "wrappers.h"

#include <stddef.h>
#include <stdio.h>

#include "callbacks.h"
#include "change.h"
#include "entries.h"
#include "generic.h"
#include "lifetime.h"
#include "settings.h"
#include "steps.h"

enum {
  CVODE = 1 << FAMILY_CVODE,
  IDA = 1 << FAMILY_IDA,
  ARKODE = 1 << FAMILY_ARKODE,
  KINSOL = 1 << FAMILY_KINSOL,
  STEPPING = CVODE | IDA | ARKODE,
  ALL = STEPPING | KINSOL,
  PRECONDITIONER_PARTS = PART_BAND_PRECONDITIONER | PART_BBD_PRECONDITIONER,
  LINEAR_PARTS = PART_LINEAR | PART_DIAGONAL | PRECONDITIONER_PARTS,
  SENSITIVITY_PARTS = PART_SENSITIVITIES | PART_QUADRATURE_SENSITIVITIES
};

/* clang-format off */
#define TIME(at, name) {.is_used = 1, .word = (at), .timer = SUNTIMER_BUILTIN_##name, .member = -1}
#define KEEP(at, name, field) \
  {.is_used = 1, .word = (at), .timer = SUNTIMER_BUILTIN_##name, .member = offsetof(Callbacks, field)}
#define FUNCTION(at) KEEP(at, FEVAL, function)
#define EXPLICIT(at) KEEP(at, FEVAL, explicit_function)

#define ROW(text, in, ...) {.name = (text), .families = (in), .handle = __VA_ARGS__}
#define CREATE(text, in, what, ...) ROW(text, in, createSolver, .kind = KIND_##what, __VA_ARGS__)
#define SET(text, in, ...) ROW(text, in, setUpSolver, __VA_ARGS__)
#define RESTART(text, in, ...) SET(text, in, .before = beforeRestart, __VA_ARGS__)
#define CALLBACKS(text, in, ...) SET(text, in, .callbacks = {__VA_ARGS__})
#define ENTRY(text, in, which) ROW(text, in, enterSolver, .site = SITE_##which)
#define KLU(text, phase) ROW(text, 0, callKlu, .timer = SUNTIMER_BUILTIN_KLU_##phase)
#define BBD(text, in) \
  SET(text, in, .has_many_words = 1, .callbacks = {TIME(6, FEVAL_PRE_SETUP), TIME(7, PRE_COMMUNICATION)}, \
      .drops = PRECONDITIONER_PARTS, .adds = PART_BBD_PRECONDITIONER, .after = afterOwnPreconditioner, \
      .setting = SETTING_BUILT_IN_PARTS)
#define BAND(text, in) \
  SET(text, in, .drops = PRECONDITIONER_PARTS, .adds = PART_BAND_PRECONDITIONER, .after = afterOwnPreconditioner, \
      .setting = SETTING_BUILT_IN_PARTS)
#define OF_PART(text, in, which, how_many) ROW(text, in, answerForPart, .part = PART_##which, .counts = (how_many))
#define OF_BAND(prefix, in) \
  OF_PART(prefix "BandPrecGetWorkSpace", in, BAND_PRECONDITIONER, 2), \
  OF_PART(prefix "BandPrecGetNumRhsEvals", in, BAND_PRECONDITIONER, 1)
#define OF_BBD(prefix, in) \
  OF_PART(prefix "BBDPrecGetWorkSpace", in, BBD_PRECONDITIONER, 2), \
  OF_PART(prefix "BBDPrecGetNumGfnEvals", in, BBD_PRECONDITIONER, 1), \
  OF_PART(prefix "BBDPrecReInit", in, BBD_PRECONDITIONER, 0)

static const Wrapper rows[] = {
  CREATE("CVodeCreate", CVODE, CVODE, .context_word = 1, .after = afterCVodeCreate),
  CREATE("IDACreate", IDA, IDA, .context_word = 0),
  CREATE("KINCreate", KINSOL, KINSOL, .context_word = 0, .after = afterKinsolCreate),
  CREATE("ARKStepCreate", ARKODE, ARKSTEP, .callbacks = {EXPLICIT(0), FUNCTION(1)}, .state_word = 2, .context_word = 3, .after = afterArkStepInit),
  CREATE("ERKStepCreate", ARKODE, ERKSTEP, .callbacks = {EXPLICIT(0)}, .state_word = 1, .context_word = 2),
  CREATE("MRIStepCreate", ARKODE, MRISTEP, .callbacks = {EXPLICIT(0), FUNCTION(1)}, .state_word = 2, .context_word = 4),
  CREATE("SPRKStepCreate", ARKODE, SPRKSTEP, .callbacks = {EXPLICIT(0), TIME(1, FEVAL)}, .state_word = 2, .context_word = 3),
  CREATE("LSRKStepCreateSTS", ARKODE, LSRKSTEP, .callbacks = {EXPLICIT(0)}, .state_word = 1, .context_word = 2),
  CREATE("LSRKStepCreateSSP", ARKODE, LSRKSTEP, .callbacks = {EXPLICIT(0)}, .state_word = 1, .context_word = 2),
  CREATE("SplittingStepCreate", ARKODE, SPLITTINGSTEP, .state_word = 2, .context_word = 3),
  CREATE("ForcingStepCreate", ARKODE, FORCINGSTEP, .state_word = 2, .context_word = 3),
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

  SET("*Init", CVODE | IDA | KINSOL, .callbacks = {FUNCTION(1)}, .state_word = 2),
  RESTART("*ReInit", CVODE | IDA, .state_word = 1),
  RESTART("ARKStepReInit", ARKODE, .callbacks = {EXPLICIT(1), FUNCTION(2)}, .state_word = 3, .after = afterArkStepInit),
  RESTART("ERKStepReInit", ARKODE, .callbacks = {EXPLICIT(1)}, .state_word = 2),
  RESTART("MRIStepReInit", ARKODE, .callbacks = {EXPLICIT(1), FUNCTION(2)}, .state_word = 3),
  RESTART("SPRKStepReInit", ARKODE, .callbacks = {EXPLICIT(1), TIME(2, FEVAL)}, .state_word = 3),
  RESTART("LSRKStepReInitSTS", ARKODE, .callbacks = {EXPLICIT(1)}, .state_word = 2),
  RESTART("LSRKStepReInitSSP", ARKODE, .callbacks = {EXPLICIT(1)}, .state_word = 2),
  RESTART("SplittingStepReInit", ARKODE, .state_word = 3),
  RESTART("ForcingStepReInit", ARKODE, .state_word = 3),
  SET("*Reset", ARKODE, .state_word = 1),
  SET("*Resize", ARKODE, .after = afterResize),
  SET("CVodeResizeHistory", CVODE, .after = afterResizeHistory),

  SET("*SetUserData", ALL, .after = afterUserData),
  SET("*SStolerances", STEPPING, .after = afterScalarTolerances),
  SET("*SVtolerances", STEPPING, .after = afterVectorTolerances),
  SET("*WFtolerances", STEPPING, .callbacks = {KEEP(1, ERROR_WEIGHTS, weights)}, .after = afterWeightFunction),
  SET("KINSetFuncNormTol", KINSOL, .after = afterFunctionTolerance),
  SET("*SetConstraints", STEPPING, .adds = PART_CONSTRAINTS),
  SET("*SetMaxStep", STEPPING, .after = afterMaxStep),
  SET("*SetStopTime", STEPPING, .after = afterStopTime),
  SET("*ClearStopTime", STEPPING, .after = afterClearStopTime),
  SET("IDASetId", IDA, .after = afterIdVector),
  SET("IDASetSuppressAlg", IDA, .after = afterSuppressAlgebraic),
  SET("ARKStepSetExplicit", ARKODE, .after = afterSetExplicit),
  SET("ARKStepSetImplicit", ARKODE, .after = afterSetImplicit),
  SET("ARKStepSetImEx", ARKODE, .after = afterSetImEx),

  SET("*SetLinearSolver", ALL, .before = beforeLinearSolver, .drops = LINEAR_PARTS, .adds = PART_LINEAR, .after = afterLinearSolver),
  SET("CVDiag", CVODE, .drops = LINEAR_PARTS, .adds = PART_DIAGONAL, .after = afterDiagonalSolver),
  SET("*SetPreconditioner", ALL, .callbacks = {KEEP(1, PRE_SETUP, preconditioner_setup), KEEP(2, PRE_SOLVE, preconditioner_solve)}, .drops = PRECONDITIONER_PARTS, .after = afterPreconditioner, .setting = SETTING_PRECONDITIONER),
  BAND("CVBandPrecInit", CVODE),
  BAND("ARKBandPrecInit", ARKODE),
  BBD("CVBBDPrecInit", CVODE),
  BBD("IDABBDPrecInit", IDA),
  BBD("ARKBBDPrecInit", ARKODE),
  BBD("KINBBDPrecInit", KINSOL),
  OF_BAND("CV", CVODE), OF_BAND("ARK", ARKODE), OF_BBD("CV", CVODE), OF_BBD("IDA", IDA), OF_BBD("ARK", ARKODE),
  OF_PART("CVDiagGetWorkSpace", CVODE, DIAGONAL, 2),
  OF_PART("CVDiagGetNumRhsEvals", CVODE, DIAGONAL, 1),
  OF_PART("CVDiagGetLastFlag", CVODE, DIAGONAL, 1),
  SET("*SetJacFn", ALL, .callbacks = {KEEP(1, JACOBIAN_GENERATION, jacobian)}, .setting = SETTING_JACOBIAN),
  SET("*SetLinSysFn", CVODE | ARKODE, .callbacks = {KEEP(1, LINEAR_SYSTEM, linear_system)}, .setting = SETTING_LINEAR_SYSTEM),
  SET("*SetJacTimes", STEPPING, .callbacks = {KEEP(1, JTIMES_SETUP, jtimes_setup), KEEP(2, ATIMES, jtimes)}, .setting = SETTING_JTIMES),
  CALLBACKS("KINSetJacTimesVecFn", KINSOL, KEEP(1, ATIMES, jtimes)),
  CALLBACKS("*SetJacTimesRhsFn", CVODE | ARKODE, TIME(1, FEVAL)),
  CALLBACKS("IDASetJacTimesResFn", IDA, TIME(1, FEVAL)),
  CALLBACKS("KINSetJacTimesVecSysFn", KINSOL, TIME(1, FEVAL)),
  CALLBACKS("*SetNlsRhsFn", CVODE | ARKODE, TIME(1, FEVAL)),
  CALLBACKS("IDASetNlsResFn", IDA, TIME(1, FEVAL)),
  CALLBACKS("KINSetSysFunc", KINSOL, FUNCTION(1)),

  CALLBACKS("*RootInit", STEPPING, TIME(2, ROOT_FUNCTION)),
  SET("CVodeSetProjFn", CVODE, .callbacks = {TIME(1, PROJECTION)}, .adds = PART_PROJECTION),
  CALLBACKS("CVodeSetMonitorFn", CVODE, TIME(1, USER_HOOK)),
  CALLBACKS("KINSetDampingFn", KINSOL, TIME(1, USER_HOOK)),
  CALLBACKS("KINSetDepthFn", KINSOL, TIME(1, USER_HOOK)),

  SET("*QuadInit", CVODE | IDA, .callbacks = {TIME(1, QUADRATURE_RHS)}, .adds = PART_QUADRATURES),
  SET("*QuadReInit", CVODE | IDA, .adds = PART_QUADRATURES),
  ROW("*QuadFree", CVODE | IDA, dropParts, .drops = PART_QUADRATURES),
  SET("*SensInit", CVODE | IDA, .callbacks = {TIME(3, SENSITIVITY_RHS)}, .adds = PART_SENSITIVITIES, .after = afterSensitivities),
  SET("CVodeSensInit1", CVODE, .callbacks = {TIME(3, SENSITIVITY_RHS)}, .adds = PART_SENSITIVITIES, .after = afterSensitivities),
  SET("*SensReInit", CVODE | IDA, .adds = PART_SENSITIVITIES, .after = afterSensitivityRestart),
  SET("*SetSensParams", CVODE | IDA, .after = afterSensitivityParameters),
  SET("*SetSensDQMethod", CVODE | IDA, .after = afterSensitivityMethod),
  ROW("*SensToggleOff", CVODE | IDA, dropParts, .drops = SENSITIVITY_PARTS),
  ROW("*SensFree", CVODE | IDA, dropParts, .drops = PART_SENSITIVITIES),
  SET("*QuadSensInit", CVODE | IDA, .callbacks = {TIME(1, QUADRATURE_SENSITIVITY_RHS)}, .adds = PART_QUADRATURE_SENSITIVITIES, .after = afterQuadratureSensitivities),
  SET("*QuadSensReInit", CVODE | IDA, .adds = PART_QUADRATURE_SENSITIVITIES),
  ROW("*QuadSensFree", CVODE | IDA, dropParts, .drops = PART_QUADRATURE_SENSITIVITIES),

  SET("*SetMassLinearSolver", ARKODE, .adds = PART_MASS, .after = afterMassSolver),
  CALLBACKS("*SetMassFn", ARKODE, TIME(1, MASS_GENERATION)),
  CALLBACKS("*SetMassTimes", ARKODE, TIME(2, MASS_TIMES)),
  CALLBACKS("*SetMassPreconditioner", ARKODE, TIME(1, MASS_PRE_SETUP), TIME(2, MASS_PRE_SOLVE)),
  CALLBACKS("*ResFtolerance", ARKODE, TIME(1, ERROR_WEIGHTS)),
  SET("*SetRelaxFn", ARKODE, .callbacks = {TIME(1, RELAXATION), TIME(2, RELAXATION)}, .after = afterRelaxation),
  CALLBACKS("*SetPostprocessStepFn", ARKODE, TIME(1, USER_HOOK)),
  CALLBACKS("*SetPostprocessStageFn", ARKODE, TIME(1, USER_HOOK)),
  CALLBACKS("*SetStagePredictFn", ARKODE, TIME(1, USER_HOOK)),
  CALLBACKS("ARKodeSetPreStepFn", ARKODE, TIME(1, USER_HOOK)),
  CALLBACKS("ARKodeSetPostStepFn", ARKODE, TIME(1, USER_HOOK)),
  CALLBACKS("ARKodeSetPreRhsFn", ARKODE, TIME(1, USER_HOOK)),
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

typedef int (*Visit)(Library* library, const Wrapper* wrapper, const char* name);

static int visitPrefixed(Library* library, const Wrapper* row, const char* prefix, Visit visit) {
  char name[96];
  snprintf(name, sizeof name, "%s%s", prefix, row->name + 1);
  return visit(library, row, name);
}

static int visitRow(Library* library, const Wrapper* row, Visit visit) {
  if (!row->families) return library->patched || visit(library, row, row->name);
  for (int kind = 0; kind < KIND_COUNT; kind++) {
    const Family family = solver_kinds[kind].family;
    if (!(row->families >> family & 1) || !library->packages[family].name) continue;
    if (row->name[0] != '*') return visit(library, row, row->name);
    if (!visitPrefixed(library, row, libraryPrefix(library, (SolverKind)kind), visit)) return 0;
    /* From release 7.1 a stepper's functions only call ARKODE's common ones. */
    if (!library->shows_own_calls && !visitPrefixed(library, row, solver_kinds[kind].name, visit))
      return 0;
  }
  return 1;
}

int forEachWrapper(Library* library, Visit visit) {
  for (const Wrapper* row = rows; row < rows + sizeof rows / sizeof *rows; row++) {
    const int is_essential =
        row->handle == createSolver || row->handle == freeSolver || row->handle == enterSolver;
    if ((is_essential || !library->entries_only) && !visitRow(library, row, visit)) return 0;
  }
  return 1;
}
