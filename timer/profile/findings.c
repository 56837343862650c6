/* Holds each rule against the run and against each solver, and keeps the weightiest findings. */
#include "findings.h"

#include <string.h>

#include "findings_rules.h"

static const sunTimerSpelling packages[] = {
    {"CVODE", "CVode", "CVBandPrecInit", "CVodeReInit",
     "CVodeCreate(CV_BDF) with the default Newton iteration and CVodeSetLinearSolver",
     "dense,band,klu,spgmr+band", "spgmr,spgmr+band,spgmr+user,band,klu",
     "spgmr:maxl=30,spgmr+band,spgmr+user,band,klu"},
    {"ARKODE", "ARKode", "ARKBandPrecInit", "the stepper's ReInit",
     "ARKStepCreate with the stiff terms as the implicit function, and a linear solver",
     "dense,band,klu,spgmr+band", "spgmr,spgmr+band,spgmr+user,band,klu",
     "spgmr:maxl=30,spgmr+band,spgmr+user,band,klu"},
    {"IDA", "IDA", NULL, "IDAReInit", NULL, "dense,band,klu,spgmr+user",
     "spgmr,spgmr+user,band,klu", "spgmr:maxl=30,spgmr+user,band,klu"},
    {"KINSOL", "KIN", NULL, NULL, NULL, NULL, NULL, NULL},
};

static void rank(sunTimerFindings* findings, const sunTimerFinding* finding) {
  int at = findings->count;
  if (at < SUNTIMER_MAX_FINDINGS) findings->count++;
  for (; at > 0 && findings->items[at - 1].share < finding->share; at--) {
    if (at < SUNTIMER_MAX_FINDINGS) findings->items[at] = findings->items[at - 1];
  }
  if (at < SUNTIMER_MAX_FINDINGS) findings->items[at] = *finding;
}

static void apply(const sunTimerCase* c, sunTimerFindings* findings) {
  for (const sunTimerRule* rule = sunTimerRules; rule->title; rule++) {
    sunTimerFinding finding = {.title = rule->title, .solver = c->index};
    if (rule->per_solver == (c->index >= 0) && rule->applies(c, &finding) &&
        finding.share >= rule->share &&
        finding.share * c->seconds >= rule->seconds * c->ranks->members) {
      rank(findings, &finding);
    }
  }
}

/* Sets the case's solver, and returns whether the rules know its package. */
static int choose(sunTimerCase* c, int index) {
  c->index = index;
  c->solver = &c->profile->solvers[index];
  for (size_t i = 0; i < sizeof packages / sizeof *packages; i++) {
    if (strncmp(c->solver->package, packages[i].name, strlen(packages[i].name)) != 0) continue;
    c->package = &packages[i];
    c->prefix = packages[i].prefix;
    /* Before 7.1, each of ARKODE's steppers had functions of its own. */
    const char* version = sunTimerFactText(&c->profile->meta, "sundials_version");
    if (strcmp(c->prefix, "ARKode") == 0 &&
        (!strncmp(version, "6.", 2) || !strncmp(version, "7.0", 3))) {
      c->prefix = strcmp(c->solver->method, "ERKStep") == 0   ? "ERKStep"
                  : strcmp(c->solver->method, "MRIStep") == 0 ? "MRIStep"
                                                              : "ARKStep";
    }
    return 1;
  }
  return 0;
}

void sunTimerFind(const sunTimerProfile* profile, const sunTimerSummary* summary,
                  const sunTimerBalance* ranks, sunTimerFindings* findings) {
  sunTimerCase c = {
      .profile = profile, .summary = summary, .ranks = ranks, .whole = "the run", .index = -1};
  findings->count = 0;
  for (int i = 0; i < profile->location_count; i++) {
    const sunTimerLocation* location = &profile->locations[i];
    int solves = 0;
    for (int n = 0; n < location->node_count; n++) solves |= location->nodes[n].entry;
    if (solves) {
      c.seconds += location->nodes[0].seconds;
    } else {
      c.whole = "the solving threads' time";
    }
  }
  apply(&c, findings);
  for (int i = 0; i < profile->solver_count; i++) {
    if (choose(&c, i)) apply(&c, findings);
  }
}
