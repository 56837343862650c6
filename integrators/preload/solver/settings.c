#include "settings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sundials/call/layouts.h"

static double* copyOf(const double* values, size_t count) {
  double* copy = values && count ? malloc(count * sizeof *copy) : NULL;
  return copy ? memcpy(copy, values, count * sizeof *copy) : NULL;
}

static void noteStart(Solver* solver, double t0, const void* y0) {
  size_t length = 0;
  solver->starts++;
  solver->start_time = t0;
  solver->start_state = y0;
  solver->unknowns = sunTimerVectorLength(solver->functions, y0);
  solver->is_on_host = sunTimerVectorData(solver->functions, y0, &length) != NULL;
  const int is_block = !solver->is_on_host && sunTimerLocalData(solver->functions, y0, &length);
  solver->has_blocks = is_block;
  solver->block_length = is_block ? (long long)length : 0;
}

GivenCallbacks readCallbacks(Call* call) {
  const CallbackArgument* arguments = call->binding->wrapper->callbacks;
  GivenCallbacks given = {.functions = {NULL}};
  for (int i = 0; i < MAX_CALLBACK_ARGUMENTS && arguments[i].is_used; i++) {
    const sunTimerCallback function = (sunTimerCallback)*wordAt(call, arguments[i].word);
    given.functions[i] = withoutThunk(function);
  }
  return given;
}

void keepCallbacks(Callbacks* callbacks, const Wrapper* wrapper, const GivenCallbacks* given) {
  for (int i = 0; i < MAX_CALLBACK_ARGUMENTS && wrapper->callbacks[i].is_used; i++) {
    const int member = wrapper->callbacks[i].member;
    if (member >= 0) *(sunTimerCallback*)((char*)callbacks + member) = given->functions[i];
  }
}

static int startClearsStopTime(const sunTimerFunctions* functions) {
  return functions->family == SUNTIMER_ARKODE && functions->release >= 603;
}

void noteCall(Solver* solver, Call* call, const GivenCallbacks* given) {
  const Wrapper* wrapper = call->binding->wrapper;
  const long starts = solver->starts;
  keepCallbacks(&solver->callbacks, wrapper, given);
  solver->parts = (solver->parts & ~wrapper->drops) | wrapper->adds;
  solver->has_new_settings |= wrapper->adds || wrapper->setting;
  if (wrapper->after) wrapper->after(solver, call);
  if (wrapper->state_word) noteStart(solver, call->reals[0], pointerAt(call, wrapper->state_word));
  if (wrapper->state_word && startClearsStopTime(solver->functions)) solver->has_stop_time = 0;
  if (solver->starts != starts && !wrapper->is_reset) solver->initializations++;
}

void noteStrategy(Solver* solver, Call* call) {
  static const char* const names[] = {"Newton", "line search", "Picard", "fixed point"};
  const size_t strategy = (size_t)intAt(call, 2);
  solver->method = strategy < sizeof names / sizeof *names ? names[strategy] : "none";
  solver->has_new_settings |= solver->system.strategy != intAt(call, 2);
  solver->system.strategy = intAt(call, 2);
  solver->conditions.unknown_scale = pointerAt(call, 3);
  solver->system.function_scale = pointerAt(call, 4);
}

void afterFunctionError(Solver* solver, Call* call) {
  solver->conditions.function_error = call->reals[0];
}

void afterNoInitSetup(Solver* solver, Call* call) {
  if (!solver->is_being_changed) solver->system.skips_first_setup = intAt(call, 1) != 0;
}

void afterCVodeCreate(Solver* solver, Call* call) {
  solver->method = intAt(call, 0) == SUNDIALS_CV_BDF ? "BDF" : "Adams";
}

unsigned explicitTerm(Call* call) {
  (void)call;
  return TERM_EXPLICIT;
}

unsigned implicitTerm(Call* call) {
  (void)call;
  return TERM_IMPLICIT;
}

unsigned bothTerms(Call* call) { return explicitTerm(call) | implicitTerm(call); }

static unsigned termsOf(int has_implicit, int has_explicit) {
  return (has_implicit ? TERM_IMPLICIT : 0) | (has_explicit ? TERM_EXPLICIT : 0);
}

unsigned termsOfTables(Call* call) {
  return termsOf(pointerAt(call, 3) != NULL, pointerAt(call, 4) != NULL);
}

unsigned termsOfNumbers(Call* call) { return termsOf(intAt(call, 1) >= 0, intAt(call, 2) >= 0); }

