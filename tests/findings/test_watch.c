/* The watch sees each sign in attempts and calls that are made up to show it, and in no others. */
#include <errno.h>
#include <fenv.h>
#include <float.h>

#include "../timer/check.h"
#include "notes/evidence/state.h"
#include "notes/evidence/watch.h"

enum { N = 4, SUSPECT = 2, STEPS = 20000 };

static sunTimerWatch watch;
static sunTimerSign signs[SUNTIMER_SIGN_COUNT];
static double state[N], result[N], correction[N], weights[N], differential[N];
static sunTimerAttemptView attempt;
static long looks;

static sunTimerValues valuesOf(const double* data) {
  return (sunTimerValues){.data = data, .length = N, .element_size = sizeof *data};
}

/* All tolerances are 1e-6, and the suspect alone has an error of that size. */
static void begin(void) {
  sunTimerWatchForget(&watch);
  looks = 0;
  for (int i = 0; i < N; i++) {
    state[i] = 1;
    result[i] = 1e-9;
    weights[i] = 1e6;
    correction[i] = i == SUSPECT ? 1e-6 : 1e-10;
    differential[i] = i != SUSPECT;
  }
  attempt = (sunTimerAttemptView){.solver = &watch,
                                  .h = 0.01,
                                  .order = 2,
                                  .converged = 1,
                                  .correction = valuesOf(correction),
                                  .weights = valuesOf(weights)};
}

static void call(double t) {
  if (!sunTimerWatchWantsCall(&watch)) return;
  looks++;
  SUNTimer_WatchCall(&watch, &(sunTimerCallView){.solver = &watch,
                                                 .t = t,
                                                 .traits = SUNTIMER_TRAIT_KLU,
                                                 .state = valuesOf(state),
                                                 .result = valuesOf(result)});
}

static void endAttempt(void) {
  if (!sunTimerWatchWantsAttempt(&watch, attempt.converged)) return;
  looks++;
  SUNTimer_WatchAttempt(&watch, &attempt);
}

/* Takes steps of one call each, after `course` has set the suspect's state and result. */
static void takeSteps(void (*course)(int step), int count) {
  for (int step = 0; step < count; step++) {
    course(step);
    attempt.t += attempt.h;
    call(attempt.t);
    endAttempt();
  }
  sunTimerWatchCopy(&watch, signs, 3);
}

#define SIGN(name) signs[SUNTIMER_SIGN_##name]
#define SHARE(name) ((double)SIGN(name).count / (double)SIGN(WATCHED).count)

static double randomUnit(void) {
  static unsigned long long bits = 1;
  bits = bits * 6364136223846793005ULL + 1442695040888963407ULL;
  return (double)(bits >> 11) / 0x1p52 - 1;
}

static void smooth(int step) {
  state[SUSPECT] = sin(0.2 * step);
  result[SUSPECT] = 20 * cos(0.2 * step);
}

static void sliding(int step) {
  (void)step;
  state[SUSPECT] = 20 + 1e-6 * randomUnit();
  result[SUSPECT] = state[SUSPECT] < 20 ? 4 : -2;
}

/* Under BDF at a tight tolerance, the same two calls follow each other for ever. */
static void cycling(int step) {
  state[SUSPECT] = step % 2 ? 20 + 1e-7 : 20 - 4e-7;
  result[SUSPECT] = state[SUSPECT] < 20 ? 4 : -2;
}

/* Under Adams' method there are four, and the two that cross the switch lie equally far apart. */
static void cyclingInPairs(int step) {
  static const double offsets[] = {1e-7, -4e-6, -1e-7, 4e-6};
  state[SUSPECT] = 20 + offsets[step % 4];
  result[SUSPECT] = state[SUSPECT] < 20 ? 4 : -2;
}

static void ringing(int step) {
  state[SUSPECT] = 5e-6 * sin(0.7 * step);
  result[SUSPECT] = 3.5e-4 * cos(0.7 * step);
}

static void noisy(int step) {
  (void)step;
  result[SUSPECT] = 1e-4 * randomUnit();
  state[SUSPECT] += 0.01 * result[SUSPECT];
}

