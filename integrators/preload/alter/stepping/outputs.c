#include "outputs.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#include "named.h"
#include "preload/alter/refusal.h"

/* ARKODE takes times for the same within a tenth of this. */
static const double same_time = 1000 * DBL_EPSILON;

static int needsStops(const Solver* solver) {
  const Named* named = namedOf(solver);
  if (!named || solver->is_refused) return 0;
  if (!named->has_named_tables) return named->has_given_order;
  if (solver->given_mass.varies) return 1; /* ARKODE may interpolate with that of another time */
  return sunTimerSpecInterpolatesBadly(&named->asked, isExplicit(solver));
}

/* A higher degree calls the function at other times. In a predictor, that leaves the stage with the
 * mass matrix of another time. */
int limitInterpolation(const Solver* solver) {
  enum { HIGHEST_PLAIN_DEGREE = 3 };
  if (!solver->given_mass.varies || !needsStops(solver)) return 0;
  return solver->functions->SetInterpolantDegree(solver->mem, HIGHEST_PLAIN_DEGREE);
}

/* The record keeps the program's own. */
static int setStopTime(Solver* solver, double t) {
  const int has_own = solver->has_stop_time;
  const double own = solver->stop_time;
  const int flag = solver->functions->SetStopTime(solver->mem, t);
  solver->has_stop_time = has_own;
  solver->stop_time = own;
  return flag;
}

static void refuseFor(Solver* solver, const char* results) {
  char why[CHOICE_MESSAGE_SIZE];
  snprintf(why, sizeof why,
           "the program %s, and with this table or order ARKODE interpolates too poorly for that",
           results);
  refuseChoice(solver, &namedOf(solver)->asked, why);
}

void checkDenseOutput(Solver* solver, double wanted) {
  if (!needsStops(solver)) return;
  double t = 0;
  solver->functions->GetCurrentTime(solver->mem, &t);
  if (fabs(wanted - t) > same_time * fabs(t)) refuseFor(solver, "calls GetDky between two steps");
}

int stopAtOutput(Solver* solver, const EntryCall* call, double tout) {
  if (needsStops(solver) && solver->roots.count) refuseFor(solver, "looks for roots");
  if (!needsStops(solver) || call->task == SUNDIALS_ONE_STEP) return 0;
  double t = 0;
  double step = 0;
  solver->functions->GetCurrentTime(solver->mem, &t);
  solver->functions->GetCurrentStep(solver->mem, &step);
  const double direction = copysign(1, step != 0 ? step : tout - t);
  const double least_distance = same_time * (fabs(t) + fabs(tout) + fabs(step));
  const int is_ahead = direction * (tout - t) > least_distance;
  const int comes_first =
      !solver->has_stop_time || direction * (solver->stop_time - tout) > least_distance;
  return is_ahead && comes_first && setStopTime(solver, tout) == 0;
}

int undoStopAtOutput(Solver* solver, const EntryCall* call, int has_stopped) {
  const int is_reached = call->flag == SUNDIALS_STOP_TIME_REACHED;
  if (!has_stopped) {
    if (is_reached && needsStops(solver)) solver->has_stop_time = 0;
    return call->flag;
  }
  const sunTimerFunctions* functions = solver->functions;
  if (solver->has_stop_time) {
    setStopTime(solver, solver->stop_time);
  } else if (functions->ClearStopTime) {
    functions->ClearStopTime(solver->mem);
  } else if (!is_reached) {
    double step = 0;
    functions->GetCurrentStep(solver->mem, &step);
    setStopTime(solver, copysign(SUNDIALS_NO_STOP_TIME, step));
  }
  return is_reached ? 0 : call->flag;
}
