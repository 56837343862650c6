/* The change is made at the first entry point after the program has attached a linear solver. By
 * then it has set its Jacobian and preconditioner, with calls that would fail on another solver. It
 * is made anew whenever the program has changed something that it rests on. */
#include "change.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "asked.h"
#include "choice/apply.h"
#include "choice/mass/callbacks.h"
#include "choice/publish.h"
#include "driver.h"
#include "linear/answers.h"
#include "linear/backward.h"
#include "linear/left_alone.h"
#include "linear/offer.h"
#include "linear/replace.h"
#include "parsed_name.h"
#include "preload/solver/wrapper.h"
#include "refusal.h"
#include "stepping/iteration.h"
#include "stepping/method.h"
#include "stepping/reach.h"
#include "stepping/settings.h"
#include "sundials/releases.h"

static Basis basisOf(const Solver* solver) {
  const Given* given = &solver->given;
  const sunTimerKrylovContent* krylov =
      given->is_iterative ? sunTimerKrylovContentOf(solver->functions, given->linear_solver) : NULL;
  const sunTimerGmresContent* gmres =
      krylov ? sunTimerGmresContentOf(solver->functions, given->linear_solver) : NULL;
  Basis basis = {.callbacks = given->callbacks,
                 .attachments = given->attachments,
                 .built_ins = given->built_in.count,
                 .unknowns = solver->unknowns,
                 .block_length = solver->block_length,
                 .is_picard = solver->system.strategy == SUNDIALS_KIN_PICARD,
                 .mass = solver->given_mass,
                 .unseen_call = given->unseen_call,
                 .dimension = krylov ? krylov->dimension : 0,
                 .preconditioning = krylov ? krylov->preconditioning : 0,
                 .gram_schmidt = gmres ? gmres->gram_schmidt : 0,
                 .restarts = gmres ? gmres->restarts : 0};
  basis.callbacks.explicit_function = NULL;
  basis.callbacks.weights = NULL;
  return basis;
}

static int changeLinearSolver(Solver* solver, Change* change, void* y, char* why) {
  const Basis basis = basisOf(solver);
  const int differs = memcmp(&basis, &change->basis, sizeof basis) != 0;
  /* A resize may leave some ranks' blocks as they were. */
  const int is_same =
      isStarting(solver) ? !sunTimerRanksAny(ranksOf(solver, y), differs) : !differs;
  if (is_same && !(change->is_provisional && isStarting(solver))) return 0;
  const int status = replaceLinearSolver(solver, change, y, why);
  const int may_stay = status == REPLACE_IMPOSSIBLE && !needsOtherLinearSolver(solver);
  if (status && !(may_stay && mayBeLeftAlone(solver))) return -1;
  change->basis = basis;
  change->was_set_up = 0;
  change->is_left_alone = status != 0;
  change->is_provisional = !isStarting(solver);
  if (!status) noteApplied(NAMED_SOLVER);
  if (status && *why) noteLeftAlone(solver, why); /* or another rank has the cause */
  if (lacksLinearSolver(solver)) changeListChoices(solver);
  return 0;
}

/* The order matters: the iteration decides on the linear solver, and both on the settings. */
static int applyName(Solver* solver, Change* change, void* y, char* why) {
  if (checkMethod(solver, why) || changeIteration(solver, y, isStarting(solver), why)) return -1;
  const int is_ours = !programChooses() || needsOtherLinearSolver(solver);
  if (is_ours && (hasChangeableSolver(solver) || lacksLinearSolver(solver))) {
    const int status = changeLinearSolver(solver, change, y, why);
    change->linear_solver_changes = solver->linear_solver_changes;
    if (status) return -1;
  } else if (is_ours && isNamed(&change->asked, NAMED_SOLVER)) {
    const int is_kinsol = solver->functions->family == SUNTIMER_KINSOL;
    noteLeftAlone(solver, is_kinsol && solver->given.name ? "it iterates to a fixed point"
                                                          : "it has no linear solver");
  }
  return applySettings(solver, change->starts != solver->starts, why);
}

/* The program may have changed a setting or its masses since the last entry point. */
static void keepMassSolverRight(Solver* solver) {
  const sunTimerAttachment* attachment = attachmentInPlace(solver);
  if (!attachment) return;
  sunTimerMassForbidSkips(attachment);
  if (!isStarting(solver) && sunTimerMassCheckConstant(attachment)) solver->is_refused = 1;
}

/* A name that changes the linear solver, its Jacobian or its steps answers for ARKODE's Newton
 * iteration. The program may have undone these settings since the last entry point. */
static void keepNewtonRight(const Solver* solver) {
  const sunTimerAttachment* attachment = attachmentInPlace(solver);
  const sunTimerSpec* asked = &namedOf(solver)->asked;
  const Callbacks* given = &solver->given.callbacks;
  const int has_jacobian = given->jacobian || given->linear_system || given->jtimes;
  const int drops_jacobian = has_jacobian && asked->jacobian == CHOICE_JACOBIAN_DQ;
  const int is_changed = attachment || drops_jacobian || sunTimerSpecChangesSteps(asked);
  if (!is_changed || !usesLinearSolver(solver)) return;
  const int is_exact =
      attachment ? sunTimerPlanIsExact(&attachment->plan) : has_jacobian && !drops_jacobian;
  if (solver->conditions.is_linear && !is_exact) solver->functions->SetNonlinear(solver->mem);
  if (solver->is_direct) sunTimerRefactorForEachStepSize(solver->functions, solver->mem);
}

