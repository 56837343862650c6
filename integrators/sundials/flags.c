/* The flags with which SUNDIALS' entry points fail. A test holds them against its headers. */
#include "flags.h"

#include <string.h>

#include "packages.h"
#include "releases.h"

#define ROW_SINCE(release, flag, name, trouble, meaning)                                           \
  { flag, #name, SUNTIMER_TROUBLE_##trouble, meaning, release }
#define ROW(...) ROW_SINCE(0, __VA_ARGS__)
#define FATAL(what) "the " what " returned a negative value"
#define FIRST(what) "the " what " failed at its first call"
#define AGAIN(what) "the " what " kept returning a positive value"
#define STUCK(what) "the " what " returned a positive value where no shorter step helps"

/* clang-format off */
static const char too_much_work[] =
    "it took the most steps allowed in one call, and had not reached the output time";
static const char too_accurate[] = "the tolerances ask for more than the machine's precision";
static const char error_test[] =
    "the error test failed again and again in one step, or at the smallest step";
static const char convergence[] =
    "the nonlinear iteration failed again and again in one step, or at the smallest step";
static const char linear_init[] = "the linear solver could not be initialized";
static const char linear_setup[] = "the linear solver's setup failed for good";
static const char linear_solve[] = "a linear solve failed for good";
static const char no_memory[] = "memory ran out";
static const char no_solver[] = "there is no solver object";
static const char bad_input[] =
    "an argument or a setting is not allowed, or an error weight is not positive";
static const char no_init[] = "the solver was not initialized";
static const char bad_time[] = "the time lies outside the last step";
static const char too_close[] = "the output time is too close to the initial time";
static const char vector[] = "a vector operation failed";
static const char constraints[] = "the inequality constraints could not be met";
static const char nonlinear_init[] = "the nonlinear solver could not be initialized";
static const char nonlinear_setup[] = "the nonlinear solver's setup failed";
static const char nonlinear_solve[] = "the nonlinear solver failed for good";
static const char no_adjoint[] = "adjoint sensitivities were not initialized";
static const char no_forward[] = "the forward problem was not solved first";
static const char no_backward[] = "no backward problem was created";
static const char bad_start[] = "the backward problem starts outside the forward solution";
static const char bad_restart[] = "the forward problem could not be restarted from a checkpoint";
static const char bad_replay[] =
    "the forward problem failed when it was repeated from a checkpoint";
static const char not_stored[] = "the time lies outside the stored forward solution";
static const char bad_derivative[] = "there is no derivative of that order";
static const char no_output[] = "the vector for the result is missing";
static const char no_context[] = "the context is missing or has failed";
static const char unknown[] = "an unknown error occurred";
static const char no_quadratures[] = "quadratures were not initialized";
static const char no_sensitivities[] = "sensitivities were not initialized";
static const char no_quadrature_sensitivities[] = "quadrature sensitivities were not initialized";
static const char bad_sensitivity[] = "there is no sensitivity with that index";
static const char no_projection[] = "no projection was set up";

/* From a release on, a family's flags from one number downwards are lower by some amount. */
static const struct {
  sunTimerFamily family;
  int release, from, by;
} renumberings[] = {
    {SUNTIMER_ARKODE, 707, -39, 3},
};

/* Where CVODE differs from CVODES. */
static const sunTimerFlag cvode_alone[] = {
    ROW(-29, CV_PROJ_MEM_NULL, USAGE, no_projection),
    ROW(-30, CV_PROJFUNC_FAIL, CALLBACK, FATAL("projection")),
    ROW(-31, CV_REPTD_PROJFUNC_ERR, CALLBACK, AGAIN("projection")),
    ROW(-32, CV_CONTEXT_ERR, USAGE, no_context),
    {0}};

static const sunTimerFlag cvode[] = {
    ROW(-1, CV_TOO_MUCH_WORK, WORK, too_much_work),
    ROW(-2, CV_TOO_MUCH_ACC, ACCURACY, too_accurate),
    ROW(-3, CV_ERR_FAILURE, ERROR_TEST, error_test),
    ROW(-4, CV_CONV_FAILURE, CONVERGENCE, convergence),
    ROW(-5, CV_LINIT_FAIL, USAGE, linear_init),
    ROW(-6, CV_LSETUP_FAIL, LINEAR, linear_setup),
    ROW(-7, CV_LSOLVE_FAIL, LINEAR, linear_solve),
    ROW(-8, CV_RHSFUNC_FAIL, CALLBACK, FATAL("right-hand side")),
    ROW(-9, CV_FIRST_RHSFUNC_ERR, CALLBACK, FIRST("right-hand side")),
    ROW(-10, CV_REPTD_RHSFUNC_ERR, CALLBACK, AGAIN("right-hand side")),
    ROW(-11, CV_UNREC_RHSFUNC_ERR, CALLBACK, STUCK("right-hand side")),
    ROW(-12, CV_RTFUNC_FAIL, CALLBACK, FATAL("root function")),
    ROW(-13, CV_NLS_INIT_FAIL, USAGE, nonlinear_init),
    ROW(-14, CV_NLS_SETUP_FAIL, OTHER, nonlinear_setup),
    ROW(-15, CV_CONSTR_FAIL, CONSTRAINTS, constraints),
    ROW(-16, CV_NLS_FAIL, OTHER, nonlinear_solve),
    ROW(-20, CV_MEM_FAIL, USAGE, no_memory),
    ROW(-21, CV_MEM_NULL, USAGE, no_solver),
    ROW(-22, CV_ILL_INPUT, USAGE, bad_input),
    ROW(-23, CV_NO_MALLOC, USAGE, no_init),
    ROW(-24, CV_BAD_K, USAGE, bad_derivative),
    ROW(-25, CV_BAD_T, USAGE, bad_time),
    ROW(-26, CV_BAD_DKY, USAGE, no_output),
    ROW(-27, CV_TOO_CLOSE, USAGE, too_close),
    ROW(-28, CV_VECTOROP_ERR, OTHER, vector),
    ROW(-30, CV_NO_QUAD, USAGE, no_quadratures),
    ROW(-31, CV_QRHSFUNC_FAIL, CALLBACK, FATAL("quadrature function")),
    ROW(-32, CV_FIRST_QRHSFUNC_ERR, CALLBACK, FIRST("quadrature function")),
    ROW(-33, CV_REPTD_QRHSFUNC_ERR, CALLBACK, AGAIN("quadrature function")),
    ROW(-34, CV_UNREC_QRHSFUNC_ERR, CALLBACK, STUCK("quadrature function")),
    ROW(-40, CV_NO_SENS, USAGE, no_sensitivities),
    ROW(-41, CV_SRHSFUNC_FAIL, CALLBACK, FATAL("sensitivity function")),
    ROW(-42, CV_FIRST_SRHSFUNC_ERR, CALLBACK, FIRST("sensitivity function")),
    ROW(-43, CV_REPTD_SRHSFUNC_ERR, CALLBACK, AGAIN("sensitivity function")),
    ROW(-44, CV_UNREC_SRHSFUNC_ERR, CALLBACK, STUCK("sensitivity function")),
    ROW(-45, CV_BAD_IS, USAGE, bad_sensitivity),
    ROW(-50, CV_NO_QUADSENS, USAGE, no_quadrature_sensitivities),
    ROW(-51, CV_QSRHSFUNC_FAIL, CALLBACK, FATAL("quadrature sensitivity function")),
    ROW(-52, CV_FIRST_QSRHSFUNC_ERR, CALLBACK, FIRST("quadrature sensitivity function")),
    ROW(-53, CV_REPTD_QSRHSFUNC_ERR, CALLBACK, AGAIN("quadrature sensitivity function")),
    ROW(-54, CV_UNREC_QSRHSFUNC_ERR, CALLBACK, STUCK("quadrature sensitivity function")),
    ROW(-55, CV_CONTEXT_ERR, USAGE, no_context),
    ROW(-56, CV_PROJ_MEM_NULL, USAGE, no_projection),
    ROW(-57, CV_PROJFUNC_FAIL, CALLBACK, FATAL("projection")),
    ROW(-58, CV_REPTD_PROJFUNC_ERR, CALLBACK, AGAIN("projection")),
    ROW(-59, CV_BAD_TINTERP, USAGE, not_stored),
    ROW(-99, CV_UNRECOGNIZED_ERR, OTHER, unknown),
    ROW(-101, CV_NO_ADJ, USAGE, no_adjoint),
    ROW(-102, CV_NO_FWD, USAGE, no_forward),
    ROW(-103, CV_NO_BCK, USAGE, no_backward),
    ROW(-104, CV_BAD_TB0, USAGE, bad_start),
    ROW(-105, CV_REIFWD_FAIL, OTHER, bad_restart),
    ROW(-106, CV_FWD_FAIL, OTHER, bad_replay),
    ROW(-107, CV_GETY_BADT, USAGE, not_stored),
    {0}};

static const sunTimerFlag ida[] = {
    ROW(-1, IDA_TOO_MUCH_WORK, WORK, too_much_work),
    ROW(-2, IDA_TOO_MUCH_ACC, ACCURACY, too_accurate),
    ROW(-3, IDA_ERR_FAIL, ERROR_TEST, error_test),
    ROW(-4, IDA_CONV_FAIL, CONVERGENCE, convergence),
    ROW(-5, IDA_LINIT_FAIL, USAGE, linear_init),
    ROW(-6, IDA_LSETUP_FAIL, LINEAR, linear_setup),
    ROW(-7, IDA_LSOLVE_FAIL, LINEAR, linear_solve),
    ROW(-8, IDA_RES_FAIL, CALLBACK, FATAL("residual")),
    ROW(-9, IDA_REP_RES_ERR, CALLBACK, AGAIN("residual")),
    ROW(-10, IDA_RTFUNC_FAIL, CALLBACK, FATAL("root function")),
    ROW(-11, IDA_CONSTR_FAIL, CONSTRAINTS, constraints),
    ROW(-12, IDA_FIRST_RES_FAIL, CALLBACK, FIRST("residual")),
    ROW(-13, IDA_LINESEARCH_FAIL, INITIAL_VALUES,
        "the line search for consistent initial values made no progress"),
    ROW(-14, IDA_NO_RECOVERY, INITIAL_VALUES,
        "the residual or the linear solver failed in the search for consistent initial values"),
    ROW(-15, IDA_NLS_INIT_FAIL, USAGE, nonlinear_init),
    ROW(-16, IDA_NLS_SETUP_FAIL, OTHER, nonlinear_setup),
    ROW(-17, IDA_NLS_FAIL, OTHER, nonlinear_solve),
    ROW(-20, IDA_MEM_NULL, USAGE, no_solver),
    ROW(-21, IDA_MEM_FAIL, USAGE, no_memory),
    ROW(-22, IDA_ILL_INPUT, USAGE, bad_input),
    ROW(-23, IDA_NO_MALLOC, USAGE, no_init),
    ROW(-24, IDA_BAD_EWT, ACCURACY, "an error weight is not positive"),
    ROW(-25, IDA_BAD_K, USAGE, bad_derivative),
    ROW(-26, IDA_BAD_T, USAGE, bad_time),
    ROW(-27, IDA_BAD_DKY, USAGE, no_output),
    ROW(-28, IDA_VECTOROP_ERR, OTHER, vector),
    ROW(-29, IDA_CONTEXT_ERR, USAGE, no_context),
    ROW(-30, IDA_NO_QUAD, USAGE, no_quadratures),
    ROW(-31, IDA_QRHS_FAIL, CALLBACK, FATAL("quadrature function")),
    ROW(-32, IDA_FIRST_QRHS_ERR, CALLBACK, FIRST("quadrature function")),
    ROW(-33, IDA_REP_QRHS_ERR, CALLBACK, AGAIN("quadrature function")),
    ROW(-40, IDA_NO_SENS, USAGE, no_sensitivities),
    ROW(-41, IDA_SRES_FAIL, CALLBACK, FATAL("sensitivity function")),
    ROW(-42, IDA_REP_SRES_ERR, CALLBACK, AGAIN("sensitivity function")),
    ROW(-43, IDA_BAD_IS, USAGE, bad_sensitivity),
    ROW(-50, IDA_NO_QUADSENS, USAGE, no_quadrature_sensitivities),
    ROW(-51, IDA_QSRHS_FAIL, CALLBACK, FATAL("quadrature sensitivity function")),
    ROW(-52, IDA_FIRST_QSRHS_ERR, CALLBACK, FIRST("quadrature sensitivity function")),
    ROW(-53, IDA_REP_QSRHS_ERR, CALLBACK, AGAIN("quadrature sensitivity function")),
    ROW(-60, IDA_TOO_CLOSE, USAGE, too_close),
    ROW(-99, IDA_UNRECOGNIZED_ERROR, OTHER, unknown),
    ROW(-101, IDA_NO_ADJ, USAGE, no_adjoint),
    ROW(-102, IDA_NO_FWD, USAGE, no_forward),
    ROW(-103, IDA_NO_BCK, USAGE, no_backward),
    ROW(-104, IDA_BAD_TB0, USAGE, bad_start),
    ROW(-105, IDA_REIFWD_FAIL, OTHER, bad_restart),
    ROW(-106, IDA_FWD_FAIL, OTHER, bad_replay),
    ROW(-107, IDA_GETY_BADT, USAGE, not_stored),
    {0}};

static const sunTimerFlag arkode[] = {
    ROW(-1, ARK_TOO_MUCH_WORK, WORK, too_much_work),
    ROW(-2, ARK_TOO_MUCH_ACC, ACCURACY, too_accurate),
    ROW(-3, ARK_ERR_FAILURE, ERROR_TEST, error_test),
    ROW(-4, ARK_CONV_FAILURE, CONVERGENCE, convergence),
    ROW(-5, ARK_LINIT_FAIL, USAGE, linear_init),
    ROW(-6, ARK_LSETUP_FAIL, LINEAR, linear_setup),
    ROW(-7, ARK_LSOLVE_FAIL, LINEAR, linear_solve),
    ROW(-8, ARK_RHSFUNC_FAIL, CALLBACK, FATAL("right-hand side")),
    ROW(-9, ARK_FIRST_RHSFUNC_ERR, CALLBACK, FIRST("right-hand side")),
    ROW(-10, ARK_REPTD_RHSFUNC_ERR, CALLBACK, AGAIN("right-hand side")),
    ROW(-11, ARK_UNREC_RHSFUNC_ERR, CALLBACK, STUCK("right-hand side")),
    ROW(-12, ARK_RTFUNC_FAIL, CALLBACK, FATAL("root function")),
    ROW(-13, ARK_LFREE_FAIL, OTHER, "the linear solver could not be freed"),
    ROW(-14, ARK_MASSINIT_FAIL, USAGE, "the mass matrix's solver could not be initialized"),
    ROW(-15, ARK_MASSSETUP_FAIL, OTHER, "the mass matrix's setup failed"),
    ROW(-16, ARK_MASSSOLVE_FAIL, OTHER, "a solve with the mass matrix failed"),
    ROW(-17, ARK_MASSFREE_FAIL, OTHER, "the mass matrix's solver could not be freed"),
    ROW(-18, ARK_MASSMULT_FAIL, OTHER, "a product with the mass matrix failed"),
    ROW(-19, ARK_CONSTR_FAIL, CONSTRAINTS, constraints),
    ROW(-20, ARK_MEM_FAIL, USAGE, no_memory),
    ROW(-21, ARK_MEM_NULL, USAGE, no_solver),
    ROW(-22, ARK_ILL_INPUT, USAGE, bad_input),
    ROW(-23, ARK_NO_MALLOC, USAGE, no_init),
    ROW(-24, ARK_BAD_K, USAGE, bad_derivative),
    ROW(-25, ARK_BAD_T, USAGE, bad_time),
    ROW(-26, ARK_BAD_DKY, USAGE, no_output),
    ROW(-27, ARK_TOO_CLOSE, USAGE, too_close),
    ROW(-28, ARK_VECTOROP_ERR, OTHER, vector),
    ROW(-29, ARK_NLS_INIT_FAIL, USAGE, nonlinear_init),
    ROW(-30, ARK_NLS_SETUP_FAIL, OTHER, nonlinear_setup),
    ROW(-31, ARK_NLS_SETUP_RECVR, OTHER, nonlinear_setup),
    ROW(-32, ARK_NLS_OP_ERR, OTHER, nonlinear_solve),
    ROW(-33, ARK_INNERSTEP_ATTACH_ERR, USAGE, "the inner integrator could not be attached"),
    ROW(-34, ARK_INNERSTEP_FAIL, OTHER, "the inner integrator failed"),
    ROW(-35, ARK_OUTERTOINNER_FAIL, CALLBACK, FATAL("function before the inner integrator")),
    ROW(-36, ARK_INNERTOOUTER_FAIL, CALLBACK, FATAL("function after the inner integrator")),
    ROW(-37, ARK_POSTPROCESS_STEP_FAIL, CALLBACK, FATAL("post-processing of a step")),
    ROW(-38, ARK_POSTPROCESS_STAGE_FAIL, CALLBACK, FATAL("post-processing of a stage")),
    ROW(-39, ARK_USER_PREDICT_FAIL, CALLBACK, FATAL("stage predictor")),
    ROW(-40, ARK_INTERP_FAIL, OTHER, "the interpolation failed"),
    ROW(-41, ARK_INVALID_TABLE, USAGE, "the Butcher or coupling table does not suit the method"),
    ROW(-42, ARK_CONTEXT_ERR, USAGE, no_context),
    ROW(-43, ARK_RELAX_FAIL, OTHER, "no relaxation parameter was found"),
    ROW(-44, ARK_RELAX_MEM_NULL, USAGE, "no relaxation was set up"),
    ROW(-45, ARK_RELAX_FUNC_FAIL, CALLBACK, FATAL("relaxation function")),
    ROW(-46, ARK_RELAX_JAC_FAIL, CALLBACK, FATAL("relaxation Jacobian")),
    ROW(-47, ARK_CONTROLLER_ERR, OTHER, "the step-size controller failed"),
    ROW(-48, ARK_STEPPER_UNSUPPORTED, USAGE, "this stepper lacks a feature that was asked for"),
    ROW(-49, ARK_DOMEIG_FAIL, OTHER, "the dominant eigenvalue could not be had"),
    ROW(-50, ARK_MAX_STAGE_LIMIT_FAIL, OTHER, "a stable step needs more stages than are allowed"),
    ROW(-51, ARK_SUNSTEPPER_ERR, OTHER, "the stepper of a partition failed"),
    ROW(-52, ARK_STEP_DIRECTION_ERR, USAGE, "the direction of the steps could not be changed"),
    ROW(-53, ARK_ADJ_CHECKPOINT_FAIL, OTHER, "a checkpoint could not be stored or read"),
    ROW(-54, ARK_ADJ_RECOMPUTE_FAIL, OTHER, bad_replay),
    ROW(-55, ARK_SUNADJSTEPPER_ERR, OTHER, "the adjoint stepper failed"),
    ROW(-56, ARK_DEE_FAIL, OTHER, "the estimator of the dominant eigenvalue failed"),
    ROW_SINCE(707, -39, ARK_PRESTEPFN_FAIL, CALLBACK, FATAL("function before a step")),
    ROW_SINCE(707, -40, ARK_POSTSTEPFN_FAIL, CALLBACK, FATAL("function after a step")),
    ROW_SINCE(707, -41, ARK_PRERHSFN_FAIL, CALLBACK, FATAL("function before the right-hand side")),
    ROW_SINCE(707, -60, ARK_STEP_H0_FAIL, OTHER, "no size was found for the first step"),
    ROW(-99, ARK_UNRECOGNIZED_ERROR, OTHER, unknown),
    {0}};

static const sunTimerFlag kinsol[] = {
    ROW(-1, KIN_MEM_NULL, USAGE, no_solver),
    ROW(-2, KIN_ILL_INPUT, USAGE, "an argument or a setting is not allowed"),
    ROW(-3, KIN_NO_MALLOC, USAGE, no_init),
    ROW(-4, KIN_MEM_FAIL, USAGE, no_memory),
    ROW(-5, KIN_LINESEARCH_NONCONV, ITERATION,
        "the line search found no step that lowers the residual"),
    ROW(-6, KIN_MAXITER_REACHED, ITERATION, "it took the most iterations allowed"),
    ROW(-7, KIN_MXNEWT_5X_EXCEEDED, NEWTON_STEP,
        "five steps in a row were as long as the largest Newton step"),
    ROW(-8, KIN_LINESEARCH_BCFAIL, ITERATION,
        "the line search failed its curvature condition too often"),
    ROW(-9, KIN_LINSOLV_NO_RECOVERY, LINEAR,
        "a linear solve failed although its preconditioner was fresh"),
    ROW(-10, KIN_LINIT_FAIL, USAGE, linear_init),
    ROW(-11, KIN_LSETUP_FAIL, LINEAR,
        "the linear solver's setup failed, as it does for a singular Jacobian"),
    ROW(-12, KIN_LSOLVE_FAIL, LINEAR, linear_solve),
    ROW(-13, KIN_SYSFUNC_FAIL, CALLBACK, FATAL("system function")),
    ROW(-14, KIN_FIRST_SYSFUNC_ERR, CALLBACK, FIRST("system function")),
    ROW(-15, KIN_REPTD_SYSFUNC_ERR, CALLBACK, AGAIN("system function")),
    ROW(-16, KIN_VECTOROP_ERR, OTHER, vector),
    ROW(-17, KIN_CONTEXT_ERR, USAGE, no_context),
    ROW(-18, KIN_DAMPING_FN_ERR, CALLBACK, FATAL("damping function")),
    ROW(-19, KIN_DEPTH_FN_ERR, CALLBACK, FATAL("depth function")),
    {0}};
/* clang-format on */

/* The flag for an unknown error, and those of adjoints after it, keep their numbers. */
enum { LAST_RENUMBERED = -98 };

/* The number of a row's flag in a release, or 0 if it has none there. */
static int numberIn(int release, sunTimerFamily family, const sunTimerFlag* row) {
  int flag = release >= row->since ? row->flag : 0;
  for (size_t i = 0; i < sizeof renumberings / sizeof *renumberings; i++) {
    const int applies = renumberings[i].family == family && renumberings[i].release > row->since &&
                        renumberings[i].release <= release;
    if (applies && flag <= renumberings[i].from && flag >= LAST_RENUMBERED)
      flag -= renumberings[i].by;
  }
  return flag;
}

static const sunTimerFlag* findIn(const sunTimerFlag* table, sunTimerFamily family, int release,
                                  int flag) {
  for (const sunTimerFlag* row = table; row->name && flag < 0; row++) {
    const int first = numberIn(release ? release : SUNTIMER_OLDEST_RELEASE, family, row);
    const int last = numberIn(release ? release : SUNTIMER_NEWEST_RELEASE, family, row);
    if (first == flag && last == flag) return row;
  }
  return NULL;
}

const sunTimerFlag* sunTimerFlagFind(const char* package, int release, int flag) {
  static const sunTimerFlag* const tables[SUNTIMER_FAMILY_COUNT] = {[SUNTIMER_CVODE] = cvode,
                                                                    [SUNTIMER_IDA] = ida,
                                                                    [SUNTIMER_ARKODE] = arkode,
                                                                    [SUNTIMER_KINSOL] = kinsol};
  const int family = sunTimerFamilyOf(package);
  if (family < 0) return NULL;
  /* A later release may have renumbered its flags again. */
  if (release > SUNTIMER_NEWEST_RELEASE) release = 0;
  const sunTimerFlag* own =
      strcmp(package, "CVODE") == 0 ? findIn(cvode_alone, SUNTIMER_CVODE, release, flag) : NULL;
  return own ? own : findIn(tables[family], (sunTimerFamily)family, release, flag);
}
