/* Reads a solver's figures for the rules, and words their findings. */
#include "case.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int sunTimerIs(const char* text, const char* word) { return strcmp(text, word) == 0; }

double sunTimerCounterOf(const sunTimerCase* c, const char* name) {
  return sunTimerFactValue(&c->solver->counters, name);
}

double sunTimerSettingOf(const sunTimerCase* c, const char* name) {
  const sunTimerFact* fact = sunTimerFactFind(&c->solver->settings, name);
  return fact ? fact->max : 0;
}

double sunTimerPerRank(const sunTimerCase* c, double count) {
  return round(count / fmax(1, c->ranks->solver_members[c->index]));
}

double sunTimerSolverShare(const sunTimerCase* c) {
  return sunTimerShare(sunTimerSummarySolverTotal(c->summary, c->index, -1).seconds, c->seconds);
}

double sunTimerStepsOf(const sunTimerCase* c) { return sunTimerCounterOf(c, "steps"); }

int sunTimerStepsMatter(const sunTimerCase* c) {
  const double steps = sunTimerPerRank(c, sunTimerStepsOf(c)), share = sunTimerSolverShare(c);
  if (!c->names.adaptive || steps < 200) return 0;
  return c->failure || (steps >= 5000 && share >= 0.01) ||
         (share >= 0.3 && share * c->seconds >= 0.25 * c->ranks->members);
}

int sunTimerLooksSmooth(const sunTimerCase* c) {
  const double rough = SUNTIMER_SEEN(c, JUMP) + SUNTIMER_SEEN(c, ROUND_OFF) +
                       SUNTIMER_SEEN(c, NOISE) + SUNTIMER_SEEN(c, RINGING);
  return SUNTIMER_SEEN(c, SMOOTH) > rough;
}

double sunTimerPercent(double share) { return share < 1 ? fmin(round(100 * share), 99) : 100; }

const char* sunTimerOwnJacobian(const sunTimerCase* c) {
  if (c->solver->pattern.unknowns || sunTimerCounterOf(c, "linear_rhs_evals") > 0) return NULL;
  if (SUNTIMER_TIMER(c, FEVAL_JACOBIAN_GENERATION).calls ||
      SUNTIMER_TIMER(c, FEVAL_LS_SOLVE).calls) {
    return NULL;
  }
  if (SUNTIMER_TIMER(c, ATIMES).calls || sunTimerCounterOf(c, "jtimes_evals") > 0) return "J*v";
  const int called =
      SUNTIMER_TIMER(c, JACOBIAN_GENERATION).calls || SUNTIMER_TIMER(c, LINEAR_SYSTEM).calls;
  return called ? "Jacobian" : NULL;
}

void sunTimerSay(char* sentence, const char* format, ...) {
  const size_t used = strlen(sentence);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(sentence + used, SUNTIMER_SENTENCE_SIZE - used, format, arguments);
  va_end(arguments);
}

void sunTimerSayInSteps(const sunTimerCase* c, sunTimerFinding* f, double share) {
  sunTimerSay(f->evidence, "In about %.0f%% of %s steps, ", sunTimerPercent(share),
              SUNTIMER_COUNT(sunTimerPerRank(c, sunTimerStepsOf(c))));
}

const char* sunTimerBlame(char* text, const sunTimerCase* c, sunTimerFinding* f,
                          const sunTimerSign* sign) {
  const int named = sign->name && strlen(sign->name) <= 24;
  const int length = snprintf(text, SUNTIMER_FIGURE_SIZE, "%s%sy[%lld]", named ? sign->name : "",
                              named ? " = " : "", sign->component);
  if (c->ranks->members > 1) {
    snprintf(text + length, SUNTIMER_FIGURE_SIZE - (size_t)length, " on rank %d", sign->rank);
  }
  f->component = sign->component;
  return text;
}

int sunTimerBlamesOne(const sunTimerSign* sign) {
  return sign->count > 0 && sign->component >= 0 && sign->lead >= sign->count / 3;
}

sunTimerSign sunTimerLimitingComponent(const sunTimerCase* c) {
  const sunTimerComponent* worst = c->solver->components;
  if (!c->solver->component_count) return (sunTimerSign){.component = -1};
  const long long failures = c->solver->rejected[SUNTIMER_CAUSE_ERROR_TEST].count;
  return (sunTimerSign){.count = failures > worst->count ? failures : worst->count,
                        .component = worst->index,
                        .lead = worst->count,
                        .rank = worst->rank,
                        .name = worst->name};
}

void sunTimerLimit(sunTimerFinding* f, const char* remedy, double removed) {
  /* Near the whole, the noise in what is left decides the figure. */
  if (!(removed < 0.99)) return;
  const double ceiling = 1 / (1 - removed);
  const int decimals = ceiling <= 9.9;
  const double scale = decimals ? 10 : 1;
  f->ceiling = ceil(scale * ceiling - 1e-9) / scale;
  sunTimerSay(f->evidence, " %s gives at most %.*fx.", remedy, decimals, f->ceiling);
}

/* Whether the preloaded library can reach the solver, and read its vectors. */
static int isWithinReach(const sunTimerCase* c) {
  const int has_mass_matrix =
      sunTimerCounterOf(c, "mass_solves") > 0 || SUNTIMER_TIMER(c, MASS_SOLVE).calls;
  return SUNTIMER_HAS(c, PRELOADABLE) && SUNTIMER_HAS(c, SERIAL_VECTOR) && !has_mass_matrix;
}

int sunTimerOfferTune(const sunTimerCase* c, sunTimerFinding* f, const char* opening) {
  if (!isWithinReach(c) || c->names.family == SUNTIMER_KINSOL) return 0;
  sunTimerSay(f->advice, " %s, with no change to the program:", opening);
  snprintf(f->command, sizeof f->command, "suntimer tune -- PROGRAM");
  return 1;
}

int sunTimerOfferCheck(const sunTimerCase* c, sunTimerFinding* f) {
  if (!isWithinReach(c) || c->profile->jacobian_check.verdict) return 0;
  if (SUNTIMER_TIMER(c, LINEAR_SYSTEM).calls) return 0;
  sunTimerSay(f->advice, " This run holds the %s against the function:", sunTimerOwnJacobian(c));
  snprintf(f->command, sizeof f->command, "suntimer run --check-jacobian -- PROGRAM");
  return 1;
}
