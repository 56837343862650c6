/* Bisects on the factors 1, 3, 10, 30... */
#include "tolerances.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "experiment/names.h"
#include "first_run.h"

/* Taken for a program that gives its tolerances as a function. */
static const double usual_rtol = 1e-6;
/* Few users need what a tolerance below this gives. */
static const double tight_rtol = 5e-7;
/* An error is seldom much below the tolerance, so this many notches beyond it are enough. */
enum { NOTCHES_BEYOND = 2 };

static double factorAt(int notch) { return pow(10, floor(notch / 2.0)) * (notch % 2 ? 3 : 1); }

static int notchOf(double factor) { return (int)lround(2 * log10(factor)); }

int mayLoosen(const Search* search) {
  return search->experiment->demands.accepted_error > 0 && search->problem.is_adaptive;
}

double factorForAccuracy(const Search* search) {
  const double rtol = search->problem.rtol > 0 ? search->problem.rtol : usual_rtol;
  return pow(10, round(log10(search->experiment->demands.accepted_error / rtol)));
}

/* Sensitivities that are looser already stay as they are, until the others catch up. */
static char* withTolerance(const char* name, double factor) {
  const double further = factorIn(name, "sensitivity_tolerance");
  char* looser = nameWithFactor(name, "tolerance", factor);
  if (!looser || further <= 1) return looser;
  const double left = fmax(further * factorIn(name, "tolerance") / factor, 1);
  char* kept = nameWithFactor(looser, "sensitivity_tolerance", left);
  free(looser);
  return kept;
}

/* The first try is the next notch where an earlier search has already come near the end. */
static void bisect(Search* search, const char* key) {
  const Candidate* base = leaderFor(search, NULL);
  if (!base) return;
  int good = notchOf(factorIn(base->name, key));
  const int is_further = strcmp(key, "tolerance") != 0; /* it comes on top of that factor */
  const double given = is_further ? factorIn(base->name, "tolerance") : 1;
  int bad = notchOf(factorForAccuracy(search) / given) + NOTCHES_BEYOND + 1;
  int notch = good > 0 ? good + 1 : (good + bad + 1) / 2;
  for (; good + 1 < bad; notch = (good + bad + 1) / 2) {
    char* name = is_further ? nameWithFactor(base->name, key, factorAt(notch))
                            : withTolerance(base->name, factorAt(notch));
    if (!name) { /* no name takes so large a factor */
      bad = notch;
      continue;
    }
    const Candidate* made = tryName(search, name);
    if (!made || observationOf(search, made)->is_refused) return;
    if (canWin(made)) {
      good = notch;
    } else {
      bad = notch;
    }
  }
}

void remarkOnTightTolerances(Search* search) {
  const Problem* problem = &search->problem;
  if (!problem->is_adaptive || search->experiment->demands.accepted_error > 0) return;
  if (findingOf(&problem->own, "tight_tolerance")) {
    addRemark(search, "The program's tolerances are too tight for it. Tune loosens them only with "
                      "--accuracy, such as --accuracy 1e-3.");
  } else if (problem->rtol > 0 && problem->rtol < tight_rtol) {
    addRemark(search,
              "The program's relative tolerance is %.2g. If you need fewer digits, an option such "
              "as --accuracy 1e-3 lets tune loosen it.",
              problem->rtol);
  }
}

void loosenTolerances(Search* search) {
  remarkOnTightTolerances(search);
  if (!mayLoosen(search) || search->experiment->references->failure) return;
  bisect(search, "tolerance");
  const Candidate* leader = leaderFor(search, NULL);
  if (search->problem.has_sensitivities && leader && !strstr(leader->name, ":sens_err_con=0"))
    bisect(search, "sensitivity_tolerance");
}
