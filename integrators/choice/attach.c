/* Makes a choice's matrix and solver, hands them to a package, and owns them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_pcg.h>
#include <sunlinsol/sunlinsol_spbcgs.h>
#include <sunlinsol/sunlinsol_spfgmr.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunlinsol/sunlinsol_sptfqmr.h>
#ifdef SUNTIMER_CHOICE_KLU
#include <sunlinsol/sunlinsol_klu.h>
#endif
#ifdef SUNDIALS_USE_INSTRUMENTATION
#include <sundials/sundials_timer.h>
#endif

#include "choice_impl.h"

/* The plan's solver and matrix. The solver is NULL without memory. */
static SUNLinearSolver createSolver(const sunTimerOffer* offer, const sunTimerPlan* plan,
                                    SUNMatrix* matrix) {
  N_Vector y = offer->y;
  SUNContext context = y->sunctx;
  const sunindextype n = plan->length;
  const int maxl = plan->spec.maxl == CHOICE_UNSET ? 0 : plan->spec.maxl;
  switch (plan->spec.solver) {
  case CHOICE_DENSE:
    *matrix = SUNDenseMatrix(n, n, context);
    return *matrix ? SUNLinSol_Dense(y, *matrix, context) : NULL;
  case CHOICE_BAND:
    *matrix = SUNBandMatrix(n, plan->upper, plan->lower, context);
    return *matrix ? SUNLinSol_Band(y, *matrix, context) : NULL;
#ifdef SUNTIMER_CHOICE_KLU
  case CHOICE_KLU:
    *matrix = SUNSparseMatrix(n, n, offer->nonzeros, offer->format, context);
    return *matrix ? SUNLinSol_KLU(y, *matrix, context) : NULL;
#endif
  case CHOICE_SPGMR: return SUNLinSol_SPGMR(y, plan->side, maxl, context);
  case CHOICE_SPFGMR: return SUNLinSol_SPFGMR(y, plan->side, maxl, context);
  case CHOICE_SPBCGS: return SUNLinSol_SPBCGS(y, plan->side, maxl, context);
  case CHOICE_SPTFQMR: return SUNLinSol_SPTFQMR(y, plan->side, maxl, context);
  default: return SUNLinSol_PCG(y, plan->side, maxl, context);
  }
}

/* Frees what was attached to `mem`, or with NULL to anything, from this link on. */
static void release(sunTimerAttached** link, const void* mem) {
  while (*link) {
    sunTimerAttached* attached = *link;
    if (mem && attached->mem != mem) {
      link = &attached->next;
      continue;
    }
    *link = attached->next;
    if (attached->solver) SUNLinSolFree(attached->solver);
    if (attached->matrix) SUNMatDestroy(attached->matrix);
    free(attached);
  }
}

/* Ends a message with the choices that are possible without options. */
static void listPossible(const sunTimerOffer* offer, int family) {
  const char* separator = "; possible here: ";
  for (int solver = 0; solver < CHOICE_SOLVER_COUNT; solver++) {
    for (int pre = 0; pre < (solver < CHOICE_SPGMR ? 1 : CHOICE_PRE_COUNT); pre++) {
      const sunTimerSpec spec = sunTimerSpecPlain(solver, pre);
      sunTimerPlan plan;
      char name[CHOICE_NAME_SIZE];
      if (sunTimerChoicePlan(offer, family, &spec, &plan)) continue;
      sunTimerSpecName(&spec, name);
      fprintf(stderr, "%s%s", separator, name);
      separator = ", ";
    }
  }
  fputc('\n', stderr);
}

static int apply(SUNTimerChoice choice, const sunTimerChoicePackage* package, void* mem,
                 const sunTimerPlan* plan, const char* name) {
  sunTimerAttached* attached = calloc(1, sizeof *attached);
  if (attached) attached->solver = createSolver(&choice->offer, plan, &attached->matrix);
  if (!attached || !attached->solver) {
    release(&attached, NULL);
    fprintf(stderr, "suntimer: not enough memory for %s\n", name);
    return SUNTIMER_CHOICE_ERR_MEMORY;
  }
  attached->mem = mem;
  attached->next = choice->attached;
  choice->attached = attached;
  const int flag = package->attach(mem, attached->solver, attached->matrix, plan);
  if (flag) { /* The integrator may now point to the old solver or to the new one, so both stay. */
    fprintf(stderr, "suntimer: %s refused %s with flag %d\n", package->name, name, flag);
    return SUNTIMER_CHOICE_ERR_SUNDIALS;
  }
  release(&attached->next, mem);
  snprintf(choice->name, sizeof choice->name, "%s", name);
#ifdef SUNDIALS_USE_INSTRUMENTATION
  SUNTimer_SetLabel("solver", name);
#endif
  return SUNTIMER_CHOICE_SUCCESS;
}

int sunTimerChoiceAttach(SUNTimerChoice choice, const sunTimerChoicePackage* package, void* mem,
                         const char* text) {
  if (!choice || !mem) {
    fprintf(stderr, "suntimer: cannot attach a solver to %s: the %s is NULL\n", package->name,
            choice ? "integrator" : "choice");
    return SUNTIMER_CHOICE_ERR_ARGUMENT;
  }
  const char* variable = getenv("SUNTIMER_SOLVER");
  const int overridden = variable && variable[strspn(variable, " \t\r\n")];
  const char* origin = overridden ? "SUNTIMER_SOLVER" : "the driver's choice of solver";
  sunTimerSpec spec;
  char why[CHOICE_MESSAGE_SIZE];
  if (sunTimerSpecParse(overridden ? variable : text ? text : "", &spec, why)) {
    fprintf(stderr, "suntimer: %s: %s", overridden || text ? origin : "SUNTIMER_SOLVER", why);
    listPossible(&choice->offer, package->family);
    return SUNTIMER_CHOICE_ERR_SYNTAX;
  }
  sunTimerPlan plan;
  char name[CHOICE_NAME_SIZE];
  sunTimerSpecName(&spec, name);
  const char* obstacle = sunTimerChoicePlan(&choice->offer, package->family, &spec, &plan);
  if (obstacle) {
    fprintf(stderr, "suntimer: %s: %s is impossible: %s", origin, name, obstacle);
    listPossible(&choice->offer, package->family);
    return SUNTIMER_CHOICE_ERR_IMPOSSIBLE;
  }
  return apply(choice, package, mem, &plan, name);
}

const char* SUNTimerChoice_Name(SUNTimerChoice choice) { return choice ? choice->name : ""; }

void SUNTimerChoice_Free(SUNTimerChoice* choice) {
  if (!choice || !*choice) return;
  release(&(*choice)->attached, NULL);
  free(*choice);
  *choice = NULL;
}
