/* The tables of changes to try, and the evidence that each needs. */
#include "proposals.h"

#include <stdio.h>
#include <string.h>

/* Below these sizes, the plain loops of the dense solver beat what they name. */
static const double least_for_sparse = 10, least_for_krylov = 20, least_for_lapack = 30,
                    least_for_incomplete_lu = 50;
static const double large = 200;            /* from here on, those loops beat nothing */
static const double most_for_lapack = 4000; /* one factorization then takes seconds */
/* The factors of a large Jacobian with fewer nonzeros than this part seldom fill in. */
static const double least_density = 0.02;
/* Failures for each step that are more than the odd one. */
static const double often = 0.05;
static const double stiff_share = 0.5;
/* The usual larger Krylov space; SUNDIALS' default is 5. */
static const double roomy_dimension = 20;
/* Orders above 5 pay only at tolerances below the first, and those below 3 only above the second.
 */
static const double tight_rtol = 1e-7, loose_rtol = 1e-5;
/* Faster kernels need a fair part of the time, and vectors that fill a few registers. */
static const double least_kernel_share = 0.25, least_for_kernels = 16;

static int is(const char* text, const char* word) { return strcmp(text, word) == 0; }

static int isOf(const Evidence* e, sunTimerFamily family) {
  return e->problem->names.family == family;
}

/* The linear solver */

static int hasLinearSolver(const Evidence* e) {
  return !is(e->base->linear_solver, "none") && !is(e->base->method, "fixed point");
}

static int hasAtLeast(const Evidence* e, double unknowns) {
  return hasLinearSolver(e) && e->problem->unknowns >= unknowns;
}

static int ownIs(const Evidence* e, const char* linear_solver) {
  return is(e->problem->own.linear_solver, linear_solver);
}

static int isNotTiny(const Evidence* e) { return hasAtLeast(e, least_for_sparse); }

static int isLarge(const Evidence* e) { return hasAtLeast(e, large); }

static int suitsKrylov(const Evidence* e) { return hasAtLeast(e, least_for_krylov); }

static int suitsIncompleteLU(const Evidence* e) {
  const double unknowns = e->problem->unknowns;
  return hasAtLeast(e, least_for_incomplete_lu) && e->problem->nonzeros < unknowns * unknowns / 4;
}

static int suitsBand(const Evidence* e) {
  return isNotTiny(e) && e->problem->band_width < e->problem->unknowns / 2;
}

/* Only such a vector takes our preconditioners but no direct solver. */
static int isDistributed(const Evidence* e) {
  const char* choices = e->problem->choices;
  return strstr(choices, " spgmr+band ") && !strstr(choices, " band ");
}

static int suitsBandOfBlocks(const Evidence* e) { return suitsBand(e) && isDistributed(e); }

static int mayFillIn(const Evidence* e) {
  const Problem* problem = e->problem;
  if (!problem->nonzeros) return !ownIs(e, "klu") && !ownIs(e, "band") && !ownIs(e, "lapack-band");
  return problem->nonzeros > least_density * problem->unknowns * problem->unknowns;
}

static int suitsLapack(const Evidence* e) {
  return hasAtLeast(e, least_for_lapack) && e->problem->unknowns <= most_for_lapack &&
         (!isLarge(e) || mayFillIn(e)) && !ownIs(e, "lapack-dense");
}

static int suitsDense(const Evidence* e) {
  return hasLinearSolver(e) && !isLarge(e) && !ownIs(e, "dense");
}

/* The name alone means COLAMD with the program's sparse Jacobian, and AMD otherwise. */
static int hasKlu(const Evidence* e) { return hasLinearSolver(e) && ownIs(e, "klu"); }

static int lacksKlu(const Evidence* e) { return !ownIs(e, "klu"); }

static int hasPcg(const Evidence* e) { return hasLinearSolver(e) && ownIs(e, "pcg"); }

static int hasPreconditioner(const Evidence* e) {
  return hasLinearSolver(e) && is(e->problem->own.preconditioner, "user");
}

