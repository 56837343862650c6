/* The table of solvers to try, and what each needs of a problem. */
#include "candidates.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "choice/names.h"
#include "command.h"
#include "write/findings.h"

static int isOwn(const Problem* problem, const char* linear_solver) {
  return strcmp(problem->linear_solver, linear_solver) == 0;
}

static int suspectsJacobian(const Problem* problem) { return problem->suspects_jacobian; }

static int hasStabilityLimit(const Problem* problem) { return problem->has_stability_limit; }

/* Below these sizes, the plain loops of the dense solver beat all else. */
static int isNotTiny(const Problem* problem) { return problem->unknowns >= 10; }

static int suitsKrylov(const Problem* problem) { return problem->unknowns >= 20; }

static int suitsIncompleteLU(const Problem* problem) {
  return problem->unknowns >= 50 && problem->nonzeros < problem->unknowns * problem->unknowns / 4;
}

static int isLarge(const Problem* problem) { return problem->unknowns >= 200; }

static int suitsBand(const Problem* problem) {
  return isNotTiny(problem) && problem->band_width < problem->unknowns / 2;
}

static int suitsLapack(const Problem* problem) {
  return problem->unknowns >= 30 && problem->unknowns <= 4000 && !isOwn(problem, "lapack-dense");
}

static int suitsDense(const Problem* problem) {
  return !isLarge(problem) && !isOwn(problem, "dense");
}

/* The name alone means COLAMD with the program's sparse Jacobian, and AMD otherwise. */
static int hasKlu(const Problem* problem) { return isOwn(problem, "klu"); }

static int lacksKlu(const Problem* problem) { return !hasKlu(problem); }

static int hasPreconditioner(const Problem* problem) {
  return strcmp(problem->preconditioner, "user") == 0;
}

static int canPreconditionOnRight(const Problem* problem) {
  return hasPreconditioner(problem) && strncmp(problem->package, "IDA", 3) != 0;
}

/* Those that win most often come first, since the best so far sets the time limit of the next. */
const Proposal proposals[] = {{.name = "own:jacobian=dq", .suits = suspectsJacobian, .is_cure = 1},
                              {.name = "own:maxord=2", .suits = hasStabilityLimit, .is_cure = 1},
                              {.name = "klu", .suits = isNotTiny},
                              {.name = "spgmr+ilu", .suits = suitsIncompleteLU},
                              {.name = "spgmr+ilut", .suits = suitsIncompleteLU},
                              {.name = "spgmr+none", .suits = suitsKrylov},
                              {.name = "spgmr+jacobi", .suits = suitsKrylov},
                              {.name = "band", .suits = suitsBand},
                              {.name = "dense:library=lapack", .suits = suitsLapack},
                              {.name = "dense", .suits = suitsDense},
                              {.name = "spgmr+user:side=right", .suits = canPreconditionOnRight},
                              {.name = "spgmr+user:maxl=20", .suits = hasPreconditioner},
                              {.name = "spbcgs+user", .suits = hasPreconditioner},
                              {.name = "spgmr+band:bandwidth=1", .suits = isLarge},
                              {.name = "spgmr+none:maxl=20", .suits = suitsKrylov},
                              {.name = "klu:ordering=amd", .suits = hasKlu},
                              {.name = "klu:ordering=colamd", .after = "klu", .suits = lacksKlu},
                              {.name = "band:library=lapack", .after = "band"},
                              {.name = "spgmr+ilut:drop=0.01", .after = "spgmr+ilut"},
                              {.name = "spgmr+ilut:drop=1e-5", .after = "spgmr+ilut"},
                              {.name = "spbcgs+ilu", .after = "spgmr+ilu"},
                              {.name = "spbcgs+jacobi", .after = "spgmr+jacobi"},
                              {.name = "spbcgs+none", .after = "spgmr+none"},
                              {.name = NULL}};

typedef char ProposalsFit[sizeof proposals / sizeof *proposals <= MAX_PROPOSALS ? 1 : -1];

/* The list has no options, but for the library. */
static int isPossible(const char* name, const Problem* problem) {
  const size_t length = strstr(name, ":library=") ? strlen(name) : strcspn(name, ":");
  char word[PROBLEM_CHOICES_SIZE];
  snprintf(word, sizeof word, " %.*s ", (int)length, name);
  return !*problem->choices || strstr(problem->choices, word);
}

