/* Puts wrappers in the place of the program's Jacobian and J*v, which check some of their calls. */
#include "jacobian_check.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "jacobian_check_point.h"
#include "notes.h"

/* The number of a call that is checked is a power of one of these, so that a run of any length is
 * checked at a few points, from its start to its end. */
enum { MATRIX_GROWTH = 2, PRODUCT_GROWTH = 8 };

/* Of a process's solver objects, the first are checked, and then those at powers of two. */
enum { FIRST_OBJECTS = 8 };

enum { KINSOL_LINE_SEARCH = 1 }; /* the last strategy with Newton's method */

typedef struct {
  Function own; /* the program's */
  long long calls, next_check;
} Wrapped;

typedef struct {
  int is_chosen;
  int is_due; /* the present entry point can be checked */
  Wrapped jacobian, product;
} Checking;

typedef int (*OdeJacobian)(double t, void* y, void* f, void* matrix, void* data, void* work1,
                           void* work2, void* work3);
typedef int (*DaeJacobian)(double t, double cj, void* y, void* yp, void* f, void* matrix,
                           void* data, void* work1, void* work2, void* work3);
typedef int (*SystemJacobian)(void* u, void* f, void* matrix, void* data, void* work1, void* work2);

static ptrdiff_t row; /* of these hooks */

static Checking* current(void) { return preloadCurrentSolver()->hook_data[row]; }

/* Returns the flag of the program's callback. */
static int afterCall(int flag, JacobianCall call) {
  call.solver = preloadCurrentSolver();
  Checking* checking = current();
  Wrapped* wrapped = call.matrix ? &checking->jacobian : &checking->product;
  if (flag != 0 || !checking->is_due || ++wrapped->calls < wrapped->next_check) return flag;
  wrapped->next_check = wrapped->calls * (call.matrix ? MATRIX_GROWTH : PRODUCT_GROWTH);
  call.product = checking->product.own;
  checkJacobianCall(&call);
  return flag;
}

static int odeJacobian(double t, void* y, void* f, void* matrix, void* data, void* work1,
                       void* work2, void* work3) {
  const int flag =
      ((OdeJacobian)current()->jacobian.own)(t, y, f, matrix, data, work1, work2, work3);
  return afterCall(flag,
                   (JacobianCall){.t = t, .y = y, .f = f, .user_data = data, .matrix = matrix});
}

static int daeJacobian(double t, double cj, void* y, void* yp, void* f, void* matrix, void* data,
                       void* work1, void* work2, void* work3) {
  const int flag =
      ((DaeJacobian)current()->jacobian.own)(t, cj, y, yp, f, matrix, data, work1, work2, work3);
  return afterCall(
      flag, (JacobianCall){
                .t = t, .cj = cj, .y = y, .yp = yp, .f = f, .user_data = data, .matrix = matrix});
}

static int systemJacobian(void* u, void* f, void* matrix, void* data, void* work1, void* work2) {
  const int flag = ((SystemJacobian)current()->jacobian.own)(u, f, matrix, data, work1, work2);
  return afterCall(flag,
                   (JacobianCall){.t = NAN, .y = u, .f = f, .user_data = data, .matrix = matrix});
}

static int odeProduct(void* v, void* product, double t, void* y, void* f, void* data, void* work) {
  const int flag = ((OdeProduct)current()->product.own)(v, product, t, y, f, data, work);
  return afterCall(flag, (JacobianCall){.t = t, .y = y, .f = f, .user_data = data});
}

static int daeProduct(double t, void* y, void* yp, void* f, void* v, void* product, double cj,
                      void* data, void* work1, void* work2) {
  const int flag =
      ((DaeProduct)current()->product.own)(t, y, yp, f, v, product, cj, data, work1, work2);
  return afterCall(flag,
                   (JacobianCall){.t = t, .cj = cj, .y = y, .yp = yp, .f = f, .user_data = data});
}

static int systemProduct(void* v, void* product, void* u, int* is_new_u, void* data) {
  const int flag = ((SystemProduct)current()->product.own)(v, product, u, is_new_u, data);
  return afterCall(flag, (JacobianCall){.t = NAN, .y = u, .user_data = data});
}

static const struct {
  Function jacobian, product;
} wrappers[FAMILY_COUNT] = {
    [FAMILY_CVODE] = {.jacobian = (Function)odeJacobian, .product = (Function)odeProduct},
    [FAMILY_ARKODE] = {.jacobian = (Function)odeJacobian, .product = (Function)odeProduct},
    [FAMILY_IDA] = {.jacobian = (Function)daeJacobian, .product = (Function)daeProduct},
    [FAMILY_KINSOL] = {.jacobian = (Function)systemJacobian, .product = (Function)systemProduct}};

/* Neither a wrapper from here, nor the Jacobian of a solver that was chosen by name. */
static int isProgramsOwn(Function callback, Function wrapper) {
  if (!callback || callback == wrapper) return 0;
  Dl_info theirs, ours;
  void* address = NULL;
  memcpy(&address, &callback, sizeof address);
  return !dladdr(address, &theirs) || !dladdr(&row, &ours) || theirs.dli_fbase != ours.dli_fbase;
}

static void wrapJacobian(Solver* solver, Wrapped* wrapped) {
  const Function wrapper = wrappers[solver->package->family].jacobian;
  if (!isProgramsOwn(solver->callbacks.jacobian, wrapper)) return;
  int (*set)(void*, Function) = (int (*)(void*, Function))preloadMethod(solver, "SetJacFn");
  wrapped->own = solver->callbacks.jacobian;
  if (set) set(solver->mem, wrapper);
}

static void wrapProduct(Solver* solver, Wrapped* wrapped) {
  const Function wrapper = wrappers[solver->package->family].product;
  if (!isProgramsOwn(solver->callbacks.jtimes, wrapper)) return;
  const int has_setup = solver->package->family != FAMILY_KINSOL;
  const Function set = preloadMethod(solver, has_setup ? "SetJacTimes" : "SetJacTimesVecFn");
  wrapped->own = solver->callbacks.jtimes;
  if (set && has_setup) {
    ((int (*)(void*, Function, Function))set)(solver->mem, solver->callbacks.jtimes_setup, wrapper);
  } else if (set) {
    ((int (*)(void*, Function))set)(solver->mem, wrapper);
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
  if (solver->package->family == FAMILY_KINSOL && call->task > KINSOL_LINE_SEARCH)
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
    preloadNote(NOTE_REMARK, "--check-jacobian skips a solve of %s: %s", solver->package->name,
                cause);
  row = data - solver->hook_data;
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