static int isPlainOwn(const sunTimerSpec* asked) {
  char name[CHOICE_NAME_SIZE];
  sunTimerSpecName(asked, name);
  return strcmp(name, "own") == 0;
}

static Change* createChange(Solver* solver) {
  char why[CHOICE_MESSAGE_SIZE];
  const sunTimerOffer offer = offerOf(solver);
  Change* change = calloc(1, sizeof *change);
  if (!change) {
    refuse(solver, "there is not enough memory to change the solver");
  } else if (parseAsked(sunTimerAskedSolver(&offer), &change->asked, why)) {
    refuseChoice(solver, NULL, why);
  } else if (!namedOf(solver)) {
    refuse(solver, "the name came after the solver was created, or there is not enough memory");
  } else {
    change->is_plain_own = isPlainOwn(&change->asked);
  }
  return change;
}

static int isAsked(const Solver* solver) { return solver->used_name || sunTimerIsSolverAsked(); }

static void beforeEntry(Solver* solver, const EntryCall* call, void** data) {
  char why[CHOICE_MESSAGE_SIZE];
  const Named* named = namedOf(solver);
  if (isLeftToDriver(solver->used_name, named ? &named->asked : NULL)) return;
  if (!*data && (!isAsked(solver) || isNewerThanTables(solver->library))) return;
  if (!*data) *data = createChange(solver);
  Change* change = *data;
  if (!change || solver->is_refused) return;

  solver->is_being_changed = 1;
  const int status = applyName(solver, change, call->y, why);
  if (!status) keepMassSolverRight(solver);
  if (!status) keepNewtonRight(solver);
  solver->is_being_changed = 0;
  if (status) refuseChoice(solver, &change->asked, why);
  if (!status && !change->is_labelled && hasAllApplied(&change->asked)) {
    labelOurChoice(&change->asked);
    change->is_labelled = 1;
  }
  solver->has_begun = 1;
  change->starts = solver->starts;
  change->initializations = solver->initializations;
}

static void afterEntry(Solver* solver, const EntryCall* call, void** data) {
  (void)call, (void)data;
  refreshAnswers(solver);
}

static void afterFree(void* data) {
  Change* change = data;
  sunTimerAttachmentFree(change->attachment);
  free(change);
}

const Hooks changeHooks = {.is_active = sunTimerIsSolverAsked,
                           .before_entry = beforeEntry,
                           .after_entry = afterEntry,
                           .after_free = afterFree};

/* A linear solver that the program attaches before a start is as it sets it up, until the next
 * entry point. One that it attaches between two steps waits, with all its settings. */
int changeHolds(Solver* solver, unsigned settings) {
  Change* change = changeOf(solver);
  if (settings & SETTING_MASS) return !solver->is_being_changed && hasOurMassSolver(solver);
  if (!change || solver->is_being_changed ||
      change->linear_solver_changes != solver->linear_solver_changes) {
    return 0;
  }
  if (!(settings & SETTING_LINEAR_SOLVER)) return (change->held_settings & settings) != 0;
  if (!change->attachment || isStarting(solver)) return 0;
  change->held_settings = ~0U;
  return 1;
}

void afterInnerStepper(Solver* solver, Call* call) {
  (void)call;
  sunTimerSpec asked;
  if (!solver->library->shows_own_calls && changeAsked(solver->used_name, &asked) &&
      asked.method->kind != CHOICE_OWN)
    noteLeftAlone(solver, "it is MRIStep's inner integrator, whose calls this SUNDIALS hides");
}

void changeListChoices(const Solver* solver) {
  const int has_integrator = (solverKindsCreated() & ~(1U << SUNTIMER_KIND_KINSOL)) != 0;
  if (solver->functions->family == SUNTIMER_KINSOL && has_integrator) return; /* its list counts */
  if (!hasChangeableSolver(solver) && !lacksLinearSolver(solver)) return;
  if (programChooses() || backwardFollowsForward(solver)) return;
  const sunTimerOffer offer = offerOf(solver);
  sunTimerPublishChoices(&offer);
}

void changeCheckRelease(Solver* solver) {
  const int release = solver->library->build.release;
  if (!isNewerThanTables(solver->library) || solver->has_begun || !isAsked(solver) ||
      programChooses())
    return;
  char text[CHOICE_NAME_SIZE];
  sunTimerSpec asked;
  if (changeAsked(solver->used_name, &asked) && isPlainOwn(&asked)) {
    labelOurChoice(&asked);
    solver->has_begun = 1;
    return;
  }
  snprintf(text, sizeof text,
           "SUNDIALS %d.%d is newer than %d.%d, the last whose solvers suntimer can change",
           release / 100, release % 100, SUNTIMER_NEWEST_RELEASE / 100,
           SUNTIMER_NEWEST_RELEASE % 100);
  refuse(solver, text);
}

Word initializeArkode(Call* call) {
  Solver* solver = solverFind(pointerAt(call, 0));
  if (!solver || !isAsked(solver)) return forwardWrapped(call);
  EntryCall entry = {.y = NULL};
  changeCheckRelease(solver);
  if (solver->functions->GetLastState) solver->functions->GetLastState(solver->mem, &entry.y);
  if (!entry.y) refuse(solver, "the program calls ARKodeInit, and this release hides its state");
  if (!solver->is_refused) beforeEntry(solver, &entry, &solver->hook_data[HOOK_CHANGE]);
  return solver->is_refused ? (Word)refusalFlag(solver) : forwardWrapped(call);
}
