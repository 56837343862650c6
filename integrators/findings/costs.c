/* Why a step is dear: the function, the Jacobian, the linear solver, or sensitivities. */
#include <math.h>
#include <stdio.h>

#include "rules.h"

/* Least shares of the solver's time. A cure that does away with a part is worth a word at the
 * first. One that swaps it for other work needs the part to be large, or most of the time. */
#define NOTABLE 0.2
#define LARGE 0.4
#define HALF 0.5
#define MOST 0.6
#define NEARLY_ALL 0.85

/* The solver's own work in a step is some dozens of passes over a vector, which the function of a
 * usual model about equals. */
static const double dear_function_factor = 9;
/* A sparse Jacobian takes some five to twenty evaluations, so it gains only beyond. */
static const double many_evaluations = 20;
/* From the first size on a sparse solver may win. Below the second it gains little in the
 * factorization alone, so the rule then asks for more time. */
static const double least_dense_unknowns = 30, large_unknowns = 100;
/* A Krylov solve takes the work of some ten function evaluations. On a small problem, it takes four
 * times that to outweigh its overhead. */
static const double krylov_price = 10, small_krylov_price = 40, small_unknowns = 1000;
/* Each parameter takes two calls for one of the solution. So the first factor means five of them,
 * and the second one that is dear. */
static const double many_parameters_factor = 10, one_parameter_factor = 2, many_calls = 5000;

static const char try_solvers[] = "This tries other linear solvers";

static double linearSeconds(const sunTimerCase* c) {
  return SUNTIMER_TIMER(c, LS_SETUP).seconds + SUNTIMER_TIMER(c, LS_SOLVE).seconds;
}

static void limitByLinearAlgebra(const sunTimerCase* c, sunTimerFinding* f) {
  sunTimerLimit(f, "Free linear algebra, with the Jacobian,",
                sunTimerShare(linearSeconds(c), c->seconds));
}

/* In the function, whoever calls it, but for the sensitivities. */
static double functionSeconds(const sunTimerCase* c) {
  return SUNTIMER_TIMER(c, FEVAL).seconds + SUNTIMER_TIMER(c, FEVAL_JACOBIAN_GENERATION).seconds +
         SUNTIMER_TIMER(c, FEVAL_LS_SOLVE).seconds + SUNTIMER_TIMER(c, FEVAL_PRE_SETUP).seconds;
}

/* Whether each call is dear, and they are not just many for the sake of the linear solver. The time
 * of a solver that the function calls is that solver's. */
static int isFunctionDear(const sunTimerCase* c) {
  const sunTimerTotal function = SUNTIMER_TIMER(c, FEVAL);
  const double rest = c->solver_seconds - functionSeconds(c);
  return function.self_seconds >= dear_function_factor * rest &&
         function.seconds >= functionSeconds(c) - function.seconds;
}

static int dearFunction(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerTotal function = SUNTIMER_TIMER(c, FEVAL);
  if (!function.calls || !isFunctionDear(c)) return 0;
  sunTimerSay(f->evidence, "The model's own function is ");
  sunTimerSayShare(c, f, functionSeconds(c));
  sunTimerSay(f->evidence, ", at %s a call. The solver adds next to nothing.",
              SUNTIMER_SECONDS(function.seconds / (double)function.calls));
  sunTimerAdvise(c, f,
                 "Find what is slow in it: a search through a table, a value that could be "
                 "computed once%s. This names the hottest compiled functions:",
                 c->is_python
                     ? ", or a Python function that the model calls, which python -m cProfile names"
                     : ", or output");
  snprintf(f->command, sizeof f->command, "suntimer run --stacks -- PROGRAM");
  return 1;
}

static int dearJacobian(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerTotal jacobian = SUNTIMER_TIMER(c, JACOBIAN_GENERATION);
  const double evaluations = (double)SUNTIMER_TIMER(c, FEVAL_JACOBIAN_GENERATION).calls;
  if (evaluations < 1 || jacobian.calls < 1 || sunTimerIs(c->solver->linear_solver, "diag"))
    return 0;
  if (evaluations * c->profile->visit_seconds > jacobian.seconds / 2) return 0; /* our own cost */
  if (isFunctionDear(c)) return 0;
  const double each = evaluations / (double)jacobian.calls;
  sunTimerSay(f->evidence, "Estimating the Jacobian by differences is ");
  sunTimerSayShare(c, f, jacobian.seconds);
  sunTimerSay(f->evidence, ", at %.0f function evaluations each.", each);
  sunTimerLimit(f, "A free one", f->share);
  sunTimerAdvise(c, f, "Supply the Jacobian{ with %sSetJacFn}%s.", c->names.prefix,
                 c->is_python ? ", if your library takes one" : "");
  if (each >= many_evaluations && !c->solver->pattern.unknowns) {
    sunTimerOfferTune(
        c, f, "This tries sparse differences and other linear solvers, which may gain more");
    sunTimerCureBySparseSolver(c, f);
  }
  return 1;
}

