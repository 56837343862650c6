/* Holds the rules against each solver and against the run, and keeps the weightiest findings. */
#include <math.h>

#include "failure.h"
#include "rules.h"

/* A cause comes before its symptoms, and the number of steps before the cost of one. That a solver
 * ran out of steps says less than where it lost them. */
typedef enum { FAILURE, STEP_CAUSE, STEP_SYMPTOM, OUT_OF_STEPS, COST } Precedence;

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

static int apply(const sunTimerCase* c, const sunTimerRule* rule, Precedence precedence,
                 Ranking* ranking) {
  sunTimerFinding finding = {.kind = rule->kind,
                             .title = rule->title,
                             .solver = c->index,
                             .component = -1,
                             .t = NAN,
                             .share = c->solver ? sunTimerSolverShare(c) : 0,
                             .ceiling = HUGE_VAL};
  if (!rule->applies(c, &finding) || finding.share < rule->share ||
      finding.share * c->seconds < rule->seconds * c->ranks->members) {
    return 0;
  }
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
static long long weightOf(const sunTimerFailure* failure) {
  return sunTimerTroubleOf(failure) == SUNTIMER_TROUBLE_WORK ? 0 : failure->count;
}

static void findFailures(sunTimerCase* c) {
  c->failure = NULL;
  c->failed_calls = 0;
  for (int i = 0; i < c->profile->failure_count; i++) {
    const sunTimerFailure* failure = &c->profile->failures[i];
    if (failure->solver != c->index) continue;
    c->failed_calls += (double)failure->count;
    if (!c->failure || weightOf(failure) > weightOf(c->failure)) c->failure = failure;
  }
}

static void examineSolver(const sunTimerCase* c, Ranking* ranking) {
  const int explained = applyFirst(c, sunTimerFailureCauses, FAILURE, ranking) ||
                        applyFirst(c, sunTimerStepCauses, STEP_CAUSE, ranking);
  if (!explained) {
    const int is_out_of_steps = c->failure &&
                                sunTimerTroubleOf(c->failure) == SUNTIMER_TROUBLE_WORK &&
                                !sunTimerIsStuck(c->failure);
    applyFirst(c, sunTimerAnyFailure, is_out_of_steps ? OUT_OF_STEPS : FAILURE, ranking);
    applyAll(c, sunTimerStepSymptoms, STEP_SYMPTOM, ranking);
  }
  /* What a solve costs is of no interest while it fails. */
  const long long calls = sunTimerSummarySolverTotal(c->summary, c->index, -1).calls;
  if (c->failed_calls <= (double)calls / 4) applyAll(c, sunTimerCostRules, COST, ranking);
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

void sunTimerFind(const sunTimerProfile* profile, const sunTimerSummary* summary,
                  const sunTimerBalance* ranks, sunTimerFindings* findings) {
  sunTimerCase c = {
      .profile = profile, .summary = summary, .ranks = ranks, .whole = "the run", .index = -1};
  Ranking ranking = {.findings = findings};
  findings->count = 0;
  measureRun(&c);
  applyAll(&c, sunTimerRunRules, COST, &ranking);
  for (c.index = 0; c.index < profile->solver_count; c.index++) {
    c.solver = &profile->solvers[c.index];
    findFailures(&c);
    if (sunTimerNamesOf(profile, c.solver, &c.names)) examineSolver(&c, &ranking);
  }
}
