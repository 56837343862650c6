/* SUNDIALS trusts a Krylov solver further than one deserves that nobody has fitted to the problem.
 *
 * - CVODE and ARKODE accept any fall of the residual in Newton's first iteration, which may be its
 *   last. Here the solve goes on, and fails if it still misses its tolerance.
 * - A weak preconditioner on the left makes a residual look far smaller than the error is, and so
 *   can a DAE's units or small masses. Here rows are scaled, the residual's tolerance allows for
 *   how much it hides, and the error must also really fall.
 * - KINSOL accepts any fall too, and takes the tiny step of a stalled solve for convergence. */
#include "guard.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "amplification.h"
#include "choice/mass/mass.h"
#include "row_scales.h"
#include "sundials/call/layouts.h"

/* To what part of itself an error must fall. */
static const double usual_fall = 0.1;

typedef struct {
  int (*set_product)(void* solver, void* data, int (*multiply)(void*, void*, void*));
  int (*set_weights)(void* solver, void* of_residual, void* of_solution);
  int (*set_zero_guess)(void* solver, int is_zero);
  int (*setup)(void* solver, void* matrix);
  int (*solve)(void* solver, void* matrix, void* x, void* b, sunTimerRealType tolerance);
  int (*iterations)(void* solver);
  sunTimerRealType (*residual_norm)(void* solver);
  int (*free)(void* solver);
} Operations;

/* The integrator gets this in place of SUNDIALS' solver, which stays for SUNDIALS to free. */
typedef struct {
  void* members[SUNTIMER_MOST_SOLVER_MEMBERS]; /* a copy of that solver */
  void* plain;
  Operations original;
  const sunTimerPlan* plan;
  const sunTimerIntegrator* integrator;
  sunTimerMass* mass; /* where the plan has one */
  int demands_fall;
  sunTimerProduct product;
  void* weights;               /* of the solution */
  void *residual, *correction; /* vectors for a restart */
  void* second_product;        /* a vector, where IDA takes differences */
  int has_small_component;
  sunTimerRowScales scales;            /* its vectors are NULL where rows are not scaled */
  sunTimerAmplification amplification; /* only where it demands a fall */
  int iterations;                      /* of the last solve, with its restarts */
  sunTimerKrylovWork work;
} Guard;

/* BiCGStab multiplies a vector of zeros when half an iteration has solved the system. SUNDIALS'
 * difference quotients divide by its norm, and would call the program's function with NaN. */
static int breaksDifferences(const Guard* guard, void* vector) {
  return guard->plan->solver == &sunTimerLinearSolvers[SUNTIMER_LINEAR_SPBCGS] &&
         guard->integrator->functions.N_VDotProd(vector, vector) == 0;
}

/* IDA's difference quotient moves each component by a whole tolerance, which may be far more than
 * the component itself. With a second in the other direction, it is exact for a quadratic. */
static int multiply(void* data, void* vector, void* product) {
  const Guard* guard = data;
  const sunTimerFunctions* functions = &guard->integrator->functions;
  if (breaksDifferences(guard, vector)) {
    functions->N_VScale(0, vector, product);
    return 0;
  }
  int flag = guard->product.multiply(guard->product.data, vector, product);
  if (flag || !guard->has_small_component) return flag;
  const sunTimerRealType half = (sunTimerRealType)0.5;
  functions->N_VScale(-1, vector, vector);
  flag = guard->product.multiply(guard->product.data, vector, guard->second_product);
  functions->N_VScale(-1, vector, vector);
  functions->N_VLinearSum(half, product, -half, guard->second_product, product);
  return flag;
}

static int hasSmallComponent(const Guard* guard) {
  const double least_tolerances = 100;
  const sunTimerFunctions* functions = &guard->integrator->functions;
  const sunTimerOffer* offer = &guard->plan->offer;
  long steps = 0;
  functions->GetNumSteps(guard->integrator->mem, &steps);
  if (steps == 0) return 1; /* IDACalcIC keeps its state elsewhere */
  const sunTimerRealType* y =
      functions->N_VGetArrayPointer(offer->problem->state_vector(guard->integrator));
  const sunTimerRealType* weights = functions->N_VGetArrayPointer(guard->weights);
  for (long long i = 0; i < offer->length; i++) {
    if (y[i] != 0 && fabs((double)(y[i] * weights[i])) < least_tolerances) return 1;
  }
  return 0;
}

