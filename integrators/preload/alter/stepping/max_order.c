#include "max_order.h"

static void setMaxOrder(Solver* solver, int order) {
  const int was_being_changed = solver->is_being_changed;
  solver->is_being_changed = 1;
  sunTimerFunctionsSet(solver->functions, solver->mem, SUNTIMER_SETTING_maxord, order);
  solver->is_being_changed = was_being_changed;
}

void lowerMaxOrder(Solver* solver, int order) {
  if (!solver->max_order || solver->max_order > order) setMaxOrder(solver, order);
}

int liftMaxOrder(Solver* solver) {
  const int ours = solver->max_order;
  if (ours == solver->given_max_order) return 0;
  const int highest = isAdams(solver) ? SUNDIALS_HIGHEST_ADAMS_ORDER : SUNDIALS_HIGHEST_BDF_ORDER;
  setMaxOrder(solver, solver->given_max_order ? solver->given_max_order : highest);
  return ours;
}

void restoreMaxOrder(Solver* solver, int order) {
  if (order) setMaxOrder(solver, order);
}