static int namesTable(const char* name) { return name && !strstr(name, "_NONE"); }

unsigned termsOfNames(Call* call) {
  return termsOf(namesTable(pointerAt(call, 1)), namesTable(pointerAt(call, 2)));
}

static void setTerms(Solver* solver, unsigned terms) {
  solver->terms = terms;
  solver->method = terms == TERM_EXPLICIT   ? "ARKStep explicit"
                   : terms == TERM_IMPLICIT ? "ARKStep implicit"
                                            : "ARKStep ImEx";
}

void afterTerms(Solver* solver, Call* call) {
  setTerms(solver, call->binding->wrapper->terms(call));
}

void afterArkStepInit(Solver* solver, Call* call) {
  const Callbacks* callbacks = &solver->callbacks;
  (void)call;
  setTerms(solver, termsOf(callbacks->function != NULL, callbacks->explicit_function != NULL));
}

void afterNonlinearSolver(Solver* solver, Call* call) {
  void* object = pointerAt(call, 1);
  int (*get_type)(void*) = solver->functions->SUNNonlinSolGetType;
  solver->nonlinear[call->binding->wrapper->role] =
      (NonlinearSolver){.object = object, .type = get_type ? get_type(object) : 0};
}

void afterFixedStep(Solver* solver, Call* call) {
  solver->has_fixed_step = islessgreater(call->reals[0], 0.0);
}

void afterRoots(Solver* solver, Call* call) {
  Roots* roots = &solver->roots;
  if (solver->is_being_changed) return;
  const int count = intAt(call, 1) > 0 ? intAt(call, 1) : 0;
  if (count != roots->count) {
    free(roots->directions);
    roots->directions = NULL;
  }
  roots->count = count;
  roots->function = (sunTimerCallback)call->words[2];
}

void afterRootDirections(Solver* solver, Call* call) {
  Roots* roots = &solver->roots;
  if (solver->is_being_changed) return;
  const size_t size = (size_t)roots->count * sizeof *roots->directions;
  if (!roots->directions) roots->directions = malloc(size);
  if (roots->directions) memcpy(roots->directions, pointerAt(call, 1), size);
}

void afterResize(Solver* solver, Call* call) {
  solver->resizes++;
  noteStart(solver, call->reals[1], pointerAt(call, 1));
}

void afterResizeHistory(Solver* solver, Call* call) {
  solver->resizes++;
  noteStart(solver, *(const double*)pointerAt(call, 1), *(void* const*)pointerAt(call, 2));
}

void afterUserData(Solver* solver, Call* call) { solver->user_data = pointerAt(call, 1); }

void afterRelaxation(Solver* solver, Call* call) {
  if (pointerAt(call, 1)) solver->parts |= PART_RELAXATION;
}

void afterMinStep(Solver* solver, Call* call) {
  solver->min_step = isgreater(call->reals[0], 0.0) ? call->reals[0] : 0;
}

void afterMaxStep(Solver* solver, Call* call) {
  solver->max_step = isgreater(call->reals[0], 0.0) ? call->reals[0] : 0;
}

void afterStopTime(Solver* solver, Call* call) {
  solver->has_stop_time = 1;
  solver->stop_time = call->reals[0];
}

void afterClearStopTime(Solver* solver, Call* call) {
  (void)call;
  solver->has_stop_time = 0;
}

void afterIdVector(Solver* solver, Call* call) {
  size_t length = 0;
  const double* id = sunTimerLocalData(solver->functions, pointerAt(call, 1), &length);
  solver->has_id_vector = pointerAt(call, 1) != NULL;
  free(solver->differential);
  solver->differential = copyOf(id, length);
  solver->differential_length = solver->differential ? length : 0;
}

void afterConstraints(Solver* solver, Call* call) {
  sunTimerConditions* conditions = &solver->conditions;
  size_t length = 0;
  const double* signs = sunTimerLocalData(solver->functions, pointerAt(call, 1), &length);
  free(conditions->constraints);
  conditions->constraints = copyOf(signs, length);
  conditions->constraint_count = (long long)length;
}

void afterPreRhs(Solver* solver, Call* call) {
  solver->conditions.before_function = readCallbacks(call).functions[0];
}

void afterAdjointInit(Solver* solver, Call* call) {
  solver->conditions.has_checkpoints = 1;
  solver->adjoint = (Adjoint){.steps = (long)call->words[1],
                              .interpolation = intAt(call, 2),
                              .is_replaced = solver->adjoint.is_replaced};
}

