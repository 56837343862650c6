/* Reads a solver's figures for the rules, and words their findings. */
#include "case.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* With fewer steps, too few attempts are watched to tell anything. */
static const double least_steps = 200;
/* A run is worth a look from so many steps on, since larger runs of the model follow; or from a
 * time that a person notices. Either must not be lost in the rest of the run. */
static const double many_steps = 5000, noticeable_seconds = 0.25, least_solver_share = 0.01;
/* About one in 300 approaches ends at a round number of calls by chance. */
static const double least_stopped_share = 0.05;
/* So much of the run needs no word beside the solver's time. */
static const double about_all = 0.9;
/* Up to this size a dense factorization takes about a millisecond. */
static const double most_dense_unknowns = 200;
/* A looser relative tolerance leaves too few digits to trust. A factor of ten on the tolerances
 * seldom cures anything. */
static const double loosest_rtol = 1e-3, least_loosening_power = 2;

int sunTimerIs(const char* text, const char* word) { return strcmp(text, word) == 0; }

double sunTimerCounterOf(const sunTimerCase* c, const char* name) {
  return sunTimerFactValue(&c->solver->counters, name);
}

double sunTimerSettingOf(const sunTimerCase* c, const char* name) {
  const sunTimerFact* fact = sunTimerFactFind(&c->solver->settings, name);
  return fact ? fact->max : 0;
}

double sunTimerPerRank(const sunTimerCase* c, double count) {
  return round(count / c->solver_ranks);
}

int sunTimerIsNoticeable(const sunTimerCase* c) {
  return c->solver_share >= least_solver_share &&
         c->solver_seconds >= noticeable_seconds * c->ranks->members;
}

int sunTimerIsKrylov(const sunTimerCase* c) {
  return sunTimerCounterOf(c, "linear_iterations") > 0;
}

int sunTimerIsPreconditioned(const sunTimerCase* c) {
  return sunTimerIsKrylov(c) && !sunTimerIs(c->solver->preconditioner, "none");
}

int sunTimerStoppedShort(const sunTimerCase* c) {
  const double stopped = (double)SUNTIMER_SIGN(c, STOPPED_SHORT)->count;
  return c->profile->complete && stopped > 0 &&
         stopped >= least_stopped_share * (double)SUNTIMER_SIGN(c, LONG_APPROACH)->count;
}