static int canPreconditionOnRight(const Evidence* e) {
  return hasPreconditioner(e) && !isOf(e, SUNTIMER_IDA) && !isOf(e, SUNTIMER_KINSOL);
}

static int ownLacksRoom(const Evidence* e) {
  const Behaviour* own = &e->problem->own;
  return hasLinearSolver(e) && own->is_krylov && own->krylov_dimension < roomy_dimension &&
         own->linear_failures > 0;
}

static int runsOutOfRoom(const Evidence* e) {
  return e->base->is_krylov && e->base->linear_failures > often;
}

static int isKrylov(const Evidence* e) { return e->base->is_krylov; }

static int isSmallKrylov(const Evidence* e) { return isKrylov(e) && !isLarge(e); }

static int hasOwnJacobian(const Evidence* e) { return e->problem->has_jacobian; }

/* The method. With fixed steps, no tolerance says how accurate another one would have to be. */

static int isAdaptive(const Evidence* e) { return e->problem->is_adaptive; }

static int uses(const Evidence* e, const char* method) {
  return isAdaptive(e) && is(e->base->method, method);
}

/* A change of method is made once, and so from the program's own. */
static int ownUses(const Evidence* e, const char* method) {
  return uses(e, method) && is(e->problem->own.method, method);
}

static int ownIsAdams(const Evidence* e) { return ownUses(e, "Adams"); }

static int ownIsPartlyExplicit(const Evidence* e) {
  return ownUses(e, "ARKStep explicit") || ownUses(e, "ARKStep ImEx");
}

static int mayBeMild(const Evidence* e) { return e->problem->own.stiff_share < stiff_share; }

static int mayShedBdf(const Evidence* e) { return ownUses(e, "BDF") && isOf(e, SUNTIMER_CVODE); }

static int mayShedImplicitStages(const Evidence* e) {
  return mayBeMild(e) && (ownUses(e, "ARKStep implicit") || ownUses(e, "ARKStep ImEx"));
}

static int mayShedNewton(const Evidence* e) {
  return mayBeMild(e) && ownIsAdams(e) && hasLinearSolver(e);
}

static int hasImplicitStages(const Evidence* e) {
  return uses(e, "ARKStep implicit") || uses(e, "ARKStep ImEx");
}

static int iteratesInVain(const Evidence* e) {
  return isAdaptive(e) && !isOf(e, SUNTIMER_IDA) && is(e->base->linear_solver, "none") &&
         e->base->nonlinear_failures > often;
}

static int failsToConverge(const Evidence* e) { return e->base->nonlinear_failures > often; }

static int stagesAreRejected(const Evidence* e) {
  return hasImplicitStages(e) && e->base->error_failures > often;
}

static int isExplicit(const Evidence* e) {
  return uses(e, "ARKStep explicit") || uses(e, "ERKStep");
}

static int isRungeKutta(const Evidence* e) { return isExplicit(e) || hasImplicitStages(e); }

static int isDiagonallyImplicit(const Evidence* e) { return uses(e, "ARKStep implicit"); }

static int isImEx(const Evidence* e) { return uses(e, "ARKStep ImEx"); }

static int suitsHighOrder(const Evidence* e) {
  return isExplicit(e) && e->problem->rtol < tight_rtol;
}

static int suitsLowOrder(const Evidence* e) {
  return isRungeKutta(e) && (e->problem->rtol > loose_rtol || e->base->stiff_share > stiff_share);
}

static int isMultistep(const Evidence* e) { return uses(e, "BDF") || uses(e, "Adams"); }

static int iterates(const Evidence* e) { return isMultistep(e) || hasImplicitStages(e); }

/* KINSOL's iteration */

static int takesNewtonSteps(const Evidence* e) {
  return is(e->base->method, "Newton") || is(e->base->method, "line search");
}

static int canAccelerate(const Evidence* e) {
  return isOf(e, SUNTIMER_KINSOL) && !takesNewtonSteps(e);
}

static int hasSetups(const Evidence* e) {
  return takesNewtonSteps(e) && !(isKrylov(e) && is(e->base->preconditioner, "none"));
}

