/* The change is made at the first entry point after the program has attached a linear solver. By
 * then it has set its Jacobian and preconditioner, with calls that would fail on another solver. */
#include "change.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "change_driver.h"
#include "change_offer.h"
#include "choice/apply.h"
#include "choice/host.h"
#include "choice/possible.h"
#include "choice/publish.h"
#include "notes.h"
#include "wrapper.h"

enum { EXIT_REFUSED = 2 };

typedef struct {
  sunTimerAttachment* attachment; /* or NULL */
  long linear_solver_changes;     /* the solver's counts after the last change */
  long starts;
} Change;

/* Going on would time one solver under the name of another. */
__attribute__((noreturn)) static void refuse(const char* cause) {
  preloadNote(NOTE_REFUSED, "%s", cause);
  fflush(NULL);
  _exit(EXIT_REFUSED);
}

__attribute__((noreturn)) static void refuseChoice(const sunTimerOffer* offer,
                                                   const sunTimerSpec* spec, const char* why) {
  char text[CHOICE_REFUSAL_SIZE];
  sunTimerRefusal(offer, CHOICE_ALL, spec, why, text);
  refuse(text);
}

void sunTimerHostRefuse(const char* cause) { refuse(cause); }

sunTimerAttachment* sunTimerHostAttachment(void* matrix) {
  (void)matrix;
  return ((const Record*)preloadCurrentSolver())->attachment;
}

static void checkFlag(const sunTimerPlan* plan, const sunTimerIntegrator* integrator, int flag) {
  char why[CHOICE_MESSAGE_SIZE];
  if (!flag) return;
  snprintf(why, sizeof why, "%s refused it with flag %d", integrator->package, flag);
  refuseChoice(&plan->offer, &plan->spec, why);
}

/* IDACalcIC takes no vector, so that one comes from the solver. */
static void* stateVector(const Solver* solver, const EntryCall* call) {
  typedef int (*Get)(void*, double*, void**, void**, void**, void**, void**, double*, void**);
  const Get get = call->y ? NULL : (Get)preloadFunction(solver, "IDAGetNonlinearSystemData");
  void* y = call->y;
  void* other = NULL;
  double real = 0;
  if (get) get(solver->mem, &real, &y, &other, &other, &other, &other, &real, &other);
  return y;
}

static sunTimerAttachment* createAttachment(const Solver* solver, const sunTimerPlan* plan,
                                            const sunTimerSpec* asked,
                                            const sunTimerIntegrator* integrator, void* y) {
  char why[CHOICE_MESSAGE_SIZE];
  sunTimerFunctions functions;
  const char* missing = sunTimerFunctionsFind(&functions, plan->offer.index_bytes, plan->needs,
                                              plan->constructor, findForSolver, solver);
  if (missing) {
    snprintf(why, sizeof why, "%s cannot be loaded beside %.150s", missing, solver->package->path);
    refuseChoice(&plan->offer, asked, why);
  }
  sunTimerAttachment* attachment = sunTimerAttachmentCreate(plan, &functions, integrator, y, why);
  if (!attachment) refuseChoice(&plan->offer, asked, *why ? why : "there is not enough memory");
  return attachment;
}

/* The program's later settings that would not fit the new solver. */
static unsigned settingsToIgnore(const sunTimerPlan* plan) {
  const sunTimerSpec* spec = &plan->spec;
  unsigned ignored = SETTING_LINEAR_SYSTEM | SETTING_BUILT_IN_PARTS;
  if (!plan->jacobian) ignored |= SETTING_JACOBIAN;
  if (spec->method->kind != CHOICE_KRYLOV || spec->jacobian == CHOICE_JACOBIAN_DQ) {
    ignored |= SETTING_JTIMES;
  }
  if (spec->preconditioner->kind != CHOICE_PRE_USER) ignored |= SETTING_PRECONDITIONER;
  return ignored;
}

/* Leaves the program's solver, but with SUNDIALS' difference quotients. */
static void dropJacobian(Record* record, const sunTimerPlan* plan,
                         const sunTimerIntegrator* integrator) {
  const Callbacks callbacks = record->solver.callbacks;
  if (callbacks.jacobian || callbacks.linear_system) {
    checkFlag(plan, integrator, integrator->set_jacobian(integrator->mem, NULL));
  }
  if (callbacks.jtimes) {
    checkFlag(plan, integrator, integrator->set_times(integrator->mem, NULL, NULL));
  }
  record->ignored_settings = SETTING_JACOBIAN | SETTING_LINEAR_SYSTEM | SETTING_JTIMES;
}

