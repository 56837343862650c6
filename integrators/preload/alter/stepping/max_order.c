#include "max_order.h"

#include "named.h"

/* Under the name, the program's own limit is left out, so IDAInit has made room for this one. */
enum { HIGHEST_IDA_ORDER = 5 };

static void setMaxOrder(Solver* solver, int order) {
  const int was_being_changed = solver->is_being_changed;
  solver->is_being_changed = 1;
  sunTimerFunctionsSet(solver->functions, solver->mem, SUNTIMER_SETTING_maxord, order);
  solver->is_being_changed = was_being_changed;
}

/* 0 where none is in force. */
static int namedLimit(const Solver* solver) {
  const Named* named = namedOf(solver);
  if (!named || !solver->has_begun || solver->functions->family != SUNTIMER_IDA) return 0;
  const double limit = named->asked.settings[SUNTIMER_SETTING_maxord];
  return limit != CHOICE_UNSET && limit < HIGHEST_IDA_ORDER ? (int)limit : 0;
}

void liftMaxOrder(Solver* solver) {
  if (namedLimit(solver)) setMaxOrder(solver, HIGHEST_IDA_ORDER);
}

void restoreMaxOrder(Solver* solver) {
  const int limit = namedLimit(solver);
  if (limit) setMaxOrder(solver, limit);
}
