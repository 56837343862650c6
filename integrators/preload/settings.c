#include "settings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "gaps.h"
#include "hooks.h"
#include "interface.h"
#include "layouts.h"
#include "lifetime.h"

enum { CV_BDF = 2, SUNLINEARSOLVER_DIRECT = 0, SUNLINEARSOLVER_KLU = 2 };

/* KINSOL's default: the cube root of the unit roundoff. */
static const double function_tolerance = 6.055454452393343e-06;

/* By SUNLinearSolver_ID. The ids after these differ between releases. */
static const char* const linear_solver_names[] = {"band",
                                                  "dense",
                                                  "klu",
                                                  "lapack-band",
                                                  "lapack-dense",
                                                  "pcg",
                                                  "spbcgs",
                                                  "spfgmr",
                                                  "spgmr",
                                                  "sptfqmr",
                                                  "superlu-dist",
                                                  "superlu-mt",
                                                  "cusolver-batchqr",
                                                  "magma-dense"};

static double* copyOf(const double* values, size_t count) {
  double* copy = values && count ? malloc(count * sizeof *copy) : NULL;
  return copy ? memcpy(copy, values, count * sizeof *copy) : NULL;
}

void afterCVodeCreate(Record* record, Call* call) {
  record->solver.method = intAt(call, 0) == CV_BDF ? "BDF" : "Adams";
}

void afterKinsolCreate(Record* record, Call* call) {
  (void)call;
  record->solver.tolerances.atol_min = function_tolerance;
  record->solver.tolerances.atol_max = function_tolerance;
}

void afterSetExplicit(Record* record, Call* call) {
  (void)call;
  record->solver.method = "ARKStep explicit";
}

void afterSetImplicit(Record* record, Call* call) {
  (void)call;
  record->solver.method = "ARKStep implicit";
}

void afterSetImEx(Record* record, Call* call) {
  (void)call;
  record->solver.method = "ARKStep ImEx";
}

void afterArkStepInit(Record* record, Call* call) {
  const Callbacks* callbacks = &record->solver.callbacks;
  if (!callbacks->function) {
    afterSetExplicit(record, call);
  } else if (callbacks->explicit_function) {
    afterSetImEx(record, call);
  } else {
    afterSetImplicit(record, call);
  }
}

void beforeRestart(Record* record, Call* call) {
  (void)call;
  if (record->is_timed && (record->has_run || record->solver.package->family != FAMILY_ARKODE))
    SUNTIMER_RESTART(record);
}

void afterResize(Record* record, Call* call) {
  noteStart(record, call->reals[1], pointerAt(call, 1));
}

void afterResizeHistory(Record* record, Call* call) {
  noteStart(record, *(const double*)pointerAt(call, 1), *(void* const*)pointerAt(call, 2));
}

void afterUserData(Record* record, Call* call) { record->solver.user_data = pointerAt(call, 1); }

void afterRelaxation(Record* record, Call* call) {
  if (pointerAt(call, 1)) record->parts |= PART_RELAXATION;
}

void afterMaxStep(Record* record, Call* call) {
  record->max_step = isgreater(call->reals[0], 0.0) ? call->reals[0] : 0;
}

void afterStopTime(Record* record, Call* call) {
  record->has_stop_time = 1;
  record->stop_time = call->reals[0];
}

void afterClearStopTime(Record* record, Call* call) {
  (void)call;
  record->has_stop_time = 0;
}

void afterIdVector(Record* record, Call* call) {
  size_t length = 0;
  const double* id = preloadLocalData(&record->solver, pointerAt(call, 1), &length);
  free(record->differential);
  record->differential = copyOf(id, length);
  record->differential_length = record->differential ? length : 0;
}

void afterSuppressAlgebraic(Record* record, Call* call) {
  record->skips_algebraic = intAt(call, 1) != 0;
}

static Tolerances* setTolerances(Record* record, ToleranceKind kind, double rtol, double atol) {
  Tolerances* tolerances = &record->solver.tolerances;
  free(tolerances->atols);
  *tolerances = (Tolerances){.kind = kind,
                             .rtol = rtol,
                             .atol_min = atol,
                             .atol_max = atol,
                             .changes = tolerances->changes + 1};
  return tolerances;
}

void afterScalarTolerances(Record* record, Call* call) {
  setTolerances(record, TOLERANCES_SCALAR, call->reals[0], call->reals[1]);
}

void afterVectorTolerances(Record* record, Call* call) {
  Tolerances* tolerances = setTolerances(record, TOLERANCES_VECTOR, call->reals[0], -1);
  size_t length = 0;
  const double* atols = preloadLocalData(&record->solver, pointerAt(call, 1), &length);
  for (size_t i = 0; atols && i < length; i++) {
    if (i == 0 || isless(atols[i], tolerances->atol_min)) tolerances->atol_min = atols[i];
    if (isgreater(atols[i], tolerances->atol_max)) tolerances->atol_max = atols[i];
  }
  if (hooksAreActive()) tolerances->atols = copyOf(atols, length);
}

