/* Puts wrappers in the place of the program's Jacobian and J*v, which check some of their calls. */
#include "check.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>

#include "point.h"
#include "preload/process/notes.h"
#include "preload/solver/bound.h"

/* The number of a call that is checked is a power of one of these, so that a run of any length is
 * checked at a few points, from its start to its end. */
enum { MATRIX_GROWTH = 2, PRODUCT_GROWTH = 8 };

/* Of a process's solver objects, the first are checked, and then those at powers of two. */
enum { FIRST_OBJECTS = 8 };

typedef struct {
  sunTimerCallback own; /* the program's */
  long long calls, next_check;
} Wrapped;

typedef struct {
  int is_chosen;
  int is_due; /* the present entry point can be checked */
  Wrapped jacobian, product;
} Checking;

static Checking* checkingOf(const Solver* solver) { return solver->hook_data[HOOK_JACOBIAN_CHECK]; }

/* Returns the flag of the program's callback. `matrix` is NULL after a product. */
static int afterCall(Solver* solver, int flag, const sunTimerPoint* point, void* matrix) {
  Checking* checking = checkingOf(solver);
  Wrapped* wrapped = matrix ? &checking->jacobian : &checking->product;
  if (flag != 0 || !checking->is_due || ++wrapped->calls < wrapped->next_check) return flag;
  wrapped->next_check = wrapped->calls * (matrix ? MATRIX_GROWTH : PRODUCT_GROWTH);
  checkJacobianCall(&(JacobianCall){
      .solver = solver, .point = *point, .matrix = matrix, .product = checking->product.own});
  return flag;
}

static int callJacobian(sunTimerPoint point, void* matrix, void* const* work) {
  Solver* solver = boundSolver();
  const sunTimerFamily family = solver->functions->family;
  const int flag =
      sunTimerCallJacobian(family, checkingOf(solver)->jacobian.own, &point, matrix, work);
  return afterCall(solver, flag, &point, matrix);
}

static int callProduct(sunTimerPoint point, void* v, void* result, void* const* work,
                       int* is_new_point) {
  Solver* solver = boundSolver();
  const sunTimerFamily family = solver->functions->family;
  const int flag = sunTimerCallProduct(family, checkingOf(solver)->product.own, &point, v, result,
                                       work, is_new_point);
  return afterCall(solver, flag, &point, NULL);
}

static int odeJacobian(double t, void* y, void* f, void* matrix, void* data, void* work1,
                       void* work2, void* work3) {
  const sunTimerPoint point = {.t = t, .y = y, .f = f, .user_data = data};
  return callJacobian(point, matrix, (void*[]){work1, work2, work3});
}

static int daeJacobian(double t, double cj, void* y, void* yp, void* f, void* matrix, void* data,
                       void* work1, void* work2, void* work3) {
  const sunTimerPoint point = {.t = t, .cj = cj, .y = y, .yp = yp, .f = f, .user_data = data};
  return callJacobian(point, matrix, (void*[]){work1, work2, work3});
}

static int systemJacobian(void* u, void* f, void* matrix, void* data, void* work1, void* work2) {
  const sunTimerPoint point = {.t = NAN, .y = u, .f = f, .user_data = data};
  return callJacobian(point, matrix, (void*[]){work1, work2});
}

static int odeProduct(void* v, void* product, double t, void* y, void* f, void* data, void* work) {
  const sunTimerPoint point = {.t = t, .y = y, .f = f, .user_data = data};
  return callProduct(point, v, product, &work, NULL);
}

static int daeProduct(double t, void* y, void* yp, void* f, void* v, void* product, double cj,
                      void* data, void* work1, void* work2) {
  const sunTimerPoint point = {.t = t, .cj = cj, .y = y, .yp = yp, .f = f, .user_data = data};
  return callProduct(point, v, product, (void*[]){work1, work2}, NULL);
}

static int systemProduct(void* v, void* product, void* u, int* is_new_u, void* data) {
  const sunTimerPoint point = {.t = NAN, .y = u, .user_data = data};
  return callProduct(point, v, product, NULL, is_new_u);
}

