#include "replace.h"

#include <stdio.h>
#include <string.h>

#include "choice/apply.h"
#include "choice/publish.h"
#include "offer.h"
#include "own.h"
#include "preload/alter/stepping/iteration.h"
#include "preload/loader/census.h"
#include "preload/solver/wrapper.h"
#include "replay.h"
#include "unused.h"

static const char changes_between_steps[] =
    "the program changes its linear solver between two steps, with no ReInit before that";

static int fail(char* why, const char* cause) {
  snprintf(why, CHOICE_MESSAGE_SIZE, "%s", cause);
  return -1;
}

/* Makes a failure on one rank a failure on all. Only that rank has a cause to tell. */
static int agree(const Solver* solver, void* y, int status, char* why) {
  if (!sunTimerRanksAny(ranksOf(solver, y), status != 0)) return 0;
  if (!status) *why = '\0';
  return -1;
}

static int checkFlag(const Solver* solver, int flag, char* why) {
  if (!flag) return 0;
  snprintf(why, CHOICE_MESSAGE_SIZE, "%s refused it with flag %d", solver->package, flag);
  return -1;
}

static __thread const char* klu_getter;

static void findKluGetter(const Object* object) {
  static const char* const getters[] = {"SUNLinSol_KLUGetSymbolic", "SUNLinSol_KLUGetNumeric"};
  if (strstr(object->path, "libsundials_")) return;
  for (size_t i = 0; i < sizeof getters / sizeof *getters; i++) {
    if (objectImports(object, getters[i])) klu_getter = getters[i];
  }
}

/* A call that the program makes and that no other solver can honour, or NULL. KLU's getters have no
 * flag to fail with, so it counts that the program is linked with one. */
static const char* callInTheWay(const Given* given) {
  if (given->unseen_call) return given->unseen_call + (*given->unseen_call == '*');
  klu_getter = NULL;
  if (given->name && strcmp(given->name, sunTimerLinearSolvers[SUNTIMER_LINEAR_KLU].name) == 0)
    visitAllObjects(findKluGetter);
  return klu_getter;
}

/* The plan's method is `own` where the program's solver stays. */
static int makePlan(const Solver* solver, const sunTimerSpec* asked, int may_stay,
                    sunTimerPlan* plan, char* why) {
  const Given* given = &solver->given;
  sunTimerOffer offer = offerOf(solver);
  const sunTimerMatrixKind kind = offerJacobian(solver, &offer);
  sunTimerSpec spec;
  sunTimerSpec fitting = *asked;
  if (fitLinearSolver(solver, &offer, &fitting, why) || resolveName(solver, &fitting, &spec, why))
    return -1;
  const int is_own = spec.method->kind == CHOICE_OWN;
  const int has_own = given->callbacks.jacobian || given->callbacks.linear_system || offer.times;
  if (is_own && spec.jacobian == CHOICE_JACOBIAN_USER && !has_own)
    return fail(why, "the program has no Jacobian or J*v");
  if (is_own && spec.jacobian == CHOICE_JACOBIAN_DQ && given->matrix) {
    if (!kind) return fail(why, "the program's matrix has no difference quotients");
    if (kind == SUNTIMER_SPARSE_MATRIX) spec.method = sunTimerMethodFind("klu");
  }
  if (hasOurMassSolver(solver)) offer.mass.has_krylov_solver = 0; /* ARKODE has let it go */
  const int is_as_given =
      !attachmentInPlace(solver) && !hasOurMassSolver(solver) && !hasWiderImplicitPart(solver);
  if (may_stay && is_as_given && namesOwnSetUp(solver, &spec))
    spec.method = sunTimerMethodFind("own");
  const char* obstacle = sunTimerPlanMake(&offer, &spec, plan);
  if (!obstacle) obstacle = sunTimerSaveObstacle(plan);
  if (obstacle) return fail(why, obstacle);
  const char* call = plan->solver ? callInTheWay(given) : NULL;
  if (!call) return 0;
  snprintf(why, CHOICE_MESSAGE_SIZE, "the program calls %s, which needs its own solver", call);
  return -1;
}

/* A name may mean the program's own set-up on some ranks only, as where BBD's bandwidths differ. */
static int makeCommonPlan(const Solver* solver, const sunTimerSpec* asked, void* y,
                          sunTimerPlan* plan, char* why) {
  if (agree(solver, y, makePlan(solver, asked, 1, plan, why), why)) return -1;
  const int is_replaced = sunTimerRanksAny(ranksOf(solver, y), plan->solver != NULL);
  const int status = is_replaced && !plan->solver ? makePlan(solver, asked, 0, plan, why) : 0;
  return agree(solver, y, status, why);
}

