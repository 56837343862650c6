/* Attaches the choice that a driver or the environment names, and owns what that made. */
#include <stdio.h>
#include <stdlib.h>

#include "choice/apply.h"
#include "choice/possible.h"
#include "choice/publish.h"
#include "driver.h"

static const char drivers_origin[] = "the driver's choice of solver";

/* Frees what was attached to `mem`, or with NULL to anything, from this link on. */
static void release(sunTimerAttached** link, const void* mem) {
  while (*link) {
    sunTimerAttached* attached = *link;
    if (mem && attached->attachment->integrator.mem != mem) {
      link = &attached->next;
      continue;
    }
    *link = attached->next;
    sunTimerAttachmentFree(attached->attachment);
    free(attached);
  }
}

static int isLinked(const sunTimerLinkedPackage* package, sunTimerLinearRow solver) {
  return sunTimerLinkedFind(package, sunTimerLinearSolvers[solver].constructor) != NULL;
}

static void completeOffer(SUNTimerChoice choice, const sunTimerLinkedPackage* package) {
  sunTimerOffer* offer = &choice->offer;
  offer->problem = package->problem;
  offer->is_backward = package->backward_links != NULL;
  offer->has_klu = isLinked(package, SUNTIMER_LINEAR_KLU);
  offer->has_lapack = isLinked(package, SUNTIMER_LINEAR_LAPACKDENSE);
  offer->is_on_host = sunTimerIsOnHost(choice->y);
  offer->length = offer->is_on_host ? N_VGetLength(choice->y) : 0;
  const long long block_length = sunTimerBlockLength(choice->y);
  offer->has_blocks = block_length >= 0;
  if (offer->has_blocks) offer->length = block_length;
}

/* Those that attach this choice together. */
static sunTimerRanks ranksOf(SUNTimerChoice choice) {
  static const sunTimerFunctions reduction = {
      .N_VDotProdMultiAllReduce = (int (*)(int, void*, sunrealtype*))N_VDotProdMultiAllReduce};
  return (sunTimerRanks){.functions = &reduction,
                         .vector = choice->offer.has_blocks ? choice->y : NULL};
}

static void explain(SUNTimerChoice choice, const char* origin, const sunTimerSpec* spec,
                    const char* why) {
  char text[CHOICE_REFUSAL_SIZE];
  sunTimerRefusal(&choice->offer, CHOICE_ALL, spec, why, text);
  fprintf(stderr, "suntimer: %s: %s\n", origin, text);
}

/* Makes `own` the driver's text, with the options that were given to `own`. */
static int resolveOwn(const char* text, sunTimerSpec* spec, char* why) {
  const sunTimerSpec own = *spec;
  if (own.method->kind != CHOICE_OWN || !text) return 0;
  if (sunTimerSpecParse(text, spec, why)) return -1;
  sunTimerSpecOverride(spec, &own);
  return sunTimerSpecCheck(spec, why);
}

/* Only the preload library can end steps at outputs, and see a fixed step size. */
static int namesArkodeOrder(SUNTimerChoice choice, const sunTimerSpec* spec) {
  return choice->offer.problem->family == SUNTIMER_ARKODE && sunTimerSpecNamesOrder(spec);
}

/* IDAS can crash if a program makes quadratures or sensitivities under a limit on the order. Only
 * the preload library sees those calls. In the driver's own text, the limit is its own call. */
static int namesIdasOrder(const sunTimerLinkedPackage* package, const sunTimerSpec* spec) {
  return sunTimerSpecNamesOrder(spec) && sunTimerLinkedFind(package, "IDASetSensErrCon");
}

static const char* obstacleOf(SUNTimerChoice choice, const sunTimerSpec* spec, sunTimerPlan* plan) {
  const sunTimerProblem* problem = choice->offer.problem;
  if (choice->unsuited >> (choice->offer.is_backward * SUNTIMER_FAMILY_COUNT + problem->family) &
      1) {
    snprintf(plan->obstacle, sizeof plan->obstacle,
             "the driver offers callbacks of another package's types; use setters such as "
             "SUNTimerChoice_SetFunction%s",
             problem->setter_suffix);
    return plan->obstacle;
  }
  if (spec->method->kind == CHOICE_OWN &&
      (spec->jacobian != CHOICE_UNSET || sunTimerSpecHasSolverOptions(spec))) {
    return "the driver names no solver of its own";
  }
  if (sunTimerSpecNamesStepping(spec)) {
    return "a driver sets its method, iteration, table and tolerances itself; only 'suntimer run "
           "--solver' can change them";
  }
  if (namesArkodeOrder(choice, spec)) {
    return "a driver sets ARKODE's order itself, and then a stop time at each output; only "
           "'suntimer run --solver' can change it";
  }
  if (choice->offer.mass.varies && sunTimerSpecPredictsAtOtherTimes(spec)) {
    return "that predictor_method does not apply to a mass matrix that varies in time, for which 2 "
           "is safe";
  }
  if (spec->kernels != CHOICE_UNSET) return "the kernels are not for a driver that chooses by name";
  return sunTimerPlanMake(&choice->offer, spec, plan);
}