/* The difference of two terms near 1e12. */
static void cancelling(int step) {
  (void)step;
  result[SUSPECT] = 0x1p-13 * round(2 * randomUnit());
  state[SUSPECT] += 0.01 * result[SUSPECT];
}

static void slidingBesideLargeUnit(int step) {
  sliding(step);
  state[0] = 1e18;
  result[0] = 1e18;
  weights[0] = 1e-12;
}

static void behaviours(void) {
  static const struct {
    void (*course)(int step);
    sunTimerSignKind kind;
    double value;
  } cases[] = {{smooth, SUNTIMER_SIGN_SMOOTH, 1e-6},
               {sliding, SUNTIMER_SIGN_JUMP, 6},
               {slidingBesideLargeUnit, SUNTIMER_SIGN_JUMP, 6},
               {cycling, SUNTIMER_SIGN_JUMP, 6},
               {cyclingInPairs, SUNTIMER_SIGN_JUMP, 6},
               {ringing, SUNTIMER_SIGN_RINGING, 0.0898},
               {noisy, SUNTIMER_SIGN_NOISE, 1e-6},
               {cancelling, SUNTIMER_SIGN_ROUND_OFF, 1e-6}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    begin();
    takeSteps(cases[i].course, STEPS);
    const sunTimerSign* sign = &signs[cases[i].kind];
    CHECK_NEAR(SIGN(WATCHED).count, STEPS, STEPS / 3.0);
    CHECK_NEAR(sign->count, SIGN(WATCHED).count, 0.1 * STEPS);
    CHECK_NEAR(sign->value, cases[i].value, 0.1 * cases[i].value);
    CHECK(sign->component == SUSPECT && sign->rank == 3 && sign->lead == sign->count);
    CHECK(SHARE(FEW_LIMIT) == 1 && !SIGN(SMALL_ERROR).count && !SIGN(HIGH_ORDER).count);
    CHECK(SIGN(KLU).count == 1 && !SIGN(LAPACK).count);
  }
}

/* A fast mode of the tolerance's size changes its sign at each step, on a slow course. */
static void barelyDamped(int step) {
  const double fast = step % 2 ? 1e-6 : -1e-6;
  state[SUSPECT] = 1 + 1e-4 * step + fast;
  result[SUSPECT] = 1e-2 - 200 * fast;
}

static void barelyDampedUnseen(int step) {
  barelyDamped(step);
  attempt.correction = (sunTimerValues){.data = NULL};
}

static void stiffness(void) {
  void (*const stiff[])(int) = {barelyDamped, barelyDampedUnseen};
  for (int unseen = 0; unseen <= 1; unseen++) {
    begin();
    takeSteps(stiff[unseen], STEPS);
    CHECK(SHARE(STIFF) > 0.9 && SIGN(STIFF).component == (unseen ? -1 : SUSPECT));
    CHECK_NEAR(SIGN(STIFF).value, 200, 0.01);
  }
  void (*const others[])(int) = {smooth, sliding, ringing};
  for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
    begin();
    takeSteps(others[i], STEPS);
    CHECK_EQUAL(SIGN(STIFF).count, 0);
  }
}

/* Heun's method at its limit of stability, on a solution that moves by 50 tolerances in a step. */
static void ridingMode(int step) {
  const double fast = step % 2 ? 1e-6 : -1e-6;
  if (step % 2) attempt.t -= attempt.h;
  state[SUSPECT] = 1 + 5e-3 * (attempt.t + attempt.h) + fast;
  result[SUSPECT] = 5e-3 - 200 * fast;
}

static void aFastModeIsNoSwitch(void) {
  begin();
  takeSteps(ridingMode, STEPS);
  CHECK(SHARE(STIFF) > 0.9 && !SIGN(JUMP).count);
}

/* Attempts end on both sides of a jump at t = 0, ever closer to it. */
static void straddling(int step) {
  const double t = (step % 2 ? 1e-6 : -1e-6) / (1 + step % 20);
  attempt.t = t - attempt.h;
  state[SUSPECT] = 1 + t;
  result[SUSPECT] = t < 0 ? 4 : -2;
}

