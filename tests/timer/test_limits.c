/* Odd clocks, misuse and the stated limits give no wrong figure, and show in the warnings. */
#include "fixture.h"
#include "record/recorder.h"

static double visit(int id, long long ticks) {
  SUNTimer_Start(id);
  pass(ticks);
  return SUNTimer_Stop(id) / TICK;
}

static int stepsBack(Toy* toy) { return pass(toy->evaluations % 3 ? 0 : -1000); }

static void oddClocks(void) {
  for (int i = 0; i < 100; i++) visit(11, i % 50 ? 0 : 4096); /* a coarse one */
  CHECK_EQUAL(SUNTimer_Calls(11), 100);
  CHECK_EQUAL(nodeAt(look(), "TIMER_11").seconds / TICK, 8192);
  CHECK_EQUAL(nodeAt(look(), "TIMER_11").max_seconds / TICK, 4096);

  SUNTimer_Start(12);
  CHECK_EQUAL(visit(13, 50), 50);
  CHECK_EQUAL(visit(13, -80), 0);
  CHECK_EQUAL(SUNTimer_Stop(12), 0);
  CHECK_EQUAL(nodeAt(look(), "TIMER_12/TIMER_13").seconds / TICK, 50);
  Toy toy = {.h = 1, .callback = stepsBack};
  toySolve(&toy, 300);
  CHECK_EQUAL(nodeAt(look(), "Solve/FEVAL").seconds / TICK, 2000);
  for (int i = 0; i < 64; i++) CHECK(look()->solvers[0].timeline.intervals[i].seconds < 1);

  for (int half = 1; half <= 4; half++) { /* across 2^63 and 2^64 */
    sunTimerTestClock = (sunTimerTicks)half << 63;
    pass(-25);
    SUNTimer_Reset();
    for (int i = 0; i < 5; i++) CHECK_EQUAL(visit(14, 10), 10);
    CHECK_EQUAL(nodeAt(look(), "TIMER_14").seconds / TICK, 50);
    CHECK_EQUAL(look()->wall_seconds / TICK, 50);
  }
}

static void manyCalls(void) {
  SUNTimer_Start(15);
  sunTimerThreadRecorder->tree.live.top->calls +=
      UINT32_MAX - 1LL; /* to make them would take a minute */
  SUNTimer_Stop(15);
  for (int i = 0; i < 3; i++) visit(15, 1);
  CHECK_EQUAL(SUNTimer_Calls(15), UINT32_MAX + 3LL);
  CHECK_EQUAL(nodeAt(look(), "TIMER_15").calls, UINT32_MAX + 3LL);
}

static int recurse(int depth) {
  return depth ? SUNTIMER_CALL_ALONE(PROJECTION, recurse(depth - 1)) : pass(1);
}

static int stopsOuterTimer(Toy* toy) { return (void)toy, (int)SUNTimer_Stop(17); }

static void depth(void) {
  SUNTimer_Reset();
  for (int i = 0; i < 300; i++) SUNTimer_Start(16);
  Toy toy = {.h = 1};
  CHECK_EQUAL(toySolve(&toy, 1), 0);
  for (int i = 0; i < 300; i++) SUNTimer_Stop(16);
  CHECK_EQUAL(SUNTimer_Calls(16), 256);
  CHECK_EQUAL(SUNTimer_Seconds(16) / TICK, ATTEMPT_TICKS);
  recurse(300);
  CHECK_EQUAL(SUNTimer_Calls(SUNTimer_Register("PROJECTION")), 256);
  CHECK_EQUAL(warned("visits not timed, deeper than 256"), 44 + 1 + 44);
  CHECK_EQUAL(look()->warnings.count, 1);
}

static void misuse(void) {
  SUNTimer_Reset();
  SUNTimer_Stop(11);
  for (int id = -20; id < 0; id++) SUNTimer_Start(id);
  CHECK_EQUAL(SUNTimer_Seconds(-1) + TimerValue(-1) + TimerSumReset(1 << 30), 0);
  CHECK_EQUAL(warned("stops without a start: TIMER_11"), 1);
  CHECK_EQUAL(warned("starts and stops with a bad id: -20"), 1);
  CHECK_EQUAL(warned("starts and stops with a bad id: others"), 4);
  CHECK_EQUAL(look()->locations[0].node_count, 1);
}