void afterMaxOrder(Solver* solver, Call* call) {
  solver->max_order = intAt(call, 1);
  if (!solver->is_being_changed) solver->given_max_order = solver->max_order;
}

void afterSetLinear(Solver* solver, Call* call) {
  (void)call;
  solver->conditions.is_linear = 1;
}

void afterSetAutonomous(Solver* solver, Call* call) {
  solver->conditions.is_autonomous = intAt(call, 1) != 0;
}

void afterSetNonlinear(Solver* solver, Call* call) {
  (void)call;
  solver->conditions.is_linear = 0;
}

void afterSuppressAlgebraic(Solver* solver, Call* call) {
  solver->skips_algebraic = intAt(call, 1) != 0;
}

static Tolerances* setTolerances(Solver* solver, ToleranceKind kind, double rtol, double atol) {
  Tolerances* tolerances = &solver->tolerances;
  free(tolerances->atols);
  *tolerances = (Tolerances){.kind = kind,
                             .rtol = rtol,
                             .atol_min = atol,
                             .atol_max = atol,
                             .changes = tolerances->changes + 1};
  return tolerances;
}

void afterScalarTolerances(Solver* solver, Call* call) {
  setTolerances(solver, TOLERANCES_SCALAR, call->reals[0], call->reals[1]);
}

void afterVectorTolerances(Solver* solver, Call* call) {
  Tolerances* tolerances = setTolerances(solver, TOLERANCES_VECTOR, call->reals[0], -1);
  size_t length = 0;
  const double* atols = sunTimerLocalData(solver->functions, pointerAt(call, 1), &length);
  for (size_t i = 0; atols && i < length; i++) {
    if (i == 0 || isless(atols[i], tolerances->atol_min)) tolerances->atol_min = atols[i];
    if (isgreater(atols[i], tolerances->atol_max)) tolerances->atol_max = atols[i];
  }
  tolerances->atols = copyOf(atols, length);
  tolerances->atol_count = length;
}

/* 0 for a vector that cannot be read. */
static double smallestOf(const Solver* solver, const void* vector) {
  size_t length = 0;
  const double* values = sunTimerLocalData(solver->functions, vector, &length);
  double smallest = values && length ? values[0] : 0;
  for (size_t i = 1; values && i < length; i++) smallest = fmin(smallest, values[i]);
  return smallest;
}

static void setPartTolerances(PartTolerances* tolerances, double rtol, double atol) {
  *tolerances = (PartTolerances){.rtol = rtol, .atol = atol, .changes = tolerances->changes + 1};
}

void afterQuadratureScalarTolerances(Solver* solver, Call* call) {
  setPartTolerances(&solver->quadrature_tolerances, call->reals[0], call->reals[1]);
}

void afterQuadratureVectorTolerances(Solver* solver, Call* call) {
  setPartTolerances(&solver->quadrature_tolerances, call->reals[0],
                    smallestOf(solver, pointerAt(call, 1)));
}

/* Takes over `atols`. */
static void setSensitivityTolerances(Sensitivities* sensitivities, double rtol, double* atols) {
  double smallest = atols ? atols[0] : 0;
  for (int i = 1; atols && i < sensitivities->count; i++) smallest = fmin(smallest, atols[i]);
  free(sensitivities->atols);
  sensitivities->atols = atols;
  setPartTolerances(&sensitivities->tolerances, rtol, smallest);
}

void afterSensitivityScalarTolerances(Solver* solver, Call* call) {
  double* atols = copyOf(pointerAt(call, 1), (size_t)solver->sensitivities.count);
  setSensitivityTolerances(&solver->sensitivities, call->reals[0], atols);
}

void afterSensitivityVectorTolerances(Solver* solver, Call* call) {
  void* const* vectors = pointerAt(call, 1);
  double* atols = calloc((size_t)solver->sensitivities.count, sizeof *atols);
  for (int i = 0; atols && i < solver->sensitivities.count; i++)
    atols[i] = smallestOf(solver, vectors[i]);
  setSensitivityTolerances(&solver->sensitivities, call->reals[0], atols);
}

void afterEstimatedSensitivityTolerances(Solver* solver, Call* call) {
  (void)call;
  setSensitivityTolerances(&solver->sensitivities, 0, NULL);
}

void afterWeightFunction(Solver* solver, Call* call) {
  (void)call;
  setTolerances(solver, TOLERANCES_FUNCTION, -1, -1);
}