/* A setup's own time goes into copying the Jacobian, and adding the identity or the mass matrix. */
static int dearMatrixSum(const sunTimerCase* c, sunTimerFinding* f) {
  const int has_mass_matrix = sunTimerCounterOf(c, "mass_solves") > 0;
  const int is_sparse = c->names.matrix == SUNTIMER_SPARSE_MATRIX;
  if (c->names.matrix == SUNTIMER_NO_MATRIX || !(has_mass_matrix || is_sparse)) return 0;
  sunTimerSay(f->evidence, "Adding the %s matrix to the Jacobian, before each factorization, is ",
              has_mass_matrix ? "mass" : "identity");
  sunTimerSayShare(c, f, SUNTIMER_TIMER(c, LS_SETUP).self_seconds);
  sunTimerSay(f->evidence, ".");
  if (is_sparse) {
    sunTimerSay(f->evidence, " For sparse matrices, SUNDIALS may take a time for that sum which "
                             "grows with the square of their size.");
  }
  sunTimerLimit(f, "A free sum", f->share);
  if (has_mass_matrix) {
    sunTimerAdvise(c, f, "%s{ Or form the sum yourself, in a function given to %sSetLinSysFn.}",
                   is_sparse ? "Use band matrices if they fit."
                             : "Use band or sparse matrices if most entries are 0.",
                   c->names.prefix);
  } else {
    sunTimerAdvise(c, f, "Store the Jacobian's whole diagonal, also where it is 0.");
  }
  if (is_sparse) {
    sunTimerCure(c, f, "klu:jacobian=dq");
  } else {
    sunTimerCureBySparseSolver(c, f);
  }
  return 1;
}

/* A sparse solver also saves most of the differences. Where those are the larger part, they have a
 * finding of their own. */
static int denseMatrix(const sunTimerCase* c, sunTimerFinding* f) {
  const double unknowns = sunTimerSettingOf(c, "unknowns");
  const double jacobian = SUNTIMER_TIMER(c, JACOBIAN_GENERATION).seconds;
  const int with_jacobian =
      SUNTIMER_TIMER(c, FEVAL_JACOBIAN_GENERATION).calls && jacobian < linearSeconds(c) - jacobian;
  const double seconds = linearSeconds(c) - (with_jacobian ? 0 : jacobian);
  if (c->names.matrix != SUNTIMER_DENSE_MATRIX || unknowns < least_dense_unknowns) return 0;
  if (unknowns < large_unknowns && seconds < SUNTIMER_CERTAIN_SECONDS) return 0;
  sunTimerSay(f->evidence, "%s and solving with a dense matrix of %s unknowns is ",
              with_jacobian ? "Estimating, factorizing" : "Factorizing", SUNTIMER_COUNT(unknowns));
  sunTimerSayShare(c, f, seconds);
  sunTimerSay(f->evidence, ".");
  limitByLinearAlgebra(c, f);
  sunTimerAdvise(c, f,
                 "If each equation holds only a few of the unknowns, try a sparse or iterative "
                 "linear solver{: SUNLinSol_Band%s or SUNLinSol_SPGMR}.",
                 SUNTIMER_HAS(c, KLU) ? ", SUNLinSol_KLU" : "");
  if (SUNTIMER_HAS(c, LAPACK) && sunTimerIs(c->solver->linear_solver, "dense"))
    sunTimerAdvise(c, f, "{ If not, try SUNLinSol_LapackDense.}");
  sunTimerCureBySparseSolver(c, f);
  sunTimerOfferTune(c, f, try_solvers);
  return 1;
}