static const struct {
  sunTimerCallback jacobian, product;
} wrappers[SUNTIMER_FAMILY_COUNT] = {
    [SUNTIMER_CVODE] = {.jacobian = (sunTimerCallback)odeJacobian,
                        .product = (sunTimerCallback)odeProduct},
    [SUNTIMER_ARKODE] = {.jacobian = (sunTimerCallback)odeJacobian,
                         .product = (sunTimerCallback)odeProduct},
    [SUNTIMER_IDA] = {.jacobian = (sunTimerCallback)daeJacobian,
                      .product = (sunTimerCallback)daeProduct},
    [SUNTIMER_KINSOL] = {.jacobian = (sunTimerCallback)systemJacobian,
                         .product = (sunTimerCallback)systemProduct}};

/* Neither a wrapper from here, nor the Jacobian of a solver that was chosen by name. */
static int isProgramsOwn(sunTimerCallback callback, sunTimerCallback wrapper) {
  if (!callback || !wrapper || callback == wrapper) return 0;
  Dl_info theirs, ours;
  return !dladdr((void*)(uintptr_t)callback, &theirs) || !dladdr(wrappers, &ours) ||
         theirs.dli_fbase != ours.dli_fbase;
}

static void wrapJacobian(Solver* solver, Wrapped* wrapped) {
  const sunTimerCallback wrapper =
      bindToSolver(solver, wrappers[solver->functions->family].jacobian);
  if (!isProgramsOwn(solver->callbacks.jacobian, wrapper)) return;
  wrapped->own = solver->callbacks.jacobian;
  solver->functions->SetJacFn(solver->mem, wrapper);
}

static void wrapProduct(Solver* solver, Wrapped* wrapped) {
  const sunTimerFunctions* functions = solver->functions;
  const sunTimerCallback wrapper = bindToSolver(solver, wrappers[functions->family].product);
  if (!isProgramsOwn(solver->callbacks.jtimes, wrapper)) return;
  wrapped->own = solver->callbacks.jtimes;
  if (functions->SetJacTimesVecFn) {
    functions->SetJacTimesVecFn(solver->mem, wrapper);
  } else {
    functions->SetJacTimes(solver->mem, solver->callbacks.jtimes_setup, wrapper);
  }
}

static int isChosen(void) {
  static unsigned long object_count;
  const unsigned long number = __atomic_add_fetch(&object_count, 1, __ATOMIC_RELAXED);
  return number <= FIRST_OBJECTS || (number & (number - 1)) == 0;
}

/* Why there is nothing to check, or NULL. */
static const char* whyUnchecked(const Solver* solver, const EntryCall* call) {
  if (solver->is_backward) return "it is a backward problem";
  if (solver->functions->family == SUNTIMER_KINSOL && call->task > SUNDIALS_KIN_LINE_SEARCH)
    return "only Newton's method needs a Jacobian";
  if (solver->callbacks.linear_system) return "the program gives it a linear-system function";
  return solver->callbacks.jacobian || solver->callbacks.jtimes
             ? NULL
             : "the program gives it no Jacobian or J*v";
}

static void beforeEntry(Solver* solver, const EntryCall* call, void** data) {
  static const char* last_cause;
  const char* cause = whyUnchecked(solver, call);
  if (cause && __atomic_exchange_n(&last_cause, cause, __ATOMIC_RELAXED) != cause)
    preloadNote(NOTE_REMARK, "--check-jacobian skips a solve of %s: %s", solver->package, cause);
  Checking* checking = *data;
  if (!checking && !cause) {
    checking = calloc(1, sizeof *checking);
    if (checking) checking->is_chosen = isChosen();
    *data = checking;
  }
  if (!checking) return;
  checking->is_due = checking->is_chosen && !cause;
  if (!checking->is_due) return;
  wrapJacobian(solver, &checking->jacobian);
  wrapProduct(solver, &checking->product);
}

static int isActive(void) {
  const char* setting = getenv("SUNTIMER_CHECK_JACOBIAN");
  return setting && strtol(setting, NULL, 10) != 0;
}

const Hooks jacobianCheckHooks = {
    .is_active = isActive, .before_entry = beforeEntry, .after_free = free};