static void aJumpInTime(void) {
  begin();
  takeSteps(straddling, STEPS);
  CHECK(SHARE(CROSSING) > 0.9 && SIGN(CROSSING).value == 6 && !SIGN(JUMP).count);
}

static void lateSliding(int step) { (step < STEPS / 4 ? smooth : sliding)(step); }

static void troubleAfterAQuietStart(void) {
  begin();
  takeSteps(lateSliding, STEPS);
  CHECK_NEAR(SHARE(JUMP), 0.75, 0.15);
}

static void slidingUnseen(int step) {
  sliding(step);
  attempt.correction = step % 5 ? (sunTimerValues){.data = NULL} : valuesOf(correction);
}

static void slidingNeverSeen(int step) {
  sliding(step);
  attempt.correction = (sunTimerValues){.data = NULL};
}

static void slidingFailsIteration(int step) {
  sliding(step);
  attempt.converged = step % 3;
  correction[0] = 2e-6;
}

static void aSwitchThatTheErrorDoesNotShow(void) {
  void (*const courses[])(int) = {slidingNeverSeen, slidingFailsIteration};
  for (size_t i = 0; i < sizeof courses / sizeof *courses; i++) {
    begin();
    takeSteps(courses[i], STEPS);
    CHECK(SHARE(JUMP) > 0.5 && SIGN(JUMP).component == SUSPECT && SIGN(JUMP).value == 6);
  }
}

static void errorsThatAreSeldomSeen(void) {
  begin();
  takeSteps(slidingUnseen, STEPS);
  CHECK(SHARE(JUMP) > 0.9);
}

static void stopping(int step) {
  (void)step;
  attempt.has_stop_time = 1;
  attempt.stop_time = attempt.t + attempt.h;
}

static void limits(void) {
  begin();
  attempt.max_step = 0.01;
  correction[SUSPECT] = 1e-9;
  takeSteps(smooth, STEPS);
  CHECK(SHARE(AT_MAX_STEP) == 1 && SHARE(SMALL_ERROR) == 1 && SIGN(AT_MAX_STEP).value == 0.01);
  begin();
  attempt.max_step = 0.02;
  attempt.order = 3;
  memset(correction, 0, sizeof correction);
  takeSteps(stopping, STEPS);
  CHECK(SHARE(AT_STOP_TIME) == 1 && SHARE(SMALL_ERROR) == 1 && !SIGN(AT_MAX_STEP).count);
  CHECK(SHARE(HIGH_ORDER) == 1);
}

static double slope_weight, state_weight;

static void residualOfPrediction(int step) {
  attempt.h = step % 10 < 5 ? 0.01 : 0.02;
  state[SUSPECT] = step;
  result[SUSPECT] = (slope_weight / attempt.h + state_weight) * correction[SUSPECT];
}

static double algebraicShare(double of_slope, double of_state) {
  begin();
  attempt.residual = 1;
  slope_weight = of_slope;
  state_weight = of_state;
  takeSteps(residualOfPrediction, STEPS);
  return SHARE(LOOKS_ALGEBRAIC);
}

static void algebraicVariables(void) {
  CHECK(algebraicShare(0, 1) > 0.9);
  CHECK(algebraicShare(0, 1e6) > 0.9);
  CHECK(algebraicShare(1, 1) == 0);
  CHECK(algebraicShare(1e-4, 0) == 0);
  for (int untested = 0; untested <= 1; untested++) {
    begin();
    attempt.residual = 1;
    attempt.differential = valuesOf(differential);
    attempt.algebraic_untested = untested;
    takeSteps(smooth, STEPS);
    CHECK_EQUAL(SHARE(ALGEBRAIC), !untested);
  }
}

/* One step is rejected eight times, and each time its size falls to a quarter. */
static void rejectAgainAndAgain(double error_factor) {
  const double start = attempt.t;
  for (int i = 0; i < 8; i++) {
    attempt.h /= 4;
    attempt.t = start + attempt.h;
    correction[SUSPECT] *= error_factor;
    call(attempt.t);
    endAttempt();
    sunTimerWatchRejection(&watch);
  }
  sunTimerWatchCopy(&watch, signs, 0);
}