static void makePlan(const Record* record, const sunTimerSpec* asked, sunTimerPlan* plan) {
  const Solver* solver = &record->solver;
  sunTimerOffer offer = offerOf(record);
  const sunTimerMatrixKind kind = offerJacobian(solver, &offer);
  sunTimerSpec spec = *asked;
  const int is_own = spec.method->kind == CHOICE_OWN;
  const int has_own = solver->callbacks.jacobian || solver->callbacks.linear_system;
  if (is_own && spec.jacobian == CHOICE_JACOBIAN_USER && !has_own && !offer.times) {
    refuseChoice(&offer, asked, "the program has no Jacobian or J*v");
  }
  if (is_own && spec.jacobian == CHOICE_JACOBIAN_DQ && solver->matrix) {
    if (!kind) refuseChoice(&offer, asked, "the program's matrix has no difference quotients");
    if (kind == CHOICE_SPARSE_MATRIX) spec.method = sunTimerMethodFind("klu");
  }
  const char* obstacle = sunTimerPlanMake(&offer, &spec, plan);
  if (!obstacle) obstacle = sunTimerSaveObstacle(plan);
  if (obstacle) refuseChoice(&offer, asked, obstacle);
}

static void setOrder(const Solver* solver, const Change* change, const sunTimerSpec* asked,
                     const sunTimerOffer* offer) {
  /* ARKODE builds its method's tables only once. */
  if (asked->maxord == CHOICE_UNSET || solver->package->family == FAMILY_KINSOL ||
      (solver->package->family == FAMILY_ARKODE && change->starts)) {
    return;
  }
  const sunTimerIntegrator integrator = integratorOf(solver);
  if (!integrator.set_order || integrator.set_order(solver->mem, asked->maxord)) {
    refuseChoice(offer, asked, "the integrator does not take that order");
  }
}

static void changeLinearSolver(Record* record, const sunTimerSpec* asked, const EntryCall* call,
                               Change* change) {
  const Solver* solver = &record->solver;
  const sunTimerIntegrator integrator = integratorOf(solver);
  sunTimerPlan plan;
  makePlan(record, asked, &plan);
  if (plan.spec.method->kind != CHOICE_OWN) {
    sunTimerAttachment* attachment =
        createAttachment(solver, &plan, asked, &integrator, stateVector(solver, call));
    sunTimerAttachmentInherit(attachment, change->attachment);
    checkFlag(&plan, &integrator, sunTimerAttachmentApply(attachment));
    sunTimerAttachmentFree(change->attachment);
    change->attachment = attachment;
    record->attachment = attachment;
    record->ignored_settings = settingsToIgnore(&plan);
  } else if (plan.spec.jacobian == CHOICE_JACOBIAN_DQ) {
    dropJacobian(record, &plan, &integrator);
  }
  labelOurChoice(asked);
}

/* Another solver of the run may have a linear solver, so it is no refusal that this one has none.
 */
static void leaveAlone(const Solver* solver, const sunTimerSpec* asked) {
  static int is_noted; /* shared */
  if (asked->method->kind == CHOICE_OWN) {
    labelOurChoice(asked);
  } else if (!__atomic_exchange_n(&is_noted, 1, __ATOMIC_RELAXED)) {
    preloadNote(NOTE_REMARK, "the choice of solver does not apply to %s",
                solver->package->family == FAMILY_KINSOL ? "KINSOL"
                : solver->is_backward                    ? "a backward problem"
                                      : "an integrator that has no linear solver");
  }
}

static void beforeEntry(Solver* solver, const EntryCall* call, void** data) {
  Record* record = (Record*)solver;
  if (programChooses()) return;
  if (!*data) *data = calloc(1, sizeof(Change));
  Change* change = *data;
  if (!change) refuse("there is not enough memory to change the solver");
  const int has_new_solver = change->linear_solver_changes != solver->linear_solver_changes;
  if (!has_new_solver && change->starts == solver->starts) return;

  char why[CHOICE_MESSAGE_SIZE];
  sunTimerSpec asked;
  const sunTimerOffer offer = offerOf(record);
  if (sunTimerSpecParse(sunTimerAskedSolver(&offer), &asked, why)) refuseChoice(&offer, NULL, why);
  setOrder(solver, change, &asked, &offer);
  if (!hasChangeableSolver(record)) {
    leaveAlone(solver, &asked);
  } else if (has_new_solver) {
    changeLinearSolver(record, &asked, call, change);
  }
  change->linear_solver_changes = solver->linear_solver_changes;
  change->starts = solver->starts;
}

static void afterFree(void* data) {
  Change* change = data;
  sunTimerAttachmentFree(change->attachment);
  free(change);
}

static int isActive(void) { return sunTimerIsSolverAsked() && !programHoldsChoiceLibrary(); }

const Hooks changeHooks = {
    .is_active = isActive, .before_entry = beforeEntry, .after_free = afterFree};

void changeListChoices(const Record* record) {
  if (record->ignored_settings || !hasChangeableSolver(record) || programChooses()) return;
  const sunTimerOffer offer = offerOf(record);
  sunTimerPublishChoices(&offer);
}

Word answerForPart(Call* call) {
  const Wrapper* wrapper = call->binding->wrapper;
  const Record* record = recordFind(pointerAt(call, 0));
  if (!record || !(record->ignored_settings & SETTING_BUILT_IN_PARTS) ||
      record->parts & wrapper->part) {
    return forwardWrapped(call);
  }
  for (int i = 1; i <= wrapper->counts; i++) *(long*)pointerAt(call, i) = 0;
  return 0;
}
