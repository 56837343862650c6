/* Holds the rules against each solver and against the run, and keeps the weightiest findings. */
#include <math.h>
#include <string.h>

#include "failure.h"
#include "rules.h"

/* A cause comes before its symptoms, and the number of steps before the cost of one. That a solver
 * ran out of steps says less than where it lost them. */
typedef enum { FAILURE, STEP_CAUSE, ENDING, STEP_SYMPTOM, OUT_OF_STEPS, COST, OUTSIDE } Precedence;

/* What a solve costs is of no interest while more than this share of the calls fail. */
static const double most_failed_calls = 0.25;
/* A short run's start-up may dwarf its solver. Below this share of the run, the solver's cost is
 * worth a word only if a person would notice it. */
static const double least_solver_share = 0.1;

typedef struct {
  sunTimerFindings* findings;
  Precedence precedences[SUNTIMER_MAX_FINDINGS];
} Ranking;

static int comesAfter(const Ranking* ranking, int at, Precedence precedence, double share) {
  if (ranking->precedences[at] != precedence) return ranking->precedences[at] > precedence;
  return ranking->findings->items[at].share < share;
}

static void rank(Ranking* ranking, Precedence precedence, const sunTimerFinding* finding) {
  sunTimerFindings* findings = ranking->findings;
  int at = findings->count;
  if (at < SUNTIMER_MAX_FINDINGS) findings->count++;
  for (; at > 0 && comesAfter(ranking, at - 1, precedence, finding->share); at--) {
    if (at == SUNTIMER_MAX_FINDINGS) continue;
    findings->items[at] = findings->items[at - 1];
    ranking->precedences[at] = ranking->precedences[at - 1];
  }
  if (at == SUNTIMER_MAX_FINDINGS) return;
  findings->items[at] = *finding;
  ranking->precedences[at] = precedence;
}

/* Ends the evidence with the meaning of one term in it that a modeller may not know. */
static void explainTerm(sunTimerFinding* finding) {
  static const struct {
    const char *term, *meaning;
  } terms[] = {
      {"preconditioner", "A preconditioner is a cheap, rough solution of the linear equations in "
                         "each step, from which an iteration finds the true one."},
      {"solving with", "Factorizing prepares a matrix for solving the linear equations of a step."},
      {"Jacobian", "The Jacobian is the table of how each equation depends on each unknown."},
      {"linear solve",
       "The linear solver finds the corrections to all unknowns, a few times in each step."}};
  for (size_t i = 0; i < sizeof terms / sizeof *terms; i++) {
    if (!strstr(finding->evidence, terms[i].term)) continue;
    if (strlen(finding->evidence) + strlen(terms[i].meaning) + 1 < SUNTIMER_SENTENCE_SIZE)
      sunTimerSay(finding->evidence, " %s", terms[i].meaning);
    return;
  }
}

static int apply(const sunTimerCase* c, const sunTimerRule* rule, Precedence precedence,
                 Ranking* ranking) {
  sunTimerFinding finding = {.kind = rule->kind,
                             .title = rule->title,
                             .solver = c->index,
                             .component = -1,
                             .t = NAN,
                             .share = c->solver_share,
                             .ceiling = HUGE_VAL};
  const double whole = c->solver ? c->solver_share : 1;
  if (rule->share > 0 && whole < least_solver_share && !sunTimerIsNoticeable(c)) return 0;
  if (!rule->applies(c, &finding) || finding.share < rule->share * whole ||
      finding.share * c->seconds < rule->seconds * c->ranks->members) {
    return 0;
  }
  explainTerm(&finding);
  rank(ranking, precedence, &finding);
  return 1;
}

static int applyFirst(const sunTimerCase* c, const sunTimerRule* rule, Precedence precedence,
                      Ranking* ranking) {
  while (rule->kind && !apply(c, rule, precedence, ranking)) rule++;
  return rule->kind != NULL;
}

static void applyAll(const sunTimerCase* c, const sunTimerRule* rule, Precedence precedence,
                     Ranking* ranking) {
  for (; rule->kind; rule++) apply(c, rule, precedence, ranking);
}