static int setProduct(void* solver, void* data, int (*product)(void*, void*, void*)) {
  Guard* guard = solver;
  guard->product = (sunTimerProduct){.multiply = product, .data = data};
  return guard->original.set_product(solver, guard, multiply);
}

/* Otherwise a preconditioner has given it the units of the state. */
static int testsPlainResidual(const sunTimerSpec* spec) {
  return spec->side == CHOICE_NO_SIDE || spec->side == CHOICE_RIGHT ||
         spec->method->solver == &sunTimerLinearSolvers[SUNTIMER_LINEAR_PCG];
}

static int setWeights(void* solver, void* of_residual, void* of_solution) {
  Guard* guard = solver;
  guard->weights = of_solution;
  if (guard->mass) {
    of_residual = testsPlainResidual(&guard->plan->spec)
                      ? sunTimerMassResidualWeights(guard->mass, of_solution)
                      : of_solution;
    /* The solver's unknown is then the preconditioner times the solution, which is like a residual.
     */
    if (guard->plan->spec.side == CHOICE_RIGHT) of_solution = of_residual;
  }
  return guard->original.set_weights(
      solver, guard->scales.weights ? guard->scales.weights : of_residual, of_solution);
}

static int setUp(void* solver, void* matrix) {
  Guard* guard = solver;
  guard->amplification.factor = 0;
  return guard->original.setup(solver, matrix);
}

static int iterations(void* solver) {
  const Guard* guard = solver;
  return guard->iterations;
}

/* `x` must be zero. */
static int solveOnce(void* solver, void* x, void* b, double tolerance) {
  Guard* guard = solver;
  guard->original.set_zero_guess(solver, 1);
  const int flag = guard->original.solve(solver, NULL, x, b, (sunTimerRealType)tolerance);
  const int count = guard->original.iterations(solver);
  guard->iterations += count;
  guard->work.iterations += count;
  guard->work.misses += flag != 0;
  return flag;
}

/* It counts as none of the integrator's work. */
static int solveTrial(void* solver, void* x, void* b, double fall, double* first) {
  const Guard* guard = solver;
  guard->original.set_zero_guess(solver, 1);
  const int flag = guard->original.solve(solver, NULL, x, b, (sunTimerRealType)HUGE_VAL);
  if (flag) return flag;
  *first = (double)guard->original.residual_norm(solver);
  guard->original.set_zero_guess(solver, 1);
  return guard->original.solve(solver, NULL, x, b, (sunTimerRealType)(fall * *first));
}

/* Lowers a tolerance for the error to one for the residual. */
static int allowForAmplification(Guard* guard, double* tolerance) {
  const sunTimerTrial trial = {.product = {.multiply = multiply, .data = guard},
                               .solve = solveTrial,
                               .solver = guard,
                               .weights = guard->weights};
  const int flag =
      sunTimerAmplificationUpdate(&guard->amplification, guard->plan, guard->integrator, &trial);
  if (!flag) *tolerance /= guard->amplification.factor;
  return flag;
}

static int isGmres(const sunTimerPlan* plan) {
  return plan->spec.method->solver == &sunTimerLinearSolvers[SUNTIMER_LINEAR_SPGMR] ||
         plan->spec.method->solver == &sunTimerLinearSolvers[SUNTIMER_LINEAR_SPFGMR];
}

/* Makes the error fall, and not only the residual: what each of many short steps leaves adds up. A
 * solve that may stop at once tells the first residual. One far below the tolerance is rounding. */
static int tighten(void* solver, void* x, void* b, double* tolerance) {
  const Guard* guard = solver;
  const double epsilon =
      sizeof(sunTimerRealType) == sizeof(float) ? (double)FLT_EPSILON : DBL_EPSILON;
  const double roundings = 1000;
  const int flag = solveOnce(solver, x, b, HUGE_VAL);
  const double first = (double)guard->original.residual_norm(solver);
  const double fallen = usual_fall * first / guard->amplification.factor;
  *tolerance = fmax(fmin(*tolerance, fallen), sqrt(epsilon) * *tolerance);
  /* GMRES solves a system in as many iterations as it has unknowns. */
  if (guard->second_product && isGmres(guard->plan) &&
      guard->plan->offer.length <= guard->plan->spec.maxl) {
    *tolerance = fmin(*tolerance, roundings * epsilon * first);
  }
  return flag;
}