void afterFunctionTolerance(Solver* solver, Call* call) {
  const double given = call->reals[0];
  setTolerances(solver, TOLERANCES_SCALAR, -1,
                isgreater(given, 0.0) ? given : SUNTIMER_KINSOL_FUNCTION_TOLERANCE);
}

void beforeLinearSolver(Solver* solver, Call* call) {
  solver->attached_solver = pointerAt(call, 1);
}

static void setLinearSolver(Solver* solver, const char* name, void* linear_solver, void* matrix) {
  solver->linear_solver = linear_solver;
  solver->matrix = matrix;
  solver->linear_solver_changes++;
  solver->callbacks = (Callbacks){.function = solver->callbacks.function,
                                  .explicit_function = solver->callbacks.explicit_function,
                                  .weights = solver->callbacks.weights};
  solver->linear_solver_name = name;
  readKrylovSettings(solver);
}

void afterLinearSolver(Solver* solver, Call* call) {
  const sunTimerFunctions* functions = solver->functions;
  void* linear_solver = pointerAt(call, 1);
  const int id = functions->SUNLinSolGetID(linear_solver);
  solver->is_direct = functions->SUNLinSolGetType(linear_solver) == SUNDIALS_DIRECT_SOLVER;
  if (!solver->is_direct || sunTimerSolverTakesOperators(functions->release, linear_solver))
    solver->parts |= PART_ITERATIVE;
  setLinearSolver(solver, sunTimerLinearSolverName(id, functions->release), linear_solver,
                  pointerAt(call, 2));
}

void afterDiagonalSolver(Solver* solver, Call* call) {
  (void)call;
  setLinearSolver(solver, "diag", NULL, NULL);
}

void readKrylovSettings(Solver* solver) {
  const sunTimerKrylovContent* content =
      solver->is_direct ? NULL : sunTimerKrylovContentOf(solver->functions, solver->linear_solver);
  solver->krylov_dimension = content ? content->dimension : 0;
  solver->krylov_preconditions = content && content->preconditioning;
}

void afterMassSolver(Solver* solver, Call* call) {
  solver->mass_solver = pointerAt(call, 1);
  solver->mass_matrix = pointerAt(call, 2);
}

/* Its functions are SUNDIALS' own, and take other data than the program's. */
void afterOwnPreconditioner(Solver* solver, Call* call) {
  (void)call;
  solver->callbacks.preconditioner_setup = NULL;
  solver->callbacks.preconditioner_solve = NULL;
}

void afterSensitivities(Solver* solver, Call* call) {
  Sensitivities* sensitivities = &solver->sensitivities;
  free(sensitivities->unperturbed);
  free(sensitivities->parameter_sizes);
  sensitivities->parameter_sizes = NULL;
  setSensitivityTolerances(sensitivities, 0, NULL);
  sensitivities->count = intAt(call, 1);
  sensitivities->corrector = intAt(call, 2);
  solver->nonlinear[sensitivities->corrector] = (NonlinearSolver){.object = NULL};
  sensitivities->by_differences = !pointerAt(call, 3);
  sensitivities->unperturbed = NULL;
  if (!sensitivities->by_differences) return;
  sensitivities->unperturbed = calloc((size_t)sensitivities->count, sizeof(struct Parameter));
  for (int i = 0; sensitivities->unperturbed && i < sensitivities->count; i++)
    sensitivities->unperturbed[i].index = i;
}

void afterSensitivityRestart(Solver* solver, Call* call) {
  solver->sensitivities.corrector = intAt(call, 1);
}

void afterSensitivityParameters(Solver* solver, Call* call) {
  Sensitivities* sensitivities = &solver->sensitivities;
  const int* indices = pointerAt(call, 3);
  sensitivities->parameters = pointerAt(call, 1);
  free(sensitivities->parameter_sizes);
  sensitivities->parameter_sizes = copyOf(pointerAt(call, 2), (size_t)sensitivities->count);
  for (int i = 0; sensitivities->unperturbed && i < sensitivities->count; i++)
    sensitivities->unperturbed[i].index = indices ? indices[i] : i;
}

void afterSensitivityMethod(Solver* solver, Call* call) {
  solver->sensitivities.separately = isgreater(call->reals[0], 0.0);
}

void afterQuadratureSensitivities(Solver* solver, Call* call) {
  solver->sensitivities.quadratures_by_differences = !pointerAt(call, 1);
}