static int directSolver(const sunTimerCase* c, sunTimerFinding* f) {
  const char* linear = c->solver->linear_solver;
  const int is_band = c->names.matrix == SUNTIMER_BAND_MATRIX;
  const double unknowns = sunTimerSettingOf(c, "unknowns");
  const sunTimerTotal function = SUNTIMER_TIMER(c, FEVAL), solves = SUNTIMER_TIMER(c, LS_SOLVE);
  if ((!is_band && !sunTimerIs(linear, "klu")) || unknowns < large_unknowns) return 0;
  if (!(function.seconds > 0) || solves.calls < 1) return 0;
  const double seconds = SUNTIMER_TIMER(c, JACOBIAN_FACTORIZATION).seconds + solves.seconds +
                         (is_band ? SUNTIMER_TIMER(c, LS_SETUP).self_seconds : 0);
  const double price = seconds / (double)solves.calls / (function.seconds / (double)function.calls);
  if (!(price >= (unknowns < small_unknowns ? small_krylov_price : krylov_price))) return 0;
  sunTimerSay(f->evidence, "Factorizing and solving with %s is ",
              is_band ? "the band matrix" : "KLU");
  sunTimerSayShare(c, f, seconds);
  sunTimerSay(f->evidence,
              ". For each linear solve, that costs as much as %s function evaluations.",
              SUNTIMER_COUNT(round(price)));
  limitByLinearAlgebra(c, f);
  sunTimerAdvise(
      c, f,
      "Try an iterative linear solver{, such as SUNLinSol_SPGMR,} with a cheap preconditioner.");
  if (is_band && SUNTIMER_HAS(c, KLU))
    sunTimerAdvise(c, f, " If the band is mostly zeros, try a sparse one{: SUNLinSol_KLU}.");
  if (SUNTIMER_HAS(c, LAPACK) && sunTimerIs(linear, "band"))
    sunTimerAdvise(c, f, "{ If it is wide and full, try SUNLinSol_LapackBand.}");
  if (!is_band) sunTimerAdvise(c, f, "{ SUNLinSol_KLUSetOrdering with AMD may lessen the fill.}");
  sunTimerCure(c, f, "%s", is_band && SUNTIMER_HAS(c, KLU) ? "klu" : "spgmr+ilu");
  sunTimerOfferTune(c, f, try_solvers);
  return 1;
}

/* Differences are noisy and may cost steps too, so no ceiling is known. */
static int sensitivityDifferences(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerTotal calls = SUNTIMER_TIMER(c, FEVAL_SENSITIVITY);
  const double count = fmax((double)calls.calls, sunTimerCounterOf(c, "sensitivity_dq_rhs_evals"));
  const double own = sunTimerCounterOf(c, "rhs_evals");
  const int are_many =
      count >= many_parameters_factor * own && sunTimerPerRank(c, count) >= many_calls;
  const int are_dear =
      count >= one_parameter_factor * own && calls.seconds >= SUNTIMER_CERTAIN_SECONDS;
  if (!are_many && !are_dear) return 0;
  sunTimerSay(f->evidence,
              "Estimating the sensitivities by differences called the function %s times, against "
              "%s calls for the solution. That is ",
              SUNTIMER_SHOWN(c, count), SUNTIMER_SHOWN(c, own));
  sunTimerSayShare(c, f, fmax(calls.seconds, SUNTIMER_TIMER(c, SENSITIVITY_RHS).seconds));
  sunTimerSay(f->evidence, ".");
  sunTimerAdvise(
      c, f,
      "Ask only for the parameters that you need.{ Give %sSensInit a function for the "
      "sensitivities, which can share its work among the parameters. Forward differences, "
      "from %sSetSensDQMethod, halve the calls.} For few results and many parameters, use "
      "the adjoint method.",
      c->names.prefix, c->names.prefix);
  return 1;
}

/* The differences of sensitivities bring linear solves and steps with them, beyond their share. */
const sunTimerRule sunTimerCostRules[] = {
    {"dear_function", "The function takes nearly all the time", dearFunction, NEARLY_ALL,
     SUNTIMER_CERTAIN_SECONDS},
    {"dear_jacobian", "Estimating the Jacobian is slow", dearJacobian, NOTABLE,
     SUNTIMER_MEASURABLE_SECONDS},
    {"dear_matrix_sum", "A sum of two matrices dominates", dearMatrixSum, LARGE,
     SUNTIMER_MEASURABLE_SECONDS},
    {"dense_matrix", "Dense factorization dominates", denseMatrix, LARGE,
     SUNTIMER_MEASURABLE_SECONDS},
    {"direct_solver", "The direct solver dominates", directSolver, MOST,
     SUNTIMER_CERTAIN_SECONDS / 2},
    {"small_krylov_space", "The linear solver runs out of iterations", sunTimerSmallKrylovSpace,
     NOTABLE, SUNTIMER_MEASURABLE_SECONDS},
    {"weak_preconditioner", "Weak or missing preconditioner", sunTimerWeakPreconditioner, HALF,
     SUNTIMER_MEASURABLE_SECONDS},
    {"dear_preconditioner", "Preconditioner may cost more than it saves",
     sunTimerDearPreconditioner, MOST, SUNTIMER_MEASURABLE_SECONDS},
    {"sensitivity_differences", "Sensitivities by differences dominate", sensitivityDifferences,
     NOTABLE / 2, 0},
    {0}};