static void rejections(void) {
  begin();
  takeSteps(smooth, 1000);
  correction[SUSPECT] = 1;
  rejectAgainAndAgain(0.25);
  CHECK(SIGN(REPEATED_REJECTION).count == 4 && !SIGN(PERSISTENT_ERROR).count);
  CHECK(!SIGN(NEWTON_FAILURE).count);
  begin();
  attempt.converged = 0;
  rejectAgainAndAgain(1);
  CHECK(SIGN(PERSISTENT_ERROR).count == 6 && SIGN(PERSISTENT_ERROR).component == SUSPECT);
  CHECK_EQUAL(SIGN(NEWTON_FAILURE).count, 8);
}

static void nonFiniteValues(void) {
  begin();
  takeSteps(smooth, 1000);
  result[1] = NAN;
  correction[0] = NAN;
  rejectAgainAndAgain(1);
  CHECK(SIGN(NON_FINITE_STEP).count && SIGN(NON_FINITE_RESULT).component == 1);
  CHECK_NEAR(SIGN(NON_FINITE_RESULT).t, 10, 0.01);
  begin();
  state[0] = HUGE_VAL;
  result[1] = NAN;
  takeSteps(smooth, 1);
  CHECK(SIGN(NON_FINITE_STATE).count && !SIGN(NON_FINITE_RESULT).count);
  CHECK(!SIGN(HUGE_STATE).count);
  for (int steps_before = 0; steps_before <= 1; steps_before++) {
    begin();
    takeSteps(smooth, steps_before);
    state[1] = -1e150;
    takeSteps(smooth, 1);
    CHECK_EQUAL(SIGN(HUGE_STATE).count, steps_before);
  }
  CHECK(SIGN(HUGE_STATE).component == 1 && SIGN(HUGE_STATE).value == -1e150);

  begin();
  for (int i = 0; i < 500; i++) call(NAN);
  const float single[2] = {1, -HUGE_VALF};
  const long double extended[2] = {1, 2};
  SUNTimer_WatchCall(&watch, &(sunTimerCallView){.solver = &watch,
                                                 .t = NAN,
                                                 .state = {extended, 2, sizeof *extended},
                                                 .result = {single, 2, sizeof *single}});
  sunTimerWatchCopy(&watch, signs, 0);
  CHECK(SIGN(NON_FINITE_RESULT).component == 1 && SIGN(NON_FINITE_RESULT).value == -HUGE_VAL);
}

static void resting(int step) { (void)step; }

/* Residuals of 0 lead the analysis to the logarithm of 0. */
static void leavesNoTraceAndCostsLittle(void) {
  begin();
  attempt.residual = 1;
  memset(result, 0, sizeof result);
  feclearexcept(FE_ALL_EXCEPT);
  errno = 0;
  takeSteps(resting, 50 * STEPS);
  CHECK(!fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW) && errno == 0);
  CHECK(looks < 8000);
}

static double long_step;

static void settling(int step) {
  state[SUSPECT] = step < 300 ? 1 + step : 300;
  if (step == 300) attempt.h = long_step;
}

static void steadyStates(void) {
  for (int is_long = 0; is_long <= 1; is_long++) {
    begin();
    long_step = is_long ? 1e9 : 1;
    takeSteps(settling, STEPS);
    CHECK_NEAR(SHARE(AT_REST), is_long, 0.05);
  }
}

static sunTimerApproach approach;

static void returnFrom(double target, sunTimerReturnView view) {
  view.solver = &watch;
  view.round_off = DBL_EPSILON;
  if (sunTimerWatchWantsReturn(&approach, target, -view.failed))
    SUNTimer_WatchReturn(&watch, &approach, &view);
  sunTimerWatchCopy(&watch, signs, 0);
}

#define FAIL(target, ...)                                                                          \
  (begin(), takeSteps(smooth, 1),                                                                  \
   returnFrom(target, (sunTimerReturnView){.failed = 1, __VA_ARGS__}))