/* Too much work says least about a cause, so any other flag comes before it. */
static long long weightOf(const sunTimerProfile* profile, const sunTimerFailure* failure) {
  return sunTimerTroubleOf(profile, failure) == SUNTIMER_TROUBLE_WORK ? 0 : failure->count;
}

static void measureSolver(sunTimerCase* c) {
  const sunTimerTotal entries = sunTimerSummarySolverTotal(c->summary, c->index, -1);
  c->solver_ranks = fmax(1, c->ranks->solver_members[c->index]);
  c->solver_seconds = entries.seconds;
  c->solver_share = sunTimerShare(entries.seconds, c->seconds);
  c->calls = (double)entries.calls;
  c->steps = sunTimerCounterOf(c, "steps");
  c->failure = NULL;
  c->failed_calls = 0;
  for (int i = 0; i < c->profile->failure_count; i++) {
    const sunTimerFailure* failure = &c->profile->failures[i];
    if (failure->solver != c->index) continue;
    c->failed_calls += (double)failure->count;
    if (!c->failure || weightOf(c->profile, failure) > weightOf(c->profile, c->failure))
      c->failure = failure;
  }
}

static void examineSolver(const sunTimerCase* c, Ranking* ranking) {
  if (applyFirst(c, sunTimerStuckInCall, FAILURE, ranking)) return;
  applyFirst(c, sunTimerCrawl, STEP_SYMPTOM, ranking);
  const int has_cause = applyFirst(c, sunTimerCallFaults, FAILURE, ranking) ||
                        applyFirst(c, sunTimerFailureCauses, FAILURE, ranking);
  const int has_step_cause = !has_cause && applyFirst(c, sunTimerStepCauses, STEP_CAUSE, ranking);
  const int has_ending = !has_cause && applyFirst(c, sunTimerEndings, ENDING, ranking);
  if (!has_cause && !has_step_cause && !has_ending) {
    const int is_out_of_steps =
        sunTimerHasTrouble(c, SUNTIMER_TROUBLE_WORK) && !sunTimerIsStuck(c->failure);
    applyFirst(c, sunTimerAnyFailure, is_out_of_steps ? OUT_OF_STEPS : FAILURE, ranking);
    applyAll(c, sunTimerStepSymptoms, STEP_SYMPTOM, ranking);
  }
  if (c->failed_calls <= most_failed_calls * c->calls)
    applyAll(c, sunTimerCostRules, COST, ranking);
}

static void measureRun(sunTimerCase* c) {
  for (int i = 0; i < c->profile->location_count; i++) {
    const sunTimerLocation* location = &c->profile->locations[i];
    int solves = 0;
    for (int n = 0; n < location->node_count; n++) solves |= location->nodes[n].entry;
    if (solves) {
      c->seconds += location->nodes[0].seconds;
      c->longest = fmax(c->longest, location->nodes[0].seconds);
    } else {
      c->whole = "the solving threads' time";
    }
  }
}

/* Whether the command's first word names a Python interpreter. */
static int isPython(const char* command) {
  const char* name = command;
  for (const char* at = command; *at && *at != ' '; at++) {
    if (*at == '/' || *at == '\\') name = at + 1;
  }
  return strncmp(name, "python", strlen("python")) == 0;
}

void sunTimerFind(const sunTimerProfile* profile, const sunTimerSummary* summary,
                  const sunTimerBalance* ranks, sunTimerFindings* findings) {
  sunTimerCase c = {
      .profile = profile, .summary = summary, .ranks = ranks, .whole = "the run", .index = -1};
  Ranking ranking = {.findings = findings};
  findings->count = 0;
  c.is_python = isPython(sunTimerFactText(&profile->meta, "command"));
  measureRun(&c);
  applyAll(&c, sunTimerRankRules, COST, &ranking);
  applyAll(&c, sunTimerRunRules, OUTSIDE, &ranking);
  for (c.index = 0; c.index < profile->solver_count; c.index++) {
    c.solver = &profile->solvers[c.index];
    measureSolver(&c);
    if (sunTimerNamesOf(profile, c.solver, &c.names)) examineSolver(&c, &ranking);
  }
}