static int restart(void* solver, void* x, void* b, double tolerance) {
  const Guard* guard = solver;
  const sunTimerFunctions* functions = &guard->integrator->functions;
  if (guard->product.multiply(guard->product.data, x, guard->residual)) {
    return SUNDIALS_KRYLOV_FAILED;
  }
  functions->N_VLinearSum(1, b, -1, guard->residual, guard->residual);
  functions->N_VScale(0, x, guard->correction);
  const int flag = solveOnce(solver, guard->correction, guard->residual, tolerance);
  functions->N_VLinearSum(1, x, 1, guard->correction, x);
  return flag;
}

/* Whether the program has chosen inexact steps, or the name has. */
static int acceptsRoughSteps(const sunTimerPlan* plan) {
  const sunTimerOffer* offer = &plan->offer;
  return offer->had_krylov_solver || offer->pre_solve || offer->times ||
         plan->spec.settings[SUNTIMER_SETTING_eta_form] != CHOICE_UNSET;
}

/* KINSOL tests the function itself, so any step serves that really lowers the residual. But rough
 * steps may lead to another root, so in place of a direct solver they are close to Newton's. */
static int solveForStep(void* solver, void* x, void* b, double tolerance) {
  const Guard* guard = solver;
  const double least_fall = 0.9; /* KINSOL's loosest tolerance */
  const double close_fall = 1e-3;
  const int most_restarts = 20;
  int flag = solveOnce(solver, x, b, HUGE_VAL);
  const double first = (double)guard->original.residual_norm(solver);
  const int is_close = !acceptsRoughSteps(guard->plan);
  const double enough = (is_close ? close_fall : usual_fall) * first;
  if (is_close) tolerance = fmin(tolerance, enough);
  if (!flag) flag = solveOnce(solver, x, b, tolerance);
  for (int restarts = 0; flag == SUNDIALS_KRYLOV_REDUCED; restarts++) {
    const double residual = (double)guard->original.residual_norm(solver);
    if (residual <= enough) break;
    if (restarts == most_restarts)
      return residual <= least_fall * first ? flag : SUNDIALS_KRYLOV_FAILED;
    flag = restart(solver, x, b, tolerance);
  }
  return flag;
}

/* What ARKODE would ask for, had sunTimerMassForbidSkips left it its eps_lin. */
static double toleranceWithMass(const sunTimerPlan* plan) {
  const double usual_eps_lin = 0.05, newtons_residual = 0.01;
  const double named = plan->spec.settings[SUNTIMER_SETTING_eps_lin];
  const double given = plan->offer.mass.eps_lin;
  const double eps_lin = named > 0 ? named : given > 0 ? given : usual_eps_lin;
  return eps_lin * newtons_residual * sqrt((double)plan->offer.length);
}

static int solve(void* solver, void* matrix, void* x, void* b, sunTimerRealType asked) {
  (void)matrix;
  Guard* guard = solver;
  guard->iterations = 0;
  if (guard->plan->offer.problem->tests_function) return solveForStep(solver, x, b, (double)asked);
  guard->has_small_component = guard->second_product && hasSmallComponent(guard);
  if (guard->scales.weights &&
      sunTimerRowScalesUpdate(&guard->scales, guard->plan, guard->integrator, guard->product,
                              guard->weights)) {
    return SUNDIALS_KRYLOV_FAILED;
  }
  double tolerance = guard->mass ? toleranceWithMass(guard->plan) : (double)asked;
  int flag = guard->demands_fall ? allowForAmplification(guard, &tolerance) : 0;
  if (!flag && guard->demands_fall) flag = tighten(solver, x, b, &tolerance);
  if (!flag) flag = solveOnce(solver, x, b, tolerance);
  /* One further start is what Newton's second iteration would be. */
  if (guard->residual && flag == SUNDIALS_KRYLOV_REDUCED) flag = restart(solver, x, b, tolerance);
  if (flag) guard->scales.step = 0;
  return flag > 0 ? SUNDIALS_KRYLOV_FAILED : flag; /* IDA takes some others for success */
}