void afterWeightFunction(Record* record, Call* call) {
  (void)call;
  setTolerances(record, TOLERANCES_FUNCTION, -1, -1);
}

void afterFunctionTolerance(Record* record, Call* call) {
  const double given = call->reals[0];
  setTolerances(record, TOLERANCES_SCALAR, -1, isgreater(given, 0.0) ? given : function_tolerance);
}

void beforeLinearSolver(Record* record, Call* call) {
  record->attached_solver = pointerAt(call, 1);
  record->ignored_settings = 0;
}

static void setLinearSolver(Record* record, const char* name, void* linear_solver, void* matrix) {
  Solver* solver = &record->solver;
  solver->linear_solver = linear_solver;
  solver->matrix = matrix;
  solver->linear_solver_changes++;
  solver->callbacks = (Callbacks){.function = solver->callbacks.function,
                                  .explicit_function = solver->callbacks.explicit_function,
                                  .weights = solver->callbacks.weights};
  record->linear_solver_name = name;
  record->preconditioner_name = NULL;
  record->may_zero_counters = 1;

  readKrylovSettings(record);
}

void afterLinearSolver(Record* record, Call* call) {
  const Interface* interface = record->interface;
  void* linear_solver = pointerAt(call, 1);
  const size_t id = (size_t)interface->linear_solver_id(linear_solver);
  const int is_named = id < sizeof linear_solver_names / sizeof *linear_solver_names;
  setLinearSolver(record, is_named ? linear_solver_names[id] : "custom", linear_solver,
                  pointerAt(call, 2));
  record->is_direct = interface->linear_solver_type(linear_solver) == SUNLINEARSOLVER_DIRECT;
  record->hides_klu_calls = id == SUNLINEARSOLVER_KLU;
}

void afterDiagonalSolver(Record* record, Call* call) {
  (void)call;
  setLinearSolver(record, "diag", NULL, NULL);
  record->ignored_settings = 0;
  record->unset_parts |= PART_DIAGONAL;
}

void readKrylovSettings(Record* record) {
  const KrylovContent* content = krylovContent(&record->solver, record->solver.linear_solver);
  record->krylov_dimension = content ? content->dimension : 0;
  record->krylov_preconditions = content && content->preconditioning;
}

void afterMassSolver(Record* record, Call* call) {
  record->mass_solver = pointerAt(call, 1);
  record->mass_matrix = pointerAt(call, 2);
  record->gaps |= GAP_MASS_SETUP;
}

void afterPreconditioner(Record* record, Call* call) {
  const Function solve = record->solver.callbacks.preconditioner_solve;
  record->preconditioner_name = pointerAt(call, 2) ? SUNTimer_ProbeNameOf(solve) : NULL;
}

/* Its functions are SUNDIALS' own, and take other data than the program's. */
void afterOwnPreconditioner(Record* record, Call* call) {
  (void)call;
  record->preconditioner_name = record->parts & PART_BAND_PRECONDITIONER ? "band" : "bbd";
  record->solver.callbacks.preconditioner_setup = NULL;
  record->solver.callbacks.preconditioner_solve = NULL;
}

void afterSensitivities(Record* record, Call* call) {
  Sensitivities* sensitivities = &record->sensitivities;
  free(sensitivities->unperturbed);
  sensitivities->count = intAt(call, 1);
  sensitivities->corrector = intAt(call, 2);
  sensitivities->by_differences = !pointerAt(call, 3);
  sensitivities->unperturbed = NULL;
  if (!sensitivities->by_differences) return;
  record->gaps |= GAP_SENSITIVITY_RHS;
  sensitivities->unperturbed = calloc((size_t)sensitivities->count, sizeof(struct Parameter));
  for (int i = 0; sensitivities->unperturbed && i < sensitivities->count; i++)
    sensitivities->unperturbed[i].index = i;
}

void afterSensitivityRestart(Record* record, Call* call) {
  record->sensitivities.corrector = intAt(call, 1);
}

void afterSensitivityParameters(Record* record, Call* call) {
  Sensitivities* sensitivities = &record->sensitivities;
  const int* indices = pointerAt(call, 3);
  sensitivities->parameters = pointerAt(call, 1);
  for (int i = 0; sensitivities->unperturbed && i < sensitivities->count; i++)
    sensitivities->unperturbed[i].index = indices ? indices[i] : i;
}

void afterSensitivityMethod(Record* record, Call* call) {
  record->sensitivities.separately = isgreater(call->reals[0], 0.0);
}

void afterQuadratureSensitivities(Record* record, Call* call) {
  if (!pointerAt(call, 1)) record->gaps |= GAP_QUADRATURE_SENSITIVITY_RHS;
}
