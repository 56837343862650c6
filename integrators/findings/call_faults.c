/* Failures that come from what the program asked for, whatever its model does. */
#include <math.h>

#include "failure.h"
#include "rules.h"

/* An error is weighted by the inverse of its tolerance, and then squared. */
static const double least_tolerance = 1e-150;
/* The round-off of a usual model lies well below this relative tolerance. */
static const double safe_rtol = 1e-10;

static int isRefused(const sunTimerCase* c) {
  return sunTimerHasTrouble(c, SUNTIMER_TROUBLE_USAGE);
}

static int ranBackward(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* backward = SUNTIMER_SIGN(c, FAILED_BACKWARD);
  if (!c->failure || !backward->count) return 0;
  sunTimerSayFailure(c, f);
  sunTimerSay(f->evidence,
              " After a restart the program asked for t = %.6g, which lay in the past, so the "
              "solver ran backwards. Whatever decays as time goes on then grows without bound.",
              backward->value);
  sunTimerAdvise(c, f,
                 "Ask for a time after that of the restart. The solver takes a point in time, not "
                 "a duration. If it is meant to run backwards, the model is unstable that way.");
  return 1;
}

static int askedForPast(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* passed = SUNTIMER_SIGN(c, TARGET_PASSED);
  if (!isRefused(c) || !passed->count) return 0;
  sunTimerSayFailure(c, f);
  sunTimerSay(f->evidence,
              " The program asked for t = %.6g, which the solver had left behind. It remembers "
              "only its last step.",
              passed->value);
  sunTimerAdvise(c, f,
                 "Sort the output times. To go over a span again, restart the solver{ with %s}.",
                 c->names.reinit);
  return 1;
}

static int tooClose(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerSign* close = SUNTIMER_SIGN(c, TARGET_TOO_CLOSE);
  if (!isRefused(c) || !close->count) return 0;
  sunTimerSayFailure(c, f);
  sunTimerSay(f->evidence,
              " The solver was started at t = %.17g and asked for t = %.17g. No step fits between "
              "times that differ by round-off at most.",
              close->t, close->value);
  sunTimerAdvise(c, f,
                 "Skip the call where two times agree to about 15 digits. Such pairs arise from "
                 "sums like 0.1 + 0.2, or where an event falls on an output time.");
  return 1;
}

/* Then it is the weights that overflow, and the function has made no NaN of its own. */
static int toleranceVanishes(const sunTimerCase* c, sunTimerFinding* f) {
  const sunTimerFact* atol = sunTimerFactFind(&c->solver->settings, "atol");
  if (!c->failure || !c->names.adaptive || !atol || !(atol->value < least_tolerance)) return 0;
  if (SUNTIMER_HAS(c, NON_FINITE_RESULT) || SUNTIMER_HAS(c, HUGE_STATE)) return 0;
  if (!SUNTIMER_HAS(c, NON_FINITE_STEP) && !isRefused(c) &&
      !sunTimerHasTrouble(c, SUNTIMER_TROUBLE_ACCURACY)) {
    return 0;
  }
  sunTimerSayFailure(c, f);
  sunTimerSay(f->evidence,
              " An absolute tolerance was %.2g, so a component that comes near 0 is allowed no "
              "error at all.",
              atol->value);
  sunTimerAdvise(c, f,
                 "Give each component an absolute tolerance{, with %sSVtolerances,} that is the "
                 "smallest amount of it that matters. Do not derive it from a value that decays.",
                 c->names.prefix);
  return 1;
}

static int beyondPrecision(const sunTimerCase* c, sunTimerFinding* f) {
  if (!c->names.adaptive || !sunTimerHasTrouble(c, SUNTIMER_TROUBLE_ACCURACY)) return 0;
  sunTimerSayFailure(c, f);
  sunTimerSay(f->evidence, " The tolerances ask for more digits than the computer's numbers have.");
  sunTimerAdvise(c, f,
                 "Loosen them{ with %sSStolerances}. In double precision, a relative tolerance "
                 "below 1e-13 or so gains nothing.",
                 c->names.prefix);
  sunTimerCureByLooserTolerances(c, f, safe_rtol / sunTimerSettingOf(c, "rtol"));
  return 1;
}

const sunTimerRule sunTimerCallFaults[] = {
    {"output_too_close", "Two times differ by round-off only", tooClose, 0, 0},
    {"backward_in_time", "The solver ran backwards in time", ranBackward, 0, 0},
    {"backward_in_time", "An output time lies in the past", askedForPast, 0, 0},
    {"tight_tolerance", "A tolerance of next to nothing", toleranceVanishes, 0, 0},
    {"tight_tolerance", "A tolerance beyond the computer's precision", beyondPrecision, 0, 0},
    {0}};