static int reusesSetups(const Evidence* e) {
  return hasSetups(e) && e->base->iterations > e->base->setups;
}

static int setsUpOften(const Evidence* e) {
  return hasSetups(e) && e->base->setups > e->base->calls;
}

static int solvesAgain(const Evidence* e) { return hasSetups(e) && e->base->calls > 1; }

static int takesInexactSteps(const Evidence* e) { return takesNewtonSteps(e) && isKrylov(e); }

/* A fresh Jacobian then costs less than the steps and iterations that it saves. IDA has no setting
 * for that. */
static int hasCheapSetups(const Evidence* e) {
  return iterates(e) && hasLinearSolver(e) && !isKrylov(e) && !isNotTiny(e) &&
         e->base->setups > 0 && !isOf(e, SUNTIMER_IDA);
}

/* Error tests, and the kernels */

static int mayNeedAccuracy(const Evidence* e) {
  return isAdaptive(e) && !findingOf(e->base, "tight_tolerance") &&
         !findingOf(e->base, "stopped_short");
}

static int testsAlgebraic(const Evidence* e) { return e->problem->has_algebraic_components; }

static int hasSensitivities(const Evidence* e) { return e->problem->has_sensitivities; }

static int spendsInKernels(const Evidence* e) {
  if (isDistributed(e)) return 0;
  return e->base->kernel_share >= least_kernel_share && e->problem->unknowns >= least_for_kernels;
}

/* Those that gain most come first, since the best so far sets the time limit of the next. */
const Proposal proposals[] = {
    {.change = ":method=bdf", .suits = ownIsAdams},
    {.change = ":method=implicit", .suits = ownIsPartlyExplicit},
    {.change = ":iteration=newton", .suits = iteratesInVain},
    {.change = ":m_aa=5", .suits = canAccelerate},
    {.change = "own:maxl=20", .suits = ownLacksRoom},
    {.change = "klu", .suits = isNotTiny},
    {.change = ":no_init_setup=1", .suits = solvesAgain},
    {.change = "own:method=adams", .suits = mayShedBdf},
    {.change = "own:method=explicit", .suits = mayShedImplicitStages},
    {.change = "own:iteration=fixedpoint", .suits = mayShedNewton},
    {.change = "spgmr+ilu", .suits = suitsIncompleteLU},
    {.change = "spgmr+ilut", .suits = suitsIncompleteLU},
    {.change = "spgmr+none", .suits = suitsKrylov},
    {.change = "spgmr+none:maxl=20", .suits = suitsKrylov},
    {.change = "pcg+none:maxl=20", .suits = hasPcg},
    {.change = "spgmr+jacobi", .suits = suitsKrylov},
    {.change = "band", .suits = suitsBand},
    {.change = "spgmr+band:maxl=20", .suits = suitsBandOfBlocks},
    {.change = "dense:library=lapack", .suits = suitsLapack},
    {.change = "dense", .suits = suitsDense},
    {.change = ":max_setup_calls=50", .suits = setsUpOften},
    {.change = ":max_setup_calls=1", .suits = reusesSetups},
    {.change = ":eta_form=2", .suits = takesInexactSteps},
    {.change = ":eta_form=3", .suits = takesInexactSteps},
    {.change = ":m_aa=20", .after = ":m_aa=5"},
    {.change = ":m_aa=2", .suits = canAccelerate},
    {.change = ":table=ARKODE_ESDIRK436L2SA_6_3_4", .suits = isDiagonallyImplicit},
    {.change = ":table=ARKODE_ARK437L2SA_DIRK_7_3_4", .suits = isImEx},
    {.change = ":predictor_method=1", .suits = hasImplicitStages},
    {.change = ":order=5", .suits = isRungeKutta},
    {.change = ":order=8", .suits = suitsHighOrder},
    {.change = ":order=3", .suits = isRungeKutta},
    {.change = ":order=2", .suits = suitsLowOrder},
    {.change = ":lsetup_frequency=1:jac_eval_frequency=1", .suits = hasCheapSetups},
    {.change = ":sens_err_con=0", .suits = hasSensitivities},
    {.change = ":suppress_alg=1", .suits = testsAlgebraic},
    {.change = ":nonlin_conv_coef=0.001", .suits = stagesAreRejected},
    {.change = ":max_nonlin_iters=8", .suits = failsToConverge},
    {.change = ":maxl=60", .suits = runsOutOfRoom},
    {.change = "spgmr+user:side=right", .suits = canPreconditionOnRight},
    {.change = "spbcgs+user", .suits = hasPreconditioner},
    {.change = "spgmr+band:bandwidth=1", .suits = isLarge},
    {.change = "klu:ordering=amd", .suits = hasKlu},
    {.change = "klu:ordering=colamd", .after = "klu", .suits = lacksKlu},
    {.change = "band:library=lapack", .after = "band"},
    {.change = "spgmr+ilut:drop=0.01", .after = "spgmr+ilut"},
    {.change = "spgmr+ilut:drop=1e-5", .after = "spgmr+ilut"},
    {.change = "spbcgs+ilu", .after = "spgmr+ilu"},
    {.change = "spbcgs+jacobi", .after = "spgmr+jacobi"},
    {.change = "spbcgs+none", .after = "spgmr+none"},
    {.change = ":method=adams:iteration=newton", .after = "own:method=adams"},
    {.change = ":predictor_method=2", .after = ":predictor_method=1"},
    {.change = ":table=ARKODE_DORMAND_PRINCE_7_4_5", .suits = isExplicit},
    {.change = ":table=ARKODE_ESDIRK547L2SA2_7_4_5", .suits = isDiagonallyImplicit},
    {.change = ":table=ARKODE_ESDIRK325L2SA_5_2_3", .suits = isDiagonallyImplicit},
    {.change = ":table=ARKODE_ARK548L2SAb_DIRK_8_4_5", .suits = isImEx},
    {.change = NULL}};