static int keepOwn(const Solver* solver, Change* change, const sunTimerPlan* plan, char* why) {
  const sunTimerFunctions* functions = solver->functions;
  const Callbacks callbacks = solver->callbacks;
  if (attachmentInPlace(solver) || hasOurMassSolver(solver))
    return fail(why, changes_between_steps);
  sunTimerAttachmentFree(change->attachment);
  change->attachment = NULL;
  change->held_settings = 0;
  if (plan->spec.ordering != CHOICE_UNSET) {
    int (*set_ordering)(void*, int) =
        (int (*)(void*, int))findOrLoad(solver->library, "SUNLinSol_KLUSetOrdering");
    if (!set_ordering) return fail(why, "SUNLinSol_KLUSetOrdering cannot be loaded");
    set_ordering(solver->given.linear_solver, plan->spec.ordering);
  }
  if (plan->spec.jacobian != CHOICE_JACOBIAN_DQ) return 0;
  change->held_settings = SETTING_JACOBIAN | SETTING_LINEAR_SYSTEM | SETTING_JTIMES;
  noteUnusedCallbacks(&solver->given, plan);
  int flag = 0;
  if (callbacks.jacobian || callbacks.linear_system) flag = functions->SetJacFn(solver->mem, NULL);
  /* The program's own call, which we hold back, would also give ARKODE's J*v its new function. */
  const int has_new_function = solver->has_begun && solver->given.is_iterative &&
                               change->basis.callbacks.function != solver->given.callbacks.function;
  if ((callbacks.jtimes || has_new_function) && !flag)
    flag = sunTimerFunctionsSetProduct(functions, solver->mem, NULL, NULL);
  return checkFlag(solver, flag, why);
}

static sunTimerAttachment* createAttachment(const Solver* solver, const sunTimerPlan* plan, void* y,
                                            char* why) {
  sunTimerIntegrator integrator = {.package = solver->package,
                                   .mem = solver->mem,
                                   .context = solver->context,
                                   .user_data = &solver->user_data,
                                   .conditions = &solver->conditions,
                                   .functions = *solver->functions};
  const char* missing = sunTimerFunctionsAddSolver(
      &integrator.functions, plan->solver, plan->needs_orderings, findOrLoad, solver->library);
  if (missing) {
    snprintf(why, CHOICE_MESSAGE_SIZE, "%s cannot be loaded beside %.150s", missing,
             libraryPath(solver->library));
  }
  if (agree(solver, y, missing != NULL, why)) return NULL;
  if (!y) y = plan->offer.problem->state_vector(&integrator);
  sunTimerAttachment* attachment = sunTimerAttachmentCreate(plan, &integrator, y, why);
  if (!attachment && !*why) fail(why, "there is not enough memory");
  if (agree(solver, y, !attachment, why) == 0) return attachment;
  sunTimerAttachmentFree(attachment);
  return NULL;
}

/* CVODE, IDA and KINSOL give a preconditioner the user data that they had when they got its solver.
 */
static int applyWithGivenData(const Solver* solver, sunTimerAttachment* attachment) {
  void* present = solver->user_data;
  const int differs = solver->functions->family != SUNTIMER_ARKODE && solver->given.name &&
                      solver->given.user_data != present;
  if (differs) solver->functions->SetUserData(solver->mem, solver->given.user_data);
  const int flag = sunTimerAttachmentApply(attachment);
  if (differs) solver->functions->SetUserData(solver->mem, present);
  return flag;
}

static int attach(const Solver* solver, Change* change, const sunTimerPlan* plan, void* y,
                  char* why) {
  sunTimerAttachment* attachment = createAttachment(solver, plan, y, why);
  if (!attachment) return -1;
  markIfIdle(solver, attachment->solver);
  sunTimerAttachmentInherit(attachment, change->attachment);
  int flag = applyWithGivenData(solver, attachment);
  sunTimerAttachmentFree(change->attachment);
  change->attachment = attachment;
  change->has_attached = 1;
  if (!flag) flag = replayBuiltIn(solver, plan);
  return checkFlag(solver, flag, why);
}

/* Between two steps an integrator cannot take another linear solver, so the present one gets the
 * program's new callbacks. */
static int renew(const Solver* solver, Change* change, const sunTimerPlan* plan, void* y,
                 char* why) {
  sunTimerAttachment* attachment = attachmentInPlace(solver);
  if (!attachment || !sunTimerAttachmentFits(attachment, plan) ||
      (attachment->mass && !hasOurMassSolver(solver))) {
    return fail(why, changes_between_steps);
  }
  sunTimerAttachment* fresh = createAttachment(solver, plan, y, why);
  if (!fresh) return -1;
  sunTimerAttachmentRenew(attachment, fresh);
  sunTimerAttachmentFree(fresh);
  const Given* given = &solver->given;
  const int has_new_built_in = change->basis.built_ins != given->built_in.count ||
                               change->basis.attachments != given->attachments;
  int flag = sunTimerCallbacksApply(attachment);
  if (!flag && has_new_built_in) flag = replayBuiltIn(solver, plan);
  return checkFlag(solver, flag, why);
}

int replaceLinearSolver(Solver* solver, Change* change, void* y, char why[CHOICE_MESSAGE_SIZE]) {
  sunTimerPlan plan;
  if (makeCommonPlan(solver, &change->asked, y, &plan, why)) return REPLACE_IMPOSSIBLE;
  if (!plan.solver) return keepOwn(solver, change, &plan, why);
  if ((isStarting(solver) ? attach : renew)(solver, change, &plan, y, why)) return -1;
  change->held_settings = settingsToHold(&plan);
  noteUnusedCallbacks(&solver->given, &plan);
  if (plan.replaces_mass_solver) noteUnusedMassCallbacks(solver);
  return checkFlag(solver, replaySettings(solver, change->attachment), why);
}