int sunTimerStepsMatter(const sunTimerCase* c) {
  const double steps = sunTimerPerRank(c, c->steps);
  if (!c->names.adaptive || steps < least_steps) return 0;
  if (c->failure || sunTimerStoppedShort(c)) return 1;
  return sunTimerIsNoticeable(c) || (steps >= many_steps && c->solver_share >= least_solver_share);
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

void sunTimerAdvise(const sunTimerCase* c, sunTimerFinding* f, const char* format, ...) {
  char text[SUNTIMER_SENTENCE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  for (const char* part = text; *part;) {
    const size_t length = strcspn(part, "{}");
    if (!c->is_python || part[length] != '}') sunTimerSay(f->advice, "%.*s", (int)length, part);
    part += part[length] ? length + 1 : length;
  }
}

void sunTimerSayShare(const sunTimerCase* c, sunTimerFinding* f, double seconds) {
  f->share = sunTimerShare(seconds, c->seconds);
  sunTimerSay(f->evidence, "%.0f%% of the solver's time",
              sunTimerPercent(sunTimerShare(seconds, c->solver_seconds)));
  if (c->solver_share < about_all)
    sunTimerSay(f->evidence, " (%.0f%% of %s)", sunTimerPercent(f->share), c->whole);
}

void sunTimerSayInSteps(const sunTimerCase* c, sunTimerFinding* f, double share) {
  sunTimerSay(f->evidence, "In about %.0f%% of %s steps, ", sunTimerPercent(share),
              SUNTIMER_SHOWN(c, c->steps));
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
  sunTimerSay(f->evidence, " %s makes the run at most %.*f times as fast.", remedy, decimals,
              f->ceiling);
}

/* Whether the preloaded library can reach the solver, and read its vectors. */
static int isWithinReach(const sunTimerCase* c) {
  return SUNTIMER_HAS(c, PRELOADABLE) && SUNTIMER_HAS(c, SERIAL_VECTOR);
}

/* Picard's iteration takes no Jacobian from differences, on which the cures rest. */
static int canChangeSolver(const sunTimerCase* c) {
  return isWithinReach(c) && !sunTimerIs(c->solver->method, "Picard");
}

/* A distributed vector takes no direct solver, but the run may list preconditioners for it. */
static int canPrecondition(const sunTimerCase* c) {
  const char* choices = sunTimerFactText(&c->profile->labels, "choices");
  return canChangeSolver(c) || (SUNTIMER_HAS(c, PRELOADABLE) && !SUNTIMER_HAS(c, SERIAL_VECTOR) &&
                                strstr(choices, "spgmr+ilut"));
}

/* Whether a name brings neither a linear solver nor a Jacobian. */
static int onlySets(const char* name) {
  return strncmp(name, "own:", strlen("own:")) == 0 && !strstr(name, ":jacobian=") &&
         !strstr(name, ":method=") && !strstr(name, ":iteration=");
}

static int canApply(const sunTimerCase* c, const char* name) {
  if (onlySets(name)) return SUNTIMER_HAS(c, PRELOADABLE);
  return strncmp(name, "spgmr+", strlen("spgmr+")) == 0 ? canPrecondition(c) : canChangeSolver(c);
}

void sunTimerCure(const sunTimerCase* c, sunTimerFinding* f, const char* format, ...) {
  if (!canApply(c, format)) return;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(f->cure, sizeof f->cure, format, arguments);
  va_end(arguments);
}

void sunTimerCureBySparseSolver(const sunTimerCase* c, sunTimerFinding* f) {
  sunTimerCure(c, f, "%s", SUNTIMER_HAS(c, KLU) ? "klu" : "spgmr+ilut");
}

void sunTimerCureByExactSolves(const sunTimerCase* c, sunTimerFinding* f) {
  if (sunTimerSettingOf(c, "unknowns") <= most_dense_unknowns) {
    sunTimerCure(c, f, "dense");
  } else {
    sunTimerCureBySparseSolver(c, f);
  }
}

void sunTimerCureByLooserTolerances(const sunTimerCase* c, sunTimerFinding* f, double factor) {
  const double rtol = sunTimerSettingOf(c, "rtol");
  if (!(rtol > 0)) return;
  const double power = round(log10(fmin(factor, loosest_rtol / rtol)));
  if (power >= least_loosening_power)
    sunTimerCure(c, f, "own:tolerance=1e%.0f", fmin(power, SUNTIMER_MOST_LOOSENING_POWER));
}

void sunTimerOfferTune(const sunTimerCase* c, sunTimerFinding* f, const char* opening) {
  if (!canPrecondition(c)) return;
  sunTimerSay(f->advice, " %s, with no change to the program:", opening);
  snprintf(f->command, sizeof f->command, "suntimer tune -- PROGRAM");
}

void sunTimerOfferCheck(const sunTimerCase* c, sunTimerFinding* f) {
  if (!isWithinReach(c) || c->profile->jacobian_check.verdict) return;
  if (SUNTIMER_TIMER(c, LINEAR_SYSTEM).calls) return;
  if (sunTimerCounterOf(c, "mass_solves") > 0 || SUNTIMER_TIMER(c, MASS_SOLVE).calls) return;
  sunTimerSay(f->advice, " This run holds the %s against the function:", sunTimerOwnJacobian(c));
  snprintf(f->command, sizeof f->command, "suntimer run --check-jacobian -- PROGRAM");
}
