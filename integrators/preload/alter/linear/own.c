#include "own.h"

#include <stdio.h>
#include <string.h>

#include "choice/problem.h"
#include "sundials/call/layouts.h"

static int isNamed(const sunTimerLinearSolver* row, const Given* given) {
  return row && strcmp(row->name, given->name) == 0;
}

/* The program's set-up as a name. Its method is NULL where it has none. */
static sunTimerSpec ownSpec(const Solver* solver) {
  const Given* given = &solver->given;
  const sunTimerKrylovContent* krylov =
      sunTimerKrylovContentOf(solver->functions, given->linear_solver);
  const int preconditions = krylov && krylov->preconditioning &&
                            (given->callbacks.preconditioner_solve || given->built_in.part);
  sunTimerSpec own =
      sunTimerSpecPlain(NULL, sunTimerPreconditionerFind(preconditions ? "user" : "none"));
  if (!krylov && !sunTimerMatrixKindOf(given->matrix)) return own;
  for (const sunTimerMethod* method = sunTimerMethods; method->name; method++) {
    if (isNamed(method->solver, given) || isNamed(method->lapack_solver, given))
      own.method = method;
    if (isNamed(method->lapack_solver, given)) own.library = CHOICE_LIBRARY_LAPACK;
  }
  if (krylov) own.maxl = krylov->dimension;
  if (preconditions) own.side = krylov->preconditioning;
  return own;
}

static int resolveOwn(const Given* given, const sunTimerSpec* own, sunTimerSpec* spec, char* why) {
  char cause[CHOICE_MESSAGE_SIZE] = "it takes no options here";
  spec->method = own->method;
  spec->preconditioner = own->preconditioner;
  if (own->preconditioner->kind == CHOICE_PRE_USER && given->built_in.part &&
      spec->side != CHOICE_BOTH)
    spec->preconditioner = sunTimerPreconditionerFind("band");
  if (spec->library == CHOICE_UNSET) spec->library = own->library;
  if (own->method && sunTimerSpecCheck(spec, cause) == 0) return 0;
  snprintf(why, CHOICE_MESSAGE_SIZE, "the program's solver is %s, and %.400s", given->name, cause);
  return -1;
}

static int allowsSide(const Solver* solver, const sunTimerSpec* spec, int side) {
  const int of_method = spec->method->only_side;
  const int of_problem = sunTimerProblemOf(solver->functions->family)->only_side;
  return (!of_method || of_method == side) && (!of_problem || of_problem == side);
}

/* On several ranks, +band with no bandwidth is ours, since BBD's function may leave terms out. */
static int meansBuiltIn(const Solver* solver, const sunTimerSpec* asked) {
  const int names_width = asked->mu != CHOICE_UNSET || asked->ml != CHOICE_UNSET;
  return solver->given.built_in.part && !*asked->pattern &&
         (!solver->has_blocks || names_width || asked->method->kind == CHOICE_OWN);
}

static void inheritKrylov(const Solver* solver, const sunTimerSpec* asked, const sunTimerSpec* own,
                          sunTimerSpec* spec) {
  if (spec->preconditioner->kind == CHOICE_PRE_BAND && meansBuiltIn(solver, asked)) {
    spec->preconditioner = sunTimerPreconditionerFind("user");
  }
  const int is_alike = spec->preconditioner == own->preconditioner;
  if (spec->maxl == CHOICE_UNSET && (is_alike || own->maxl > spec->preconditioner->maxl))
    spec->maxl = own->maxl;
  const int keeps_side = spec->method == own->method || allowsSide(solver, spec, own->side);
  if (spec->side == CHOICE_UNSET && is_alike && keeps_side) spec->side = own->side;
}

int resolveName(const Solver* solver, const sunTimerSpec* asked, sunTimerSpec* spec,
                char why[CHOICE_MESSAGE_SIZE]) {
  const sunTimerSpec own = ownSpec(solver);
  *spec = *asked;
  if (spec->method->kind == CHOICE_OWN && sunTimerSpecHasSolverOptions(spec) &&
      resolveOwn(&solver->given, &own, spec, why)) {
    return -1;
  }
  if (spec->method->kind == CHOICE_KRYLOV) inheritKrylov(solver, asked, &own, spec);
  return 0;
}

static int keepsWidth(int named, long long given) {
  return named == CHOICE_UNSET || named == given;
}

static int keepsBand(const Solver* solver, const sunTimerSpec* spec) {
  const sunTimerFunctions* functions = solver->functions;
  const Given* given = &solver->given;
  long long upper = given->built_in.upper;
  long long lower = given->built_in.lower;
  if (sunTimerMatrixKindOf(given->matrix) == SUNTIMER_BAND_MATRIX) {
    upper = sunTimerIndexValue(functions, functions->SUNBandMatrix_UpperBandwidth(given->matrix));
    lower = sunTimerIndexValue(functions, functions->SUNBandMatrix_LowerBandwidth(given->matrix));
  }
  return keepsWidth(spec->mu, upper) && keepsWidth(spec->ml, lower);
}

static int keepsJacobian(const Given* given, const sunTimerSpec* spec) {
  const Callbacks* callbacks = &given->callbacks;
  const int has_own =
      given->matrix ? callbacks->jacobian || callbacks->linear_system : callbacks->jtimes != NULL;
  if (!has_own && sunTimerMatrixKindOf(given->matrix) == SUNTIMER_SPARSE_MATRIX) return 0;
  return spec->jacobian == CHOICE_UNSET || has_own == (spec->jacobian == CHOICE_JACOBIAN_USER);
}

int namesOwnSetUp(const Solver* solver, const sunTimerSpec* spec) {
  const sunTimerSpec own = ownSpec(solver);
  return spec->method == own.method && spec->preconditioner == own.preconditioner &&
         (spec->library == CHOICE_LIBRARY_LAPACK) == (own.library == CHOICE_LIBRARY_LAPACK) &&
         spec->maxl == own.maxl && spec->side == own.side && !*spec->pattern &&
         keepsBand(solver, spec) && keepsJacobian(&solver->given, spec);
}