static void failures(void) {
  FAIL(5, .t = 1, .h = 1e-3, .min_step = 1e-3, .steps = 9);
  CHECK(SIGN(FAILED_AT_MIN_STEP).value == 1e-3 && !SIGN(FAILED_BACKWARD).count);
  FAIL(6, .t = 1, .h = 1e-2, .min_step = 1e-3, .steps = 9);
  CHECK(!SIGN(FAILED_AT_MIN_STEP).count && !SIGN(TARGET_PASSED).count);
  FAIL(0.5, .t = 1, .h = -1e-2, .steps = 9);
  CHECK(SIGN(FAILED_BACKWARD).value == 0.5);
  FAIL(0.25, .t = 1, .h = 1e-2, .steps = 9);
  CHECK(SIGN(TARGET_PASSED).value == 0.25 && !SIGN(FAILED_BACKWARD).count);
  FAIL(0.25, .t = 1, .h = 1e-2, .steps = 9); /* a later call for one step */
  CHECK(!SIGN(TARGET_PASSED).count);
  FAIL(0.1 + 0.2, .t = 0.3);
  CHECK(SIGN(TARGET_TOO_CLOSE).count == 1);

  const double ones[N] = {1, 1, 1, 1}, groups[N] = {2, 1e-14, 4e9, 3};
  const double inverses[N] = {1, 1, 1e-9, 1}, even[N] = {1, 30, 900, 27000};
  FAIL(0, .t = NAN, .residual = valuesOf(groups), .residual_scale = valuesOf(ones));
  CHECK(SIGN(UNEVEN_RESIDUALS).component == 2 && SIGN(UNEVEN_RESIDUALS).value == 2e9);
  FAIL(0, .t = NAN, .residual = valuesOf(groups), .residual_scale = valuesOf(inverses));
  CHECK(!SIGN(UNEVEN_RESIDUALS).count);
  FAIL(0, .t = NAN, .residual = valuesOf(even), .residual_scale = valuesOf(ones));
  CHECK(!SIGN(UNEVEN_RESIDUALS).count);
}

/* Steps of length 1 from a restart, one in each call. */
static long long stopsAfter(long calls, double target) {
  for (long step = 1; step <= calls; step++)
    returnFrom(target, (sunTimerReturnView){.t = (double)step, .h = 1, .steps = step});
  return SIGN(STOPPED_SHORT).count;
}

static void approaches(void) {
  static const struct {
    long calls;
    double target;
    int stopped;
  } cases[] = {{500, 1e6, 1},  {2000, 2e6, 1}, {2001, 3e6, 1},  {2002, 4e6, 0},
               {1999, 5e6, 0}, {1500, 6e6, 0}, {2000, 2000, 0}, {2001, 2001, 0}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    begin();
    CHECK_EQUAL(stopsAfter(cases[i].calls, cases[i].target), cases[i].stopped);
    CHECK_EQUAL(SIGN(LONG_APPROACH).count, 1);
  }
  begin();
  CHECK_EQUAL(stopsAfter(777, 1e9), 0);
  CHECK_EQUAL(stopsAfter(1000, 1e9), 1);
  CHECK_EQUAL(stopsAfter(1000, 1e9), 2);
  CHECK_EQUAL(stopsAfter(1234, 1e9), 2);
}

static void majority(void) {
  sunTimerSign sum = {0};
  const long long blamed[] = {7, 1, 7, 2, 3, 7, 7};
  for (int i = 0; i < 7; i++) {
    sunTimerSignAdd(&sum,
                    &(sunTimerSign){.count = 1, .lead = 1, .t = i + 1, .component = blamed[i]});
  }
  CHECK(sum.count == 7 && sum.component == 7 && sum.lead <= 4 && sum.t == 1);
}

int main(void) {
  behaviours();
  stiffness();
  aFastModeIsNoSwitch();
  aJumpInTime();
  troubleAfterAQuietStart();
  errorsThatAreSeldomSeen();
  aSwitchThatTheErrorDoesNotShow();
  limits();
  algebraicVariables();
  rejections();
  nonFiniteValues();
  leavesNoTraceAndCostsLittle();
  steadyStates();
  failures();
  approaches();
  majority();
  return checkResult();
}
