#include "scales.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "preload/solver/work_vector.h"

/* For a solver that has none on its solution, as KINSOL. */
static const double usual_rtol = 1e-5, usual_atol = 1e-8;

typedef int (*WeightFunction)(void* y, void* weights, void* user_data);

static double* copyOf(const double* values, size_t count) {
  double* copy = values && count ? malloc(count * sizeof *copy) : NULL;
  return copy ? memcpy(copy, values, count * sizeof *copy) : NULL;
}

/* Leaves the tolerances of a constant state in `result`. True if all are positive. */
static int tolerancesAt(const Solver* solver, double value, WorkVector* state, WorkVector* result) {
  const WeightFunction weigh = (WeightFunction)solver->callbacks.weights;
  for (size_t i = 0; i < state->length; i++) state->data[i] = value;
  if (!weigh || weigh(state->vector, result->vector, solver->user_data) != 0) return 0;
  for (size_t i = 0; i < result->length; i++) {
    if (!isnormal(result->data[i]) || result->data[i] < 0) return 0;
    result->data[i] = 1 / result->data[i];
  }
  return 1;
}

/* Takes a weight function for one of the usual form, through its values at 0 and at 1. */
static void readFunction(Scales* scales, const Solver* solver, void* like) {
  WorkVector state = {0}, at_zero = {0}, at_one = {0};
  if (!makeWorkVector(solver, like, &state) && !makeWorkVector(solver, like, &at_zero) &&
      !makeWorkVector(solver, like, &at_one) && tolerancesAt(solver, 0, &state, &at_zero) &&
      tolerancesAt(solver, 1, &state, &at_one)) {
    scales->atols = copyOf(at_zero.data, at_zero.length);
    scales->atol_count = at_zero.length;
    scales->rtol = scales->atol = INFINITY;
    for (size_t i = 0; i < at_zero.length; i++) {
      scales->rtol = fmin(scales->rtol, at_one.data[i] - at_zero.data[i]);
      scales->atol = fmin(scales->atol, at_zero.data[i]);
    }
  }
  freeWorkVector(&state);
  freeWorkVector(&at_zero);
  freeWorkVector(&at_one);
}

static void readState(Scales* scales, const Solver* solver, void* like) {
  const Tolerances* given = &solver->tolerances;
  free(scales->atols);
  scales->atols = copyOf(given->atols, given->atol_count);
  scales->atol_count = given->atol_count;
  scales->rtol = given->rtol >= 0 ? given->rtol : usual_rtol;
  scales->atol = given->rtol >= 0 && given->atol_min >= 0 ? given->atol_min : usual_atol;
  if (given->kind == TOLERANCES_FUNCTION && like) readFunction(scales, solver, like);
}

static void readSensitivities(Scales* scales, const Sensitivities* given) {
  free(scales->sensitivity_atols);
  scales->sensitivity_atols = copyOf(given->atols, (size_t)given->count);
  scales->sensitivity_count = scales->sensitivity_atols ? given->count : 0;
  scales->sensitivity_rtol = given->tolerances.rtol;
}

void updateScales(Scales* scales, const Solver* solver, void* like) {
  const Sensitivities* sensitivities = &solver->sensitivities;
  if (scales->known.state != 1 + solver->tolerances.changes) readState(scales, solver, like);
  if (scales->known.sensitivities != sensitivities->tolerances.changes)
    readSensitivities(scales, sensitivities);
  if (scales->known.quadrature != solver->quadrature_tolerances.changes)
    scales->quadrature = solver->quadrature_tolerances;
}

void ignoreChanges(Scales* scales, const Solver* solver) {
  scales->known.state = 1 + solver->tolerances.changes;
  scales->known.sensitivities = solver->sensitivities.tolerances.changes;
  scales->known.quadrature = solver->quadrature_tolerances.changes;
}

Scale scaleOf(const Scales* scales, const Solver* solver, Quantity quantity, int parameter,
              size_t length) {
  Scale scale = {.rtol = scales->rtol, .factor = scales->atol};
  if (quantity == QUANTITY_QUADRATURE || quantity == QUANTITY_QUADRATURE_SENSITIVITY ||
      quantity == QUANTITY_BACKWARD_QUADRATURE) {
    const PartTolerances* given = &scales->quadrature;
    if (given->changes) scale = (Scale){.rtol = given->rtol, .factor = given->atol};
  } else if (quantity == QUANTITY_SENSITIVITY && parameter < scales->sensitivity_count) {
    return (Scale){.rtol = scales->sensitivity_rtol,
                   .factor = scales->sensitivity_atols[parameter]};
  } else if (scales->atols && scales->atol_count == length) {
    scale = (Scale){.rtol = scales->rtol, .factor = 1, .atols = scales->atols};
  }
  const double* sizes = solver->sensitivities.parameter_sizes;
  if (sizes && (quantity == QUANTITY_SENSITIVITY || quantity == QUANTITY_QUADRATURE_SENSITIVITY))
    scale.factor /= fabs(sizes[parameter]);
  return scale;
}

void freeScales(Scales* scales) {
  free(scales->atols);
  free(scales->sensitivity_atols);
}
