/* The settings of SUNDIALS' solvers that a set-up by name can change. A row here is all that a new
 * one needs: it becomes an option of each name, with its help and its errors. */
#ifndef SUNTIMER_SUNDIALS_SETTINGS_H
#define SUNTIMER_SUNDIALS_SETTINGS_H

#include "packages.h"

/* X(key, type, low, high, when, CVODE, IDA, ARKODE, KINSOL, help). The four are the setters of
 * those families, after the prefix; `none` stands where there is no such setter. A LONG also
 * serves a setter that takes an int, which reads its lower half. */
/* clang-format off */
#define SUNTIMER_SETTINGS(X) \
  X(maxord, INT, 1, 12, AT_START, SetMaxOrd, SetMaxOrd, SetOrder, none, "the highest order; in ARKODE the method's order") \
  X(max_num_steps, LONG, 1, 2e9, AT_ANY_TIME, SetMaxNumSteps, SetMaxNumSteps, SetMaxNumSteps, none, "the most steps in one call of the integrator") \
  X(min_step, REAL, 0, 1e30, AT_ANY_TIME, SetMinStep, SetMinStep, SetMinStep, none, "the smallest step; 0 for no limit") \
  X(max_step, REAL, 0, 1e30, AT_ANY_TIME, SetMaxStep, SetMaxStep, SetMaxStep, none, "the largest step; 0 for no limit") \
  X(init_step, REAL, 0, 1e30, AT_START, SetInitStep, SetInitStep, SetInitStep, none, "the first step; 0 for an estimate") \
  X(nonlin_conv_coef, REAL, 0, 1, AT_ANY_TIME, SetNonlinConvCoef, SetNonlinConvCoef, SetNonlinConvCoef, none, "the part of the error test that the nonlinear iteration may use up") \
  X(max_nonlin_iters, INT, 1, 1000, AT_ANY_TIME, SetMaxNonlinIters, SetMaxNonlinIters, SetMaxNonlinIters, none, "the most nonlinear iterations in one attempt at a step") \
  X(lsetup_frequency, LONG, 1, 1e6, AT_ANY_TIME, SetLSetupFrequency, none, SetLSetupFrequency, none, "the most steps between two setups of the linear solver") \
  X(jac_eval_frequency, LONG, 1, 1e6, AT_ANY_TIME, SetJacEvalFrequency, none, SetJacEvalFrequency, none, "the most steps between two Jacobians") \
  X(eps_lin, REAL, 0, 1, AT_ANY_TIME, SetEpsLin, SetEpsLin, SetEpsLin, none, "a Krylov solver's tolerance, over that of the nonlinear iteration") \
  X(order, INT, 1, 9, AT_START, none, none, SetOrder, none, "the order of ARKODE's method") \
  X(predictor_method, INT, 0, 5, AT_START, none, none, SetPredictorMethod, none, "how ARKODE predicts an implicit stage, by SUNDIALS' number") \
  X(suppress_alg, INT, 0, 1, AT_ANY_TIME, none, SetSuppressAlg, none, none, "1 leaves IDA's algebraic components out of the error test") \
  X(sens_err_con, INT, 0, 1, AT_ANY_TIME, SetSensErrCon, SetSensErrCon, none, none, "0 leaves the sensitivities out of the error test") \
  X(m_aa, LONG, 0, 1000, BEFORE_INIT, none, none, none, SetMAA, "the earlier residuals that KINSOL's Anderson acceleration uses") \
  X(max_setup_calls, LONG, 1, 1e6, AT_ANY_TIME, none, none, none, SetMaxSetupCalls, "the most iterations of KINSOL between two setups") \
  X(no_init_setup, INT, 0, 1, AT_ANY_TIME, none, none, none, SetNoInitSetup, "1 lets a solve of KINSOL start with the factors of the one before") \
  X(num_max_iters, LONG, 1, 2e9, AT_ANY_TIME, none, none, none, SetNumMaxIters, "the most iterations of KINSOL") \
  X(eta_form, INT, 1, 3, AT_ANY_TIME, none, none, none, SetEtaForm, "how KINSOL sets a Krylov solver's tolerance, by SUNDIALS' number")
/* clang-format on */

typedef enum {
#define SUNTIMER_ROW(key, ...) SUNTIMER_SETTING_##key,
  SUNTIMER_SETTINGS(SUNTIMER_ROW)
#undef SUNTIMER_ROW
      SUNTIMER_SETTING_COUNT
} sunTimerSettingId;

typedef struct {
  const char* key;
  enum { SUNTIMER_TAKES_INT, SUNTIMER_TAKES_LONG, SUNTIMER_TAKES_REAL } type;
  enum { SUNTIMER_SET_BEFORE_INIT, SUNTIMER_SET_AT_START, SUNTIMER_SET_AT_ANY_TIME } when;
  const char* setters[SUNTIMER_FAMILY_COUNT];
} sunTimerSetting;

extern const sunTimerSetting sunTimerSolverSettings[SUNTIMER_SETTING_COUNT];

/* The setter's name after a solver's prefix, or NULL if the family has none. */
const char* sunTimerSetterOf(const sunTimerSetting* setting, sunTimerFamily family);

/* The tolerances of a program that sets none. KINSOL's is the cube root of the unit roundoff. */
#define SUNTIMER_ARKODE_RTOL 1e-4
#define SUNTIMER_ARKODE_ATOL 1e-9
#define SUNTIMER_KINSOL_FUNCTION_TOLERANCE 6.055454452393343e-06

#endif
