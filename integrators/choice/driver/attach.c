/* Attaches the choice that a driver or the environment names, and owns what that made. */
#include <stdio.h>
#include <stdlib.h>

#include "choice/apply.h"
#include "choice/host.h"
#include "choice/possible.h"
#include "choice/publish.h"
#include "driver.h"
#include "linked.h"

static const char drivers_origin[] = CHOICE_DRIVERS_ORIGIN;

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

static void completeOffer(SUNTimerChoice choice, int is_dae) {
  sunTimerOffer* offer = &choice->offer;
  const N_Vector_ID id = N_VGetVectorID(choice->y);
  offer->is_dae = is_dae;
  offer->has_klu = sunTimerLinkedFind(NULL, "SUNLinSol_KLU") != NULL;
  offer->has_lapack = sunTimerLinkedFind(NULL, "SUNLinSol_LapackDense") != NULL;
  offer->is_on_host =
      id == SUNDIALS_NVEC_SERIAL || id == SUNDIALS_NVEC_OPENMP || id == SUNDIALS_NVEC_PTHREADS;
  offer->length = offer->is_on_host ? N_VGetLength(choice->y) : 0;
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
  if (own.jacobian != CHOICE_UNSET) spec->jacobian = own.jacobian;
  if (own.maxord != CHOICE_UNSET) spec->maxord = own.maxord;
  return 0;
}

static const char* obstacleOf(SUNTimerChoice choice, const sunTimerSpec* spec, sunTimerPlan* plan) {
  const int is_dae = choice->offer.is_dae;
  if (choice->families & (is_dae ? CHOICE_FOR_ODE : CHOICE_FOR_DAE)) {
    return is_dae ? "the driver offers callbacks of CVODE's types; use the setters that end in IDA"
                  : "the driver offers callbacks of IDA's types";
  }
  if (spec->method->kind == CHOICE_OWN && spec->jacobian != CHOICE_UNSET) {
    return "the driver names no solver of its own";
  }
  return sunTimerPlanMake(&choice->offer, spec, plan);
}

/* Puts a new attachment first in the choice's list. */
static int create(SUNTimerChoice choice, const sunTimerIntegrator* integrator,
                  const sunTimerPlan* plan, char* why) {
  sunTimerFunctions functions;
  sunTimerFunctionsFind(&functions, plan->offer.index_bytes, plan->needs, plan->constructor,
                        sunTimerLinkedFind, NULL);
  sunTimerAttachment* attachment =
      sunTimerAttachmentCreate(plan, &functions, integrator, choice->y, why);
  sunTimerAttached* attached = attachment ? malloc(sizeof *attached) : NULL;
  if (!attached || sunTimerLinkedTrack(attachment)) {
    sunTimerAttachmentFree(attachment);
    free(attached);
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
  const int maxord = plan->spec.maxord;
  int flag = maxord == CHOICE_UNSET ? 0 : integrator->set_order(integrator->mem, maxord);
  if (!flag && !is_own) flag = sunTimerAttachmentApply(choice->attached->attachment);
  if (flag) { /* The integrator may now point to the old solver or to the new one, so both stay. */
    fprintf(stderr, "suntimer: %s refused %s with flag %d\n", integrator->package, name, flag);
    return SUNTIMER_CHOICE_ERR_SUNDIALS;
  }
  if (!is_own) release(&choice->attached->next, integrator->mem);
  return SUNTIMER_CHOICE_SUCCESS;
}

int sunTimerChoiceAttach(SUNTimerChoice choice, const sunTimerIntegrator* integrator,
                         const char* text) {
  if (!choice || !integrator->mem) {
    fprintf(stderr, "suntimer: cannot attach a solver to %s: the %s is NULL\n", integrator->package,
            choice ? "integrator" : "choice");
    return SUNTIMER_CHOICE_ERR_ARGUMENT;
  }
  completeOffer(choice, integrator->get_gamma == NULL);
  const char* variable = sunTimerAskedSolver(&choice->offer);
  const char* origin = variable || !text ? "SUNTIMER_SOLVER" : drivers_origin;
  sunTimerSpec asked;
  char why[CHOICE_MESSAGE_SIZE];
  if (sunTimerSpecParse(variable ? variable : text ? text : "", &asked, why)) {
    explain(choice, origin, NULL, why);
    return SUNTIMER_CHOICE_ERR_SYNTAX;
  }
  sunTimerSpec spec = asked;
  if (resolveOwn(text, &spec, why)) {
    explain(choice, drivers_origin, NULL, why);
    return SUNTIMER_CHOICE_ERR_SYNTAX;
  }

  sunTimerPlan plan;
  const char* obstacle = obstacleOf(choice, &spec, &plan);
  if (!obstacle) obstacle = sunTimerSaveObstacle(&plan);
  if (obstacle) {
    explain(choice, origin, &spec, obstacle);
    return SUNTIMER_CHOICE_ERR_IMPOSSIBLE;
  }
  sunTimerIntegrator complete = *integrator;
  complete.context = choice->y->sunctx;
  const int status = apply(choice, &complete, &plan, origin, &spec);
  if (status) return status;
  char name[CHOICE_NAME_SIZE];
  sunTimerSpecName(&spec, choice->name);
  sunTimerSpecName(&asked, name);
  sunTimerPublishSolver(name);
  sunTimerPublishChoices(&choice->offer);
  return SUNTIMER_CHOICE_SUCCESS;
}

const char* SUNTimerChoice_Name(SUNTimerChoice choice) { return choice ? choice->name : ""; }

void SUNTimerChoice_Free(SUNTimerChoice* choice) {
  if (!choice || !*choice) return;
  release(&(*choice)->attached, NULL);
  free(*choice);
  *choice = NULL;
}
