#include "method.h"

#include <stdio.h>
#include <stdlib.h>

#include "choice/publish.h"
#include "preload/alter/asked.h"
#include "preload/alter/driver.h"
#include "preload/alter/linear/unused.h"
#include "preload/alter/refusal.h"
#include "reach.h"
#include "settings.h"
#include "whole.h"

enum { HIGHEST_IMPLICIT_ORDER = 5, DEFAULT_ARKSTEP_ORDER = 4 };

static int isMultistep(int method) { return method == CHOICE_BDF || method == CHOICE_ADAMS; }

/* Whether ARKStep would treat one of these two functions otherwise than the name says. */
static int treatsOtherwise(int method, const Word functions[2]) {
  return (method == CHOICE_IMPLICIT && functions[0]) || (method == CHOICE_EXPLICIT && functions[1]);
}

static void changeMethod(Named* named, Call* call) {
  const int method = named->asked.treatment;
  const sunTimerKind kind = call->binding->wrapper->kind;
  if (kind == SUNTIMER_KIND_CVODE && isMultistep(method)) {
    const int given = intAt(call, 0);
    const int wanted = method == CHOICE_BDF ? SUNDIALS_CV_BDF : SUNDIALS_CV_ADAMS;
    const int is_valid = given == SUNDIALS_CV_BDF || given == SUNDIALS_CV_ADAMS;
    named->has_other_method = is_valid && given != wanted;
    if (named->has_other_method) call->words[0] = (Word)wanted;
  } else if (kind == SUNTIMER_KIND_ARKSTEP && treatsOtherwise(method, call->words)) {
    named->has_other_method = 1;
    joinFunctions(named, call->words);
  }
}

Named* namedBeforeCreate(Call* call, const char* used_name, int is_backward) {
  sunTimerSpec asked;
  if (isNewerThanTables(call->binding->library) || !changeAsked(used_name, &asked)) return NULL;
  Named* named = malloc(sizeof *named);
  if (!named) return NULL;
  *named = (Named){.asked = asked, .iteration = CHOICE_UNSET};
  if (!is_backward || call->binding->wrapper->kind == SUNTIMER_KIND_CVODE)
    changeMethod(named, call);
  return named;
}

static void freeNamed(void* data) {
  Named* named = data;
  for (int role = 0; role < NONLINEAR_ROLES; role++) {
    if (named->nonlinear[role].object) named->free_nonlinear(named->nonlinear[role].object);
  }
  freeWholeFunction(named);
  free(named);
}

void namedAfterCreate(Named* named, Solver* solver) {
  if (!named) return;
  if (!solver) {
    freeNamed(named);
    return;
  }
  named->solver = solver;
  named->free_nonlinear = solver->functions->SUNNonlinSolFree;
  named->free_vector = solver->functions->N_VDestroy;
  solver->hook_data[HOOK_NAMED] = named;
}

static void afterStart(Solver* solver, void** data) {
  const Named* named = *data;
  if (named && named->whole.thunk && named->asked.treatment == CHOICE_EXPLICIT)
    dropImplicitPart(solver);
}

const Hooks namedHooks = {
    .is_active = sunTimerIsSolverAsked, .after_start = afterStart, .after_free = freeNamed};

static const char* unfitForMethod(const Solver* solver, int method) {
  if (solver->is_backward && solver->functions->family == SUNTIMER_ARKODE)
    return "an adjoint of ARKODE";
  switch (solver->functions->kind) {
  case SUNTIMER_KIND_CVODE: return isMultistep(method) ? NULL : "CVODE, which has bdf and adams";
  case SUNTIMER_KIND_IDA: return method == CHOICE_BDF ? NULL : "IDA, which has only bdf";
  case SUNTIMER_KIND_ARKSTEP:
    return isMultistep(method) ? "ARKStep, which has implicit and explicit" : NULL;
  case SUNTIMER_KIND_ERKSTEP:
    return method == CHOICE_EXPLICIT ? NULL : "ERKStep, which is explicit";
  default: return kindOfSolver(solver);
  }
}

int checkMethod(Solver* solver, char why[CHOICE_MESSAGE_SIZE]) {
  const Named* named = namedOf(solver);
  const int method = named->asked.treatment;
  if (method == CHOICE_UNSET) return 0;
  noteReach(solver, NAMED_METHOD, unfitForMethod(solver, method));
  if (!named->has_other_method || solver->functions->kind != SUNTIMER_KIND_ARKSTEP) return 0;
  const char* cause = NULL;
  if (!named->whole.thunk) cause = "the program has too many integrators at once";
  if (solver->has_fixed_step)
    cause = "the program fixes its step size, so nothing would control another method's error";
  if (cause) {
    snprintf(why, CHOICE_MESSAGE_SIZE, "%s", cause);
    return -1;
  }
  if (method == CHOICE_EXPLICIT && solver->given.name && !solver->has_begun)
    noteUnusedSolver(&solver->given);
  return 0;
}