static void notes(void) {
  char text[SUNTIMER_MAX_NAME + 2] = "";
  const int sizes[] = {2, 3};
  const int inside[] = {1, 2};
  const int outside[] = {1, 3};
  memset(text, 'x', sizeof text - 1);
  CHECK_EQUAL(SUNTimer_SetLabel("long", text), SUNTIMER_ERR_LIMIT);
  CHECK_EQUAL(SUNTimer_AddTopology(text, 2, sizes, NULL, inside), SUNTIMER_ERR_LIMIT);
  int ones[65];
  const int zeros[65] = {0};
  for (int i = 0; i < 65; i++) ones[i] = 1;
  CHECK_EQUAL(SUNTimer_AddTopology("more than a run file holds", 65, ones, NULL, zeros),
              SUNTIMER_ERR_LIMIT);
  CHECK_EQUAL(SUNTimer_SetLabel("", "a"), SUNTIMER_ERR_ARGUMENT);
  CHECK_EQUAL(SUNTimer_SetLabel("a", NULL), SUNTIMER_ERR_ARGUMENT);
  CHECK_EQUAL(SUNTimer_SetComponentName(-1, "a"), SUNTIMER_ERR_ARGUMENT);
  CHECK_EQUAL(SUNTimer_AddTopology("grid", 2, sizes, NULL, outside), SUNTIMER_ERR_ARGUMENT);
  CHECK_EQUAL(SUNTimer_AddTopology("grid", 0, sizes, NULL, inside), SUNTIMER_ERR_ARGUMENT);
  CHECK_EQUAL(SUNTimer_AddTopology("grid", 2, sizes, inside, inside), SUNTIMER_SUCCESS);
  SUNTimer_SetLabel("k\xff", "old");
  SUNTimer_SetLabel("k\xff", "\xc3\xa9\xc3 \xed\xa0\x80 \xc0\x80");
  CHECK(strcmp(sunTimerFactText(&look()->labels, "k\\xFF"),
               "\xc3\xa9\\xC3 \\xED\\xA0\\x80 \\xC0\\x80") == 0);
  CHECK_EQUAL(look()->topologies[0].places->coords.values[1], 2);
  for (int i = 0; i <= 1024; i++) {
    snprintf(text, sizeof text, "value %d", i);
    CHECK_EQUAL(SUNTimer_SetValue(text, i), i < 1024 ? SUNTIMER_SUCCESS : SUNTIMER_ERR_LIMIT);
  }
  CHECK_EQUAL(sunTimerFactValue(&look()->values, "value 1023"), 1023);
}

static void namesAndPaths(void) {
  char name[SUNTIMER_MAX_NAME + 2] = "";
  static int ids[4096];
  SUNTimer_Reset();
  CHECK_EQUAL(SUNTimer_Register(NULL), SUNTIMER_ERR_ARGUMENT);
  CHECK_EQUAL(SUNTimer_Register("ATIMES"), SUNDIALS_TIMER_ATIMES);
  CHECK_EQUAL(SUNTimer_Register("TIMER_42"), 42);
  memset(name, 'x', sizeof name - 1);
  CHECK_EQUAL(SUNTimer_Register(name), SUNTIMER_ERR_LIMIT);
  ids[0] = SUNTimer_Register(name + 1);
  for (int i = 1; i < 4096; i++) {
    snprintf(name, sizeof name, "TIMER_%d", 1000 + i);
    ids[i] = SUNTimer_Register(name);
    CHECK(ids[i] > ids[i - 1] && ids[0] > 0 && SUNTimer_Register(name) == ids[i]);
  }
  CHECK_EQUAL(SUNTimer_Register("one too many"), SUNTIMER_ERR_LIMIT);
  CHECK_EQUAL(warned("timers refused, beyond 4,096 names or 1,024 bytes"), 2);
  Toy toy = {.h = 1, .callback = stopsOuterTimer};
  SUNTimer_Start(17);
  toyWrap(&toy, 1);
  CHECK_EQUAL(nodeAt(look(), "TIMER_17/Wrap").calls, 1);

  /* With no room for new paths, visits that have to move end there, and their stops do no harm. */
  toy.method = "new";
  SUNTimer_Start(17);
  toySolve(&toy, 0);
  SUNTimer_Stop(17);
  toy.callback = NULL;
  SUNTimer_Start(17);
  toySolve(&toy, 1);
  SUNTimer_Start(18);
  SUNTimer_Stop(18);
  SUNTimer_Stop(17);
  for (int outer = 20; outer < 37; outer++) {
    SUNTimer_Start(outer);
    for (int i = 0; i < 4096; i++) visit(ids[i], 1);
    SUNTimer_Stop(outer);
  }
  toy.callback = stopsOuterTimer;
  SUNTimer_Start(17);
  toySolve(&toy, 1);
  SUNTimer_Start(17);
  SUNTimer_Start(18);
  SUNTimer_Stop(17);
  SUNTimer_Stop(18);
  CHECK(sunTimerTop(&sunTimerThreadRecorder->tree)->key.kind == SUNTIMER_NODE_ROOT);
  CHECK(warned("visits not timed, beyond 65,536 call paths in a thread") > 4096);
  CHECK_EQUAL(look()->warnings.count, 2);
}

int main(void) {
  oddClocks();
  manyCalls();
  depth();
  misuse();
  notes();
  namesAndPaths();
  forget();
  return checkResult();
}
