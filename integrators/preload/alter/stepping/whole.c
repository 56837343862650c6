#include "whole.h"

typedef int (*Function)(double t, void* y, void* rates, void* user_data);

static void* workLike(Named* named, void* rates) {
  WholeFunction* whole = &named->whole;
  const Solver* solver = named->solver;
  if (whole->work && whole->resizes == solver->resizes) return whole->work;
  if (whole->work) named->free_vector(whole->work);
  whole->work = solver->functions->N_VClone(rates);
  whole->resizes = solver->resizes;
  return whole->work;
}

static int wholeFunction(double t, void* y, void* rates, void* user_data) {
  Named* named = thunkOwner();
  const Function explicit_part = (Function)named->whole.explicit_part;
  const Function implicit_part = (Function)named->whole.implicit_part;
  if (named->whole.terms == TERM_EXPLICIT) return explicit_part(t, y, rates, user_data);
  if (named->whole.terms == TERM_IMPLICIT) return implicit_part(t, y, rates, user_data);
  void* work = workLike(named, rates);
  int flag = work ? explicit_part(t, y, work, user_data) : -1;
  if (!flag) flag = implicit_part(t, y, rates, user_data);
  if (!flag) named->solver->functions->N_VLinearSum(1, work, 1, rates, rates);
  return flag;
}

/* ARKStep takes a linear or nonlinear solver, and answers questions about them, only if it has an
 * implicit function. So an explicit one gets this, and is then told not to use it. */
static int unusedFunction(double t, void* y, void* rates, void* user_data) {
  (void)t, (void)y, (void)rates, (void)user_data;
  return -1;
}

unsigned givenTerms(const WholeFunction* whole) {
  return (whole->explicit_part ? TERM_EXPLICIT : 0) | (whole->implicit_part ? TERM_IMPLICIT : 0);
}

/* Even a single function is called through the thunk, since ARKStep keeps its first implicit one
 * for Newton's method when a restart gives it another. */
void joinFunctions(Named* named, Word functions[2]) {
  WholeFunction* whole = &named->whole;
  if (!whole->thunk) whole->thunk = bindOwned((sunTimerCallback)wholeFunction, named);
  if (!whole->thunk) return;
  whole->explicit_part = (sunTimerCallback)functions[0];
  whole->implicit_part = (sunTimerCallback)functions[1];
  whole->terms = givenTerms(whole);
  const int is_explicit = named->asked.treatment == CHOICE_EXPLICIT;
  functions[0] = is_explicit ? (Word)whole->thunk : 0;
  functions[1] = is_explicit ? (Word)unusedFunction : (Word)whole->thunk;
}

void dropImplicitPart(Solver* solver) {
  solver->is_being_changed = 1;
  solver->functions->SetExplicit(solver->mem);
  solver->is_being_changed = 0;
  solver->callbacks.function = NULL;
}

void freeWholeFunction(Named* named) {
  if (named->whole.work) named->free_vector(named->whole.work);
  if (named->whole.thunk) releaseOwned(named->whole.thunk);
}