static int hasOtherMethod(const Solver* solver) {
  return namedOf(solver) && namedOf(solver)->has_other_method;
}

static int hasBecome(const Solver* solver, int method) {
  return hasOtherMethod(solver) && namedOf(solver)->asked.treatment == method;
}

static Adapted refuseCall(Solver* solver, const Call* call, const char* reason) {
  char why[CHOICE_MESSAGE_SIZE];
  const char* function = call->binding->wrapper->name;
  snprintf(why, sizeof why, "the program calls %s, %s", function + (*function == '*'), reason);
  refuseChoice(solver, &namedOf(solver)->asked, why);
  return CALL_FAILS;
}

/* Before the first Init, that call would also take away the room for the name's order. */
Adapted fitMaxOrder(Solver* solver, Call* call) {
  const Named* named = namedOf(solver);
  if (named && named->asked.settings[SUNTIMER_SETTING_maxord] != CHOICE_UNSET) return CALL_LEFT_OUT;
  if (hasBecome(solver, CHOICE_BDF) && intAt(call, 1) > SUNDIALS_HIGHEST_BDF_ORDER)
    call->words[1] = SUNDIALS_HIGHEST_BDF_ORDER;
  return CALL_MADE;
}

Adapted fitOrder(Solver* solver, Call* call) {
  if (hasBecome(solver, CHOICE_IMPLICIT)) {
    const int order = intAt(call, 1);
    namedOf(solver)->has_given_order = order > 0 && order != DEFAULT_ARKSTEP_ORDER;
    if (order > HIGHEST_IMPLICIT_ORDER) call->words[1] = HIGHEST_IMPLICIT_ORDER;
  }
  return unlessNamed(solver, call);
}

Adapted onlyForBdf(Solver* solver, Call* call) {
  (void)call;
  return hasBecome(solver, CHOICE_ADAMS) ? CALL_LEFT_OUT : CALL_MADE;
}

Adapted needsOwnMethod(Solver* solver, Call* call) {
  return hasOtherMethod(solver) ? refuseCall(solver, call, "which needs its own method")
                                : CALL_MADE;
}

/* An outer integrator would then step this one before it has got its solvers. */
Adapted needsVisibleSteps(Solver* solver, Call* call) {
  if (!hasOtherMethod(solver) || solver->library->shows_own_calls) return CALL_MADE;
  return refuseCall(solver, call, "and this SUNDIALS hides the calls of an inner integrator");
}

Adapted fitFunctions(Solver* solver, Call* call) {
  Named* named = namedOf(solver);
  Word* functions = &call->words[1];
  if (!named || solver->is_backward || (!functions[0] && !functions[1])) return CALL_MADE;
  if (named->whole.thunk) {
    joinFunctions(named, functions);
  } else if (treatsOtherwise(named->asked.treatment, functions)) {
    return refuseCall(solver, call, "with a kind of function that it had not given before");
  }
  return CALL_MADE;
}

/* What the program says of its implicit part is not true of the whole function. */
Adapted onlyForOwnFunction(Solver* solver, Call* call) {
  (void)call;
  return hasWiderImplicitPart(solver) ? CALL_LEFT_OUT : CALL_MADE;
}

/* A driver's library sees SetLinear only before it attaches a solver, which may be inexact. */
Adapted fitSetLinear(Solver* solver, Call* call) {
  if (solver->given.name && isDriversSolverChanged()) return CALL_LEFT_OUT;
  return onlyForOwnFunction(solver, call);
}

/* The program says which of its functions count. */
static Adapted chooseTerms(Solver* solver, const Call* call, unsigned terms) {
  Named* named = namedOf(solver);
  if (!named || !terms) return CALL_MADE;
  if (named->whole.thunk) {
    if (terms & ~givenTerms(&named->whole)) return CALL_FAILS; /* as SUNDIALS would */
    named->whole.terms = terms;
    return CALL_LEFT_OUT;
  }
  if (!named->has_named_tables) return CALL_MADE;
  if (terms == solver->terms) return CALL_LEFT_OUT;
  return refuseCall(solver, call, "to change between two solves which of its functions count");
}

Adapted fitTerms(Solver* solver, Call* call) {
  return chooseTerms(solver, call, call->binding->wrapper->terms(call));
}
