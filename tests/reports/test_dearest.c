/* The dearest interval names a burst, and finds none in runs that are even on some axis. */
#include "profile/dearest.h"
#include "synthetic.h"

static sunTimerDearest dearest;

/* The report's words for a timeline, which also sets `dearest`. */
static const char* describe(const sunTimerTimeline* timeline) {
  sunTimerProfile* profile = sunTimerProfileCreate();
  REQUIRE(profile && sunTimerFindDearest(timeline, &dearest));
  sunTimerProfileSolver(profile, "CVODE", "BDF", "dense", "none")->timeline = *timeline;
  const char* text = wordsOf(profile);
  sunTimerProfileFree(profile);
  return text;
}

/* An interval with `cost` times the usual steps. */
static void addCost(sunTimerTimeline* timeline, double begin, double end, double cost) {
  addInterval(timeline, begin, end, cost, 0);
  timeline->intervals[timeline->count - 1].steps = (long long)(100 * cost);
}

static void burstInEvenRun(void) {
  sunTimerTimeline timeline = {0};
  addBurst(&timeline, 40);
  CHECK_HAS(describe(&timeline), "Dearest interval: t = 50 to 50.48, a burst with 80.6% of the "
                                 "step attempts in 0.5% of the span (4800 steps");
  CHECK(!dearest.logarithmic && dearest.part.rejections == 48 * 40);
  for (int i = 0; i < timeline.count; i++) {
    timeline.intervals[i].steps = 1;
    timeline.intervals[i].rejections = 0;
  }
  CHECK_LACKS(describe(&timeline), "burst");
}

static void evenRun(void) {
  sunTimerTimeline timeline = {0};
  for (int i = 0; i < 64; i++) addCost(&timeline, i - 10, i - 9, i == 40 ? 1.5 : 1);
  CHECK_HAS(describe(&timeline), "t = 30 to 31, 2.3% of the step attempts in 1.6% of the span");
  CHECK(!dearest.burst && !dearest.logarithmic);
  CHECK_LACKS(describe(&timeline), "even");
  timeline.intervals[7].seconds = 1000; /* the system stalled the process */
  CHECK_HAS(describe(&timeline), "Dearest interval: t = 30 to 31, 2.3%");
  timeline.intervals[40].steps = 110;
  CHECK_HAS(describe(&timeline), "(about even)");
}

/* Four intervals to a decade, of which the fifth decade has `dear` times the cost. */
static sunTimerTimeline decades(double start, double dear) {
  sunTimerTimeline timeline = {0};
  addInterval(&timeline, start, start + 1e-4, 1, 0);
  for (int i = 0; i < 44; i++) {
    addCost(&timeline, start + pow(10, i / 4.0 - 4), start + pow(10, (i + 1) / 4.0 - 4),
            i / 4 == 4 ? dear : 1);
  }
  return timeline;
}

static void elevenDecades(void) {
  sunTimerTimeline timeline = decades(0, 1.5);
  CHECK_HAS(describe(&timeline), "t = 1 to 10, 12.8% of the step attempts in 1 of 11.0 decades");
  CHECK(!dearest.burst && dearest.logarithmic);
  timeline = decades(1000, 1.5);
  CHECK_HAS(describe(&timeline), "t = 1001 to 1010, 12.8%");
  timeline = decades(0, 30);
  CHECK_HAS(describe(&timeline), "t = 1 to 10, a burst with 74.5%");
}

/* A third of the cost goes into a transient over four decades, and the rest is even. */
static void transientThenEven(void) {
  sunTimerTimeline timeline = {0};
  addInterval(&timeline, 0, 1e-4, 1, 0);
  for (int i = 0; i < 20; i++) {
    addInterval(&timeline, pow(10, i / 5.0 - 4), pow(10, (i + 1) / 5.0 - 4), 1, 0);
  }
  for (int i = 1; i < 43; i++) addInterval(&timeline, i, i + 1, 1, 0);
  CHECK_LACKS(describe(&timeline), "burst");
}

int main(void) {
  sunTimerTimeline timeline = {0};
  CHECK(!sunTimerFindDearest(&timeline, &dearest));
  addInterval(&timeline, -1e308, 1e308, 1, 0);
  CHECK_LACKS(describe(&timeline), "nan");
  burstInEvenRun();
  evenRun();
  elevenDecades();
  transientThenEven();
  return checkResult();
}