static int freeSolver(void* solver) {
  Guard* guard = solver;
  const sunTimerRowScales* scales = &guard->scales;
  const sunTimerAmplification* amplification = &guard->amplification;
  void* const vectors[] = {guard->residual,        guard->correction,    guard->second_product,
                           scales->factors,        scales->weights,      scales->work[0],
                           scales->work[1],        amplification->error, amplification->product,
                           amplification->solution};
  for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
    if (vectors[i]) guard->integrator->functions.N_VDestroy(vectors[i]);
  }
  memcpy(guard->plain, solver, sunTimerSolverSize(guard->integrator->functions.release));
  const int flag = guard->original.free(guard->plain);
  free(guard);
  return flag;
}

static void replaceOperations(const sunTimerFunctions* functions, void* solver,
                              Operations* original) {
  const struct {
    sunTimerOperation operation;
    void* kept;
    sunTimerCallback ours;
  } rows[] = {{SUNTIMER_SET_PRODUCT, &original->set_product, (sunTimerCallback)setProduct},
              {SUNTIMER_SET_WEIGHTS, &original->set_weights, (sunTimerCallback)setWeights},
              {SUNTIMER_SET_ZERO_GUESS, &original->set_zero_guess, NULL},
              {SUNTIMER_SETUP, &original->setup, (sunTimerCallback)setUp},
              {SUNTIMER_SOLVE, &original->solve, (sunTimerCallback)solve},
              {SUNTIMER_ITERATIONS, &original->iterations, (sunTimerCallback)iterations},
              {SUNTIMER_RESIDUAL_NORM, &original->residual_norm, NULL},
              {SUNTIMER_FREE, &original->free, (sunTimerCallback)freeSolver}};
  for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
    sunTimerCallback* slot = sunTimerOperationOf(functions->release, solver, rows[i].operation);
    memcpy(rows[i].kept, (const void*)slot, sizeof *slot);
    if (rows[i].ours) *slot = rows[i].ours;
  }
}

/* Returns 0 without memory. The program answers for its own preconditioner. */
static int prepare(Guard* guard, void* y) {
  const sunTimerSpec* spec = &guard->plan->spec;
  const sunTimerFunctions* functions = &guard->integrator->functions;
  const int is_dae = guard->plan->offer.problem->takes_derivatives;
  const int tests_plain_residual = testsPlainResidual(spec);
  guard->demands_fall =
      tests_plain_residual ? is_dae : spec->preconditioner->kind != CHOICE_PRE_USER;
  if (guard->demands_fall) {
    sunTimerAmplification* amplification = &guard->amplification;
    amplification->error = functions->N_VClone(y);
    amplification->product = functions->N_VClone(y);
    amplification->solution = functions->N_VClone(y);
    if (!amplification->error || !amplification->product || !amplification->solution) return 0;
  }
  if (!is_dae) {
    guard->residual = functions->N_VClone(y);
    guard->correction = functions->N_VClone(y);
    return guard->residual && guard->correction;
  }
  if (!guard->plan->times && guard->plan->offer.is_on_host) {
    guard->second_product = functions->N_VClone(y);
    if (!guard->second_product) return 0;
  }
  if (!tests_plain_residual) return 1;
  sunTimerRowScales* scales = &guard->scales;
  scales->factors = functions->N_VClone(y);
  scales->weights = functions->N_VClone(y);
  scales->work[0] = functions->N_VClone(y);
  scales->work[1] = functions->N_VClone(y);
  return scales->factors && scales->weights && scales->work[0] && scales->work[1];
}

sunTimerKrylovWork sunTimerKrylovWorkOf(const void* solver) {
  const Guard* guard = solver;
  return guard->work;
}

void sunTimerKrylovSetMass(void* solver, sunTimerMass* mass) {
  Guard* guard = solver;
  guard->mass = mass;
}

void* sunTimerKrylovCreate(const sunTimerPlan* plan, const sunTimerIntegrator* integrator,
                           void* y) {
  const sunTimerFunctions* functions = &integrator->functions;
  void* plain =
      functions->NewKrylovSolver(y, plan->spec.side, plan->spec.maxl, integrator->context);
  if (!plain) return NULL;
  Guard* guard = malloc(sizeof *guard);
  if (!guard) {
    functions->SUNLinSolFree(plain);
    return NULL;
  }
  *guard = (Guard){.plain = plain, .plan = plan, .integrator = integrator};
  memcpy(guard, plain, sunTimerSolverSize(functions->release));
  replaceOperations(functions, guard, &guard->original);
  if (prepare(guard, y)) return guard;
  freeSolver(guard);
  return NULL;
}