int isSuited(const Proposal* proposal, const Problem* problem) {
  return *problem->package && isPossible(proposal->name, problem) &&
         (!proposal->suits || proposal->suits(problem));
}

/* The integrator with a linear solver that took the most time, or NULL. */
static const sunTimerSolver* mainSolver(const sunTimerProfile* profile,
                                        const sunTimerSummary* summary) {
  const sunTimerSolver* found = NULL;
  double most = -1;
  for (int i = 0; i < profile->solver_count; i++) {
    const sunTimerSolver* solver = &profile->solvers[i];
    if (strcmp(solver->package, "KINSOL") == 0 || strcmp(solver->linear_solver, "none") == 0)
      continue;
    const double seconds = sunTimerSummarySolverTotal(summary, i, -1).seconds;
    if (seconds <= most) continue;
    most = seconds;
    found = solver;
  }
  return found;
}

static void learnFindings(Problem* problem, const sunTimerProfile* profile,
                          const sunTimerSummary* summary) {
  sunTimerBalance* ranks = need(sunTimerBalanceOfRanks(profile, summary));
  sunTimerFindings findings;
  sunTimerFind(profile, summary, ranks, &findings);
  for (int i = 0; i < findings.count; i++) {
    problem->suspects_jacobian |= strcmp(findings.items[i].kind, "wrong_jacobian") == 0;
    problem->has_stability_limit |= strcmp(findings.items[i].kind, "stability_limit") == 0;
  }
  sunTimerBalanceFree(ranks);
}

void learnFromRun(Problem* problem, const sunTimerProfile* profile) {
  sunTimerSummary* summary = need(sunTimerSummaryCreate(profile));
  const sunTimerSolver* solver = mainSolver(profile, summary);
  if (solver && solver->pattern.unknowns) {
    const sunTimerPattern* pattern = &solver->pattern;
    problem->nonzeros = (double)pattern->nonzeros;
    problem->band_width = (double)(pattern->lower_bandwidth + 1 + pattern->upper_bandwidth);
  }
  learnFindings(problem, profile, summary);
  sunTimerSummaryFree(summary);
}

/* Whether a timer was visited, and not for differences of the function. */
static int callsProgram(const sunTimerSummary* summary, int solver, int timer, int differences) {
  return sunTimerSummarySolverTotal(summary, solver, timer).calls &&
         !sunTimerSummarySolverTotal(summary, solver, differences).calls;
}

static int hasJacobian(const sunTimerSummary* summary, int solver) {
  return callsProgram(summary, solver, SUNTIMER_BUILTIN_JACOBIAN_GENERATION,
                      SUNTIMER_BUILTIN_FEVAL_JACOBIAN_GENERATION) ||
         callsProgram(summary, solver, SUNTIMER_BUILTIN_ATIMES, SUNTIMER_BUILTIN_FEVAL_LS_SOLVE);
}

Problem describeProblem(const sunTimerProfile* profile) {
  Problem problem = {0};
  sunTimerSummary* summary = need(sunTimerSummaryCreate(profile));
  const sunTimerSolver* solver = mainSolver(profile, summary);
  if (solver && sunTimerNamesOf(profile, solver, &problem.names)) {
    const sunTimerFact* unknowns = sunTimerFactFind(&solver->settings, "unknowns");
    snprintf(problem.package, PROBLEM_WORD_SIZE, "%s", solver->package);
    snprintf(problem.linear_solver, PROBLEM_WORD_SIZE, "%s", solver->linear_solver);
    snprintf(problem.preconditioner, PROBLEM_WORD_SIZE, "%s", solver->preconditioner);
    const sunTimerMethod* method = sunTimerMethodFind(solver->linear_solver);
    problem.is_krylov = method && method->kind == CHOICE_KRYLOV;
    problem.has_jacobian = hasJacobian(summary, (int)(solver - profile->solvers));
    /* A vector that does not tell its length is taken for a long one. */
    problem.unknowns = unknowns ? unknowns->max : INFINITY;
  }
  sunTimerSummaryFree(summary);
  const char* choices = sunTimerFactText(&profile->labels, "choices");
  if (*choices) snprintf(problem.choices, sizeof problem.choices, " %s ", choices);
  learnFromRun(&problem, profile);
  return problem;
}
