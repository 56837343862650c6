/* Holds each rule against the run and against each solver, and keeps the weightiest findings. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "rules.h"

static const sunTimerSpelling packages[] = {
    {"CVODE",
     "CVode",
     "CVBandPrecInit",
     "CVodeReInit",
     "CVodeCreate(CV_BDF) with the default Newton iteration and CVodeSetLinearSolver",
     {"spgmr+user", "band", "klu", "spgmr+band", "spgmr+none"}},
    {"ARKODE",
     "ARKode",
     "ARKBandPrecInit",
     "the stepper's ReInit",
     "ARKStepCreate with the stiff terms as the implicit function, and a linear solver",
     {"spgmr+user", "band", "klu", "spgmr+band", "spgmr+none"}},
    {"IDA", "IDA", NULL, "IDAReInit", NULL, {"spgmr+user", "band", "klu", "spgmr+none"}},
    {"KINSOL", "KIN", NULL, NULL, NULL, {NULL}},
};

/* Whether `word` is an item of a list with commas. */
static int isListed(const char* list, const char* word) {
  for (size_t length = 0; *list; list += length + (list[length] == ',')) {
    length = strcspn(list, ",");
    if (strlen(word) == length && strncmp(list, word, length) == 0) return 1;
  }
  return 0;
}

/* Adds a choice to the sweep, unless it is there or does not fit. */
static void offer(sunTimerFinding* f, const char* choice) {
  size_t used = strlen(f->command), length = strlen(choice);
  if (isListed(f->command, choice) || used + 1 + length >= 53) return;
  if (used) f->command[used++] = ',';
  memcpy(f->command + used, choice, length + 1);
}

/* Offers the run's own solver, with its Krylov dimension times `factor`, if it has a name. */
static void offerOwn(const sunTimerSolver* solver, sunTimerFinding* f, double factor) {
  double dimension = factor * sunTimerFactValue(&solver->settings, "krylov_dimension");
  char choice[53];
  if (isListed("dense", solver->linear_solver)) offer(f, "dense");
  if (isListed("spgmr,spfgmr,spbcgs,sptfqmr,pcg", solver->linear_solver) &&
      isListed("none,band,user", solver->preconditioner) && dimension >= 1 && dimension <= 1000) {
    snprintf(choice, sizeof choice, "%s+%s:maxl=%.0f", solver->linear_solver,
             solver->preconditioner, dimension);
    if (dimension == 5) choice[strcspn(choice, ":")] = '\0'; /* the default */
    offer(f, choice);
  }
}

/* The run's own solver comes first, so that the comparison's ratios are the gains. */
static void proposeSweep(const sunTimerCase* c, sunTimerFinding* f, sunTimerRuleKind kind) {
  if (!c->package->choices[0]) return;
  offerOwn(c->solver, f, 1);
  if (kind == SUNTIMER_RULE_DIMENSION) offerOwn(c->solver, f, 4);
  for (const char* const* choice = c->package->choices; *choice; choice++) offer(f, *choice);
  char list[53] = "";
  memcpy(list, f->command, sizeof list - 1);
  strncat(f->advice, " With choice by name:", sizeof f->advice - strlen(f->advice) - 1);
  snprintf(f->command, sizeof f->command, "suntimer sweep --solver %s -o runs -- PROGRAM", list);
}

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
    sunTimerFinding finding = {
        .kind = rule->name, .title = rule->title, .solver = c->index, .component = -1, .t = NAN};
    if ((rule->kind == SUNTIMER_RULE_RUN) == (c->index < 0) && rule->applies(c, &finding) &&
        finding.share >= rule->share &&
        finding.share * c->seconds >= rule->seconds * c->ranks->members) {
      if (rule->kind >= SUNTIMER_RULE_SWEEP) proposeSweep(c, &finding, rule->kind);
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
      if (location->nodes[0].seconds > c.longest) c.longest = location->nodes[0].seconds;
    } else {
      c.whole = "the solving threads' time";
    }
  }
  apply(&c, findings);
  for (int i = 0; i < profile->solver_count; i++) {
    if (choose(&c, i)) apply(&c, findings);
  }
}
