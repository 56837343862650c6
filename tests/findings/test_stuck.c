/* The finding `stuck` tells a run that gets nowhere from one that was merely cut short. */
#include "../reports/synthetic.h"

/* Ten seconds in CVODE, of which `timer` has `calls` that took `seconds` in all. */
static sunTimerProfile* runWith(const char* timer, long long calls, double seconds) {
  sunTimerProfile* p = sunTimerProfileCreate();
  REQUIRE(p);
  sunTimerSolver* solver = sunTimerProfileSolver(p, "CVODE", "BDF", "dense", "none");
  addLocation(p, 0, 0, 10);
  addNode(p, addEntry(p, 0, 10), timer, calls, seconds);
  addCount(p, "steps", 64000);
  sunTimerFactSetText(p, &p->meta, "sundials_version", "7.1.1");
  sunTimerFactSetValue(p, &solver->settings, "unknowns", 9000);
  for (int i = SUNTIMER_SIGN_SERIAL_VECTOR; i < SUNTIMER_SIGN_COUNT; i++)
    solver->signs[i].count = 1;
  p->complete = 0;
  p->stopped = (sunTimerStop){.t = 7, .h = 0.5, .end = NAN, .within = timer};
  return p;
}

/* Frees the profile. */
static const char* wordsOnce(sunTimerProfile* p) {
  CHECK(widthOf(reportOf(p)) <= 100);
  const char* words = wordsOf(p);
  sunTimerProfileFree(p);
  return words;
}

static sunTimerProfile* standing(sunTimerProfile* p, double in_call, double in_step) {
  p->stopped.seconds = in_call;
  p->stopped.step_seconds = in_step;
  return p;
}

static int isStuck(sunTimerProfile* p) {
  const char* words = wordsOnce(p);
  return strstr(words, "One call has not returned") || strstr(words, "The solver crawls");
}

static void insideOneCall(void) {
  const char* words = wordsOnce(standing(runWith("FEVAL", 1000, 9), 8, 8));
  CHECK_HAS(words, "stood in FEVAL for 8.00 s, at t = 7 after a step of 0.5");
  CHECK_HAS(words, "one call of the function (FEVAL) for 8.00 s, in a step from t = 7 to 7.5");
  CHECK(!isStuck(standing(runWith("FEVAL", 1000, 9), 0.5, 0.5)));
  CHECK(!isStuck(standing(runWith("FEVAL", 5, 9), 1.5, 1.5))); /* each call takes so long */
  sunTimerProfile* p = standing(runWith("FEVAL", 1000, 9), 8, 8);
  p->stopped.by_exit = 1;
  CHECK(!isStuck(p));
}

static void inTheSolversOwnCode(void) {
  const double in_step[] = {1e-6, NAN, 8};
  for (int i = 0; i < 3; i++) {
    sunTimerProfile* p = standing(runWith("FEVAL", 1000, 1), 10, in_step[i]);
    p->stopped.within = p->locations->nodes[1].name;
    CHECK_EQUAL(isStuck(p), i == 2);
  }
  const char* words = wordsOnce(standing(runWith("JACOBIAN_FACTORIZATION", 1, 9), 9, 9));
  CHECK_HAS(words, "its first call of JACOBIAN_FACTORIZATION");
  CHECK_HAS(words, "--solver klu");
}

/* 64 intervals of equal cost. The first has the length 1, the second `second`, and each later one
 * is `growth` times as long as the one before. A negative `direction` mirrors it all. */
static sunTimerProfile* stepping(double second, double growth, double end, double direction) {
  sunTimerProfile* p = runWith("FEVAL", 1000, 1);
  sunTimerTimeline* timeline = &p->solvers->timeline;
  double t = 0;
  timeline->count = SUNTIMER_MAX_INTERVALS;
  for (int i = 0; i < SUNTIMER_MAX_INTERVALS; i++) {
    const double next = t + direction * (i ? second * pow(growth, i - 1) : 1);
    timeline->intervals[direction > 0 ? i : SUNTIMER_MAX_INTERVALS - 1 - i] =
        (sunTimerInterval){.t_begin = fmin(t, next),
                           .t_end = fmax(t, next),
                           .seconds = 10.0 / 64,
                           .steps = 1000,
                           .h_min = 1e-3,
                           .h_max = 1e-3};
    t = next;
  }
  p->stopped.t = t;
  p->stopped.h = direction * 1e-3;
  p->stopped.end = direction * end;
  return p;
}

static void crawling(void) {
  for (int direction = -1; direction <= 1; direction += 2) {
    CHECK(isStuck(stepping(1e-6, 1, NAN, direction)));
    CHECK(isStuck(stepping(1, 1, 1e6, direction)));
    CHECK(!isStuck(stepping(1, 1, NAN, direction)));
    CHECK(!isStuck(stepping(1, 1, 1000, direction)));
    CHECK(!isStuck(stepping(1, 1.2, 1e12, direction)));
  }
  CHECK_HAS(wordsOnce(stepping(1, 1, 1e6, 1)),
            "Its last 52000 steps took 8.12 s, and led only from t = 12 to 64. At that pace, "
            "t = 1e+06 is 44 h away.");
  for (int seconds = 0; seconds <= 5; seconds += 5) {
    sunTimerProfile* p = standing(stepping(1e-6, 1, NAN, 1), NAN, seconds);
    p->stopped.within = NULL;
    CHECK_EQUAL(isStuck(p), seconds == 0);
  }
}

/* The rest of the way is 19,000 times the last stretch. */
static const char* crawlAt(double rtol, sunTimerSignKind seen) {
  sunTimerProfile* p = stepping(1, 1, 1e6, 1);
  sunTimerFactSetValue(p, &p->solvers->settings, "rtol", rtol);
  p->solvers->signs[SUNTIMER_SIGN_WATCHED].count = 1000;
  p->solvers->signs[seen].count = 1000;
  return wordsOnce(p);
}

static void aCrawlAtASwitchHasACure(void) {
  CHECK_HAS(crawlAt(1e-12, SUNTIMER_SIGN_JUMP), "--solver own:tolerance=1e5 ");
  CHECK_HAS(crawlAt(1e-6, SUNTIMER_SIGN_JUMP), "--solver own:tolerance=1e3 ");
  CHECK_LACKS(crawlAt(1e-4, SUNTIMER_SIGN_JUMP), "--solver");
  CHECK_LACKS(crawlAt(1e-12, SUNTIMER_SIGN_SMOOTH), "--solver");
}

int main(void) {
  insideOneCall();
  inTheSolversOwnCode();
  crawling();
  aCrawlAtASwitchHasACure();
  return checkResult();
}