/* Puts a new attachment first in the choice's list. */
static int create(SUNTimerChoice choice, const sunTimerIntegrator* integrator,
                  const sunTimerPlan* plan, char* why) {
  sunTimerAttachment* attachment = sunTimerAttachmentCreate(plan, integrator, choice->y, why);
  sunTimerAttached* attached = attachment ? malloc(sizeof *attached) : NULL;
  if (sunTimerRanksAny(ranksOf(choice), !attached)) {
    free(attached);
    sunTimerAttachmentFree(attachment);
    return -1;
  }
  *attached = (sunTimerAttached){.attachment = attachment, .next = choice->attached};
  choice->attached = attached;
  return 0;
}

static int apply(SUNTimerChoice choice, const sunTimerIntegrator* integrator,
                 const sunTimerPlan* plan, const char* origin, const sunTimerSpec* spec) {
  char name[CHOICE_NAME_SIZE];
  sunTimerSpecName(spec, name);
  const int is_own = plan->spec.method->kind == CHOICE_OWN;
  char why[CHOICE_MESSAGE_SIZE];
  if (!is_own && create(choice, integrator, plan, why)) {
    if (*why) {
      explain(choice, origin, spec, why);
      return SUNTIMER_CHOICE_ERR_IMPOSSIBLE;
    }
    fprintf(stderr, "suntimer: not enough memory for %s\n", name);
    return SUNTIMER_CHOICE_ERR_MEMORY;
  }
  const int flag = is_own ? 0 : sunTimerAttachmentApply(choice->attached->attachment);
  if (flag) { /* The integrator may now point to the old solver or to the new one, so both stay. */
    fprintf(stderr, "suntimer: %s refused %s with flag %d\n", integrator->package, name, flag);
    return SUNTIMER_CHOICE_ERR_SUNDIALS;
  }
  if (!is_own) release(&choice->attached->next, integrator->mem);
  if (!is_own && integrator->conditions->is_linear && !sunTimerPlanIsExact(plan))
    integrator->functions.SetNonlinear(integrator->mem);
  if (plan->spec.method->kind == CHOICE_DIRECT)
    sunTimerRefactorForEachStepSize(&integrator->functions, integrator->mem);
  const sunTimerSpec settings = plan->offer.is_backward ? sunTimerBackwardSettings(spec) : *spec;
  if (sunTimerSettingsApply(&settings, &integrator->functions, integrator->mem, 1, why)) {
    fprintf(stderr, "suntimer: %s refused %s: %s\n", integrator->package, name, why);
    return SUNTIMER_CHOICE_ERR_SUNDIALS;
  }
  return SUNTIMER_CHOICE_SUCCESS;
}

static sunTimerIntegrator integratorFor(const sunTimerPlan* plan,
                                        const sunTimerLinkedPackage* package, void* mem,
                                        void* context) {
  sunTimerIntegrator integrator = {
      .package = sunTimerFamilies[package->problem->family].name,
      .mem = mem,
      .context = context,
      .functions = sunTimerFunctionsFind(package->kind, CHOICE_LINKED_RELEASE, sizeof(sunindextype),
                                         sunTimerLinkedFind, package)};
  if (plan->solver) { /* the plan has made sure that all of it is linked */
    sunTimerFunctionsAddSolver(&integrator.functions, plan->solver, plan->needs_orderings,
                               sunTimerLinkedFind, package);
  }
  return integrator;
}