const Proposal kernels = {.change = ":kernels=simd", .suits = spendsInKernels};

const Proposal remedies[] = {{.change = ":method=bdf", .suits = ownIsAdams},
                             {.change = ":method=implicit", .suits = ownIsPartlyExplicit},
                             {.change = "dense", .suits = isSmallKrylov},
                             {.change = "klu", .suits = isKrylov},
                             {.change = ":maxl=60", .suits = isKrylov},
                             {.change = ":jacobian=dq", .suits = hasOwnJacobian},
                             {.change = ":max_setup_calls=1", .suits = hasSetups},
                             {.change = ":m_aa=5", .suits = canAccelerate},
                             {.change = ":iteration=newton", .suits = iteratesInVain},
                             {.change = ":max_nonlin_iters=10", .suits = iterates},
                             {.change = ":nonlin_conv_coef=0.001", .suits = iterates},
                             {.change = ":maxord=2", .suits = isMultistep},
                             {.change = ":tolerance=0.01", .suits = mayNeedAccuracy},
                             {.change = ":suppress_alg=1", .suits = testsAlgebraic},
                             {.change = ":sens_err_con=0", .suits = hasSensitivities},
                             {.change = NULL}};

typedef char ProposalsFit[sizeof proposals / sizeof *proposals <= MAX_PROPOSALS ? 1 : -1];

/* The list has no options, but for the library. */
static int isPossible(const char* change, const Problem* problem) {
  const size_t length = strstr(change, ":library=") ? strlen(change) : strcspn(change, ":");
  char word[PROBLEM_CHOICES_SIZE];
  snprintf(word, sizeof word, " %.*s ", (int)length, change);
  return !length || !*problem->choices || strstr(problem->choices, word);
}

int isSuited(const Proposal* proposal, const Evidence* evidence) {
  return *evidence->problem->package && isPossible(proposal->change, evidence->problem) &&
         (!proposal->suits || proposal->suits(evidence));
}

int changesNothing(const char* change, const Behaviour* run) {
  char name[2 * PROBLEM_WORD_SIZE];
  snprintf(name, sizeof name, run->is_krylov ? "%s+%s" : "%s", run->linear_solver,
           run->preconditioner);
  return is(change, name);
}