int sunTimerChoiceAttach(SUNTimerChoice choice, const sunTimerLinkedPackage* package, void* mem,
                         const char* text) {
  if (!choice || !mem) {
    fprintf(stderr, "suntimer: cannot attach a solver to %s: the %s is NULL\n",
            sunTimerFamilies[package->problem->family].name, choice ? "integrator" : "choice");
    return SUNTIMER_CHOICE_ERR_ARGUMENT;
  }
  completeOffer(choice, package);
  const char* variable = sunTimerAskedSolver(&choice->offer);
  const char* origin = variable || !text ? "SUNTIMER_SOLVER" : drivers_origin;
  sunTimerSpec asked;
  char why[CHOICE_MESSAGE_SIZE];
  const char* asked_text = variable ? variable : text ? text : "";
  if (!sunTimerRanksShare(ranksOf(choice), asked_text)) {
    fputs("suntimer: the ranks ask for different solvers; SUNTIMER_SOLVER must reach all or none\n",
          stderr);
    return SUNTIMER_CHOICE_ERR_IMPOSSIBLE;
  }
  if (sunTimerSpecParse(asked_text, &asked, why)) {
    explain(choice, origin, NULL, why);
    return SUNTIMER_CHOICE_ERR_SYNTAX;
  }
  sunTimerSpec spec = asked;
  const int needs_preload = sunTimerSpecNamesStepping(&asked) || namesArkodeOrder(choice, &asked);
  const sunTimerHandOver hand_over = variable && needs_preload ? sunTimerPreloadHandOver() : NULL;
  if (hand_over) sunTimerSpecDropStepping(&spec);
  if (hand_over && namesArkodeOrder(choice, &asked)) sunTimerSpecDropOrder(&spec);
  if (resolveOwn(text, &spec, why)) {
    explain(choice, drivers_origin, NULL, why);
    return SUNTIMER_CHOICE_ERR_SYNTAX;
  }

  sunTimerPlan plan;
  const char* obstacle = obstacleOf(choice, &spec, &plan);
  if (!obstacle) obstacle = sunTimerSaveObstacle(&plan);
  if (!obstacle && variable && namesIdasOrder(package, &asked) && !sunTimerPreloadHandOver()) {
    obstacle = "IDAS could crash under that limit on its order, unless 'suntimer run --solver' "
               "sets it";
  }
  if (!obstacle && package->kind == SUNTIMER_KIND_KINSOL && choice->prepared != mem &&
      spec.settings[SUNTIMER_SETTING_m_aa] != CHOICE_UNSET) {
    obstacle = "m_aa needs a call of SUNTimerChoice_PrepareKINSOL before KINInit";
  }
  if (sunTimerRanksAny(ranksOf(choice), obstacle != NULL)) {
    if (obstacle) explain(choice, origin, &spec, obstacle);
    return SUNTIMER_CHOICE_ERR_IMPOSSIBLE;
  }
  sunTimerIntegrator integrator = integratorFor(&plan, package, mem, choice->y->sunctx);
  choice->conditions.has_checkpoints |= package->has_adjoints;
  integrator.conditions = &choice->conditions;
  const int status = apply(choice, &integrator, &plan, origin, &spec);
  if (status) return status;
  char name[CHOICE_NAME_SIZE];
  sunTimerSpecName(&spec, choice->name);
  sunTimerSpecName(&asked, name);
  if (hand_over) {
    hand_over();
  } else {
    sunTimerPublishSolver(name);
  }
  sunTimerPublishChoices(&choice->offer);
  return SUNTIMER_CHOICE_SUCCESS;
}

/* What is wrong with the name is left for the attachment to say. */
int sunTimerChoicePrepare(SUNTimerChoice choice, const sunTimerLinkedPackage* package, void* mem,
                          const char* text) {
  if (!choice || !mem) return SUNTIMER_CHOICE_ERR_ARGUMENT;
  const char* variable = sunTimerAskedSolver(&choice->offer);
  sunTimerSpec spec;
  char why[CHOICE_MESSAGE_SIZE];
  const char* asked_text = variable ? variable : text ? text : "";
  if (sunTimerSpecParse(asked_text, &spec, why) || resolveOwn(text, &spec, why)) {
    return SUNTIMER_CHOICE_ERR_SYNTAX;
  }
  const sunTimerPlan no_solver = {.solver = NULL};
  const sunTimerIntegrator integrator = integratorFor(&no_solver, package, mem, NULL);
  const long long unknowns = choice->y->ops->nvgetlength ? N_VGetLength(choice->y) : -1;
  if (sunTimerAccelerationApply(&spec, &integrator.functions, mem, unknowns)) {
    return SUNTIMER_CHOICE_ERR_SUNDIALS;
  }
  choice->prepared = mem;
  return SUNTIMER_CHOICE_SUCCESS;
}

const char* SUNTimerChoice_Name(SUNTimerChoice choice) { return choice ? choice->name : ""; }

void SUNTimerChoice_Free(SUNTimerChoice* choice) {
  if (!choice || !*choice) return;
  release(&(*choice)->attached, NULL);
  free((*choice)->conditions.constraints);
  free(*choice);
  *choice = NULL;
}
